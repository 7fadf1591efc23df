// Counts everything again from the engine's own lists, and compares.
#include "invariants.h"

#include <stdio.h>
#include <string.h>

#include "block/qos/io-max.h"
#include "fs/ext4/buffer.h"
#include "kernels/freebsd/state.h"
#include "kernels/linux-2.4/dirty_list.h"
#include "kernels/linux/state.h"
#include "kernels/policy/state.h"
#include "machine/profile.h"
#include "mm/durable.h"
#include "rig.h"
#include "sim/output.h"

seen_t seen_by_invariants;

void check_was_seen(rule_t rule) {
    char what[64];
    snprintf(what, sizeof what, "the count of waits for rule %d", rule);
    check_between(__FILE__, __LINE__, what, seen_by_invariants.rules[rule], 1, NEVER);
}

static int64_t cached_bytes_in(const list_t *ios) {
    int64_t bytes = 0;
    list_for_each (io, ios, io_t, link)
        bytes += io->op == OP_WRITE && io->file && !io->direct ? io->sectors * SECTOR_SIZE : 0;
    return bytes;
}

static int64_t bytes_in_requests(const list_t *requests) {
    int64_t bytes = 0;
    list_for_each (request, requests, request_t, link)
        bytes += cached_bytes_in(&request->ios);
    return bytes;
}

// A RAM disk never stores. A drive's cache stores later, and O_DIRECT is at risk without being in
// memory. Flash and an SSD may store before they complete.
static bool stores_apart_from_completing(const file_t *file, uint32_t flags) {
    const device_t *device = &file->queue->device;
    int64_t type = device->settings->type;
    if (flags & EXTENT_AT_RISK)
        return type == DEVICE_RAMDISK ||
               (type == DEVICE_FLASH && !list_empty(&file->queue->cached)) ||
               (device->medium && device_needs_flush(device)) || !list_empty(&file->withheld);
    return (type == DEVICE_FLASH || type == DEVICE_SSD) && !(flags & EXTENT_DIRTY);
}

// On ext4 metadata is never at risk. Data is also while nothing leads to it, and is not once the
// journal has it. Only blocks that have a place are in flight, and only those are unwritten.
static bool is_explained_by_ext4(const file_t *file, uint32_t flags) {
    if (!file->mapping)
        return false;
    if (file->kind != BUFFER_DATA) {
        CHECK(!(flags & EXTENT_AT_RISK));
        return true;
    }
    CHECK(!(flags & EXTENT_WRITEBACK) || (flags & EXTENT_MAPPED));
    CHECK(!(flags & EXTENT_UNWRITTEN) || (flags & EXTENT_WRITEBACK) ||
          settings->tasks[file->task].o_direct);
    // A page that is changed while its bio waits goes with that, and stays dirty all the same.
    return flags & EXTENT_AT_RISK ? !(flags & EXTENT_REACHABLE) : (flags & EXTENT_MAPPED) != 0;
}

// ext4 starts the writeback of some pages before it has submitted them, and ends it later.
static int64_t bytes_kept_by_ext4(const queue_t *queue) {
    int64_t bytes = sb_on(queue)->fs->names ? PAGE_SIZE : 0; // The journal's superblock.
    for_each_file (file, &sb_on(queue)->files)
        for (const extent_t *at = extent_at(&file->extents, 0); file->mapping && at;
             at = extent_after(&file->extents, at))
            bytes += at->state.flags & EXTENT_WRITEBACK ? at->count * PAGE_SIZE : 0;
    return bytes;
}

// No block of the running transaction may go home, and the log must not overwrite its own tail.
static void check_journal(const ext4_t *fs) {
    const journal_t *journal = fs->journal;
    if (!journal)
        return;
    CHECK_BETWEEN(journal->head - journal->tail, 0, journal->blocks);
    CHECK(journal->recoverable <= journal->committed + (journal->committing != NULL));
    if (journal->running)
        list_for_each (bh, &journal->running->buffers, buffer_head_t, link)
            CHECK(!buffer_dirty(fs, bh));
    CHECK(journal->running || list_empty(&journal->open_handles));
}

static bool io_max_keeps_any(const queue_t *queue) {
    for (int32_t group = 1; group <= settings->nr_groups; group++)
        if (io_max_holds(queue, group))
            return true;
    list_for_each (daemon, &sched->daemons, thread_t, daemon)
        if (daemon->role == ROLE_THROTTLER && daemon->wait.cause.rule != RULE_NO_WORK)
            return true;
    return false;
}

// Each request has a slot, and a slot has a request unless it is between a flush and its write.
// Only what has a slot can let wbt's sleepers in, or somebody who is on the way to one.
static void check_slots(queue_t *queue) {
    const flush_queue_t *fq = &queue->flush;
    int64_t requests = queue_nr_waiting(queue) + queue->in_service.length + fq->running.length +
                       fq->pending.length;
    CHECK_BETWEEN(queue->held[OP_READ] + queue->held[OP_WRITE] - requests, 0, fq->data_in_flight);
    CHECK_BETWEEN(queue->held[OP_WRITE], 0, queue->device.settings->queue_slots);
    CHECK(fq->leader || list_empty(&fq->running));
    CHECK(fq->leader || fq->data_in_flight > 0 || list_empty(&fq->pending));

    view_device_t view = {0};
    output.length = 0;
    QOS_CALL(queue, describe, &view);
    int32_t last = output.length - (int32_t)(sizeof(view_wbt_t) / sizeof(int64_t));
    if (queue->device.settings->wbt_latency_ns == 0 || last < 1 ||
        output.words[last - 1] != TAG_OF_view_wbt_t)
        return;
    const view_wbt_t *wbt = (const view_wbt_t *)&output.words[last];
    int64_t counted = 0;
    list_for_each (request, &queue->in_service, request_t, link)
        counted += request->counted;
    CHECK(wbt->limit >= 1 && wbt->in_flight >= counted);
    CHECK(wbt->waiters == 0 || wbt->in_flight > 0);
}

static void check_pages_are_conserved(void) {
    tally_t counted = {0};
    int64_t unsaved_data = 0;
    for_each_file (file, &cache->files) {
        int64_t next = 0;
        for (const extent_t *at = extent_at(&file->extents, 0); at;
             next = extent_end(at), at = extent_after(&file->extents, at)) {
            uint32_t flags = at->state.flags;
            int64_t bytes = extent_end(at) < EXTENT_END ? at->count * file->block_bytes : 0;
            bool unsaved = flags & (EXTENT_DIRTY | EXTENT_WRITEBACK);
            CHECK(at->first == next && at->count > 0);
            // Data that is not on the medium is in memory, and on its way or due to be.
            bool at_risk = at->state.version > at->state.durable_version;
            CHECK(is_explained_by_ext4(file, flags) || unsaved == at_risk ||
                  stores_apart_from_completing(file, flags));
            CHECK(!unsaved || (flags & EXTENT_CACHED));
            unsaved_data += unsaved && file->kind == BUFFER_DATA ? bytes : 0;
            counted.cached += flags & EXTENT_CACHED ? bytes : 0;
            counted.dirty += flags & EXTENT_DIRTY ? bytes : 0;
            counted.writeback += flags & EXTENT_WRITEBACK ? bytes : 0;
        }
    }
    CHECK(counted.cached == cache->tally.cached && counted.dirty == cache->tally.dirty &&
          counted.writeback == cache->tally.writeback);
    // The kernel with no cache writes from the task's own memory.
    if (kernel() != &write_through_kernel)
        CHECK_BETWEEN(unsaved_data, 0, settings->machine.dirtyable_bytes);
    if (kernel() == &freebsd_kernel)
        CHECK_BETWEEN(tally_level(&cache->tally), 0, settings->machine.dirtyable_bytes);
    for (queue_t *queue = queues; queue < queues + settings->nr_devices; queue++) {
        int64_t sent = bytes_in_requests(&queue->in_service) +
                       bytes_in_requests(&queue->waiting[OP_WRITE]) +
                       cached_bytes_in(&queue->commit.unstable);
        CHECK_BETWEEN(cache->device_tallies[queue->device.id].writeback, sent,
                      io_max_keeps_any(queue) ? NEVER : sent + bytes_kept_by_ext4(queue));
        if (sb_on(queue)->fs->names)
            check_journal(sb_on(queue)->fs_data);
        check_slots(queue);
    }
}

// A group is charged for its own files and heaps, and nobody waits for memory with nothing to wake
// it.
static void check_groups(void) {
    int64_t heaps[1 + GROUPS_MAX] = {0};
    bool busy[1 + GROUPS_MAX] = {
        0}; // Only a task that is at work can hold pages that it has yet to fill.
    for_each_task (task)
        for_each_worker (worker, task) {
            const thread_t *thread = &worker->process.thread;
            int64_t bytes = thread->wait.state == THREAD_FINISHED ? 0 : worker->heap_bytes;
            thread_state_t state = thread->wait.state;
            if (state != THREAD_UNBORN && state != THREAD_FINISHED && state != THREAD_SLEEPING)
                busy[ROOT_GROUP] = busy[thread->group] = true;
            heaps[ROOT_GROUP] += bytes;
            heaps[thread->group] += thread->group == ROOT_GROUP ? 0 : bytes;
        }
    for (int32_t group = 0; group <= nr_mem_cgroups(); group++) {
        const mem_cgroup_t *memcg = memcg_of(group);
        tally_t counted = {0};
        for_each_file (file, &memcg->files) {
            CHECK(file->group == group && inode_of(file)->wb->group == group);
            counted.cached += file->tally.cached;
            counted.dirty += file->tally.dirty;
            counted.writeback += file->tally.writeback;
        }
        CHECK(counted.cached == memcg->tally.cached && counted.dirty == memcg->tally.dirty &&
              counted.writeback == memcg->tally.writeback);
        CHECK_EQUAL(memcg->heap_bytes, heaps[group]);
        CHECK_BETWEEN(memcg->reserved_bytes + memcg->locked_bytes, 0, busy[group] ? NEVER : 0);
        CHECK(list_empty(&memcg->reclaim_wait) ||
              (mem_cgroups->manager ? event_pending(&memcg->reclaim_timeout)
                                    : memcg->reserved_bytes > 0));
    }
    if (mem_cgroups->manager && dom->partial_page_reads > 0)
        seen_by_invariants.rules[RULE_PARTIAL_WRITE]++;
}

static void check_locks_have_one_owner(void) {
    list_for_each (lock, &locks->held, lock_t, held) {
        CHECK(lock->owner && lock->owner->in_kernel);
        list_for_each (waiter, &lock->waiters, thread_t, queued)
            CHECK(waiter != lock->owner && waiter->wait.cause.rule == RULE_LOCK_HELD);
    }
    // So of all the copies that share a file, at most one can be writing to it.
    for_each_task (task) {
        for_each_worker (worker, task)
            if (worker->process.call == CALL_WRITE && worker->process.call_done_bytes > 0 &&
                !worker->process.o_sync)
                CHECK(worker->stream->file->lock.owner == &worker->process.thread);
    }
}

static void check_thread(const thread_t *thread) {
    int64_t total_ns = 0;
    for (thread_state_t state = 0; state < THREAD_STATE_COUNT; state++)
        total_ns += thread_time_in(thread, state);
    CHECK_EQUAL(total_ns, now_ns());
    thread_state_t state = thread->wait.state;
    CHECK((state == THREAD_RUNNING || state == THREAD_SPINNING) ==
          (thread->cpu && thread->cpu->current == thread));
    if (state >= THREAD_SPINNING && state <= THREAD_SLEEPING)
        CHECK(thread->wait.cause.rule != RULE_NONE);
    seen_by_invariants.states[state]++;
    seen_by_invariants.rules[thread->wait.cause.rule]++;
}

static void check_buffers(void) {
    int64_t queued = 0;
    int64_t listed = 0;
    list_for_each (bp, &bio->dirty_queue, buf_t, on_queue) {
        if (bp == &bio->daemon.sentinel)
            continue;
        CHECK(bp->delwri && bp->lock.owner != &bio->kernproc);
        CHECK(extent_at(&bp->file->extents, bp->block)->state.flags & EXTENT_DIRTY);
        queued++;
    }
    list_for_each (vp, &bio->worklist, vnode_t, on_worklist)
        listed += vp->dirty.length;
    CHECK(queued == bio->numdirtybuffers && listed == queued);
}

static void check_dirty_list(void) {
    int64_t listed = 0;
    list_for_each (run, &lru->all.runs, run_t, on_list) {
        CHECK(run->on_list.next || dirty_list_rank(run) == listed);
        listed += run->count;
    }
    CHECK_EQUAL(listed, lru->all.dirty);
    CHECK_EQUAL((listed + lru->all.locked) * buffer_size(), tally_level(&cache->tally));
}

static bool is_in_a_run(const file_t *file, int64_t block, int64_t since_ns) {
    list_for_each (run, &flusher_of(file)->runs, dirty_run_t, link)
        if (run->file == file && block >= run->first && block < run->end &&
            since_ns <= run->latest_ns)
            return true;
    return false;
}

// Memory is never overdrawn, and the flusher can find the first dirty block of each file by its
// age.
static void check_policy(void) {
    CHECK(has_room_for(0));
    for_each_file (file, &cache->files) {
        const extent_t *dirty = extent_find(&file->extents, 0, EXTENT_DIRTY);
        CHECK(!dirty || is_in_a_run(file, dirty->first, dirty->state.dirty_since_ns));
    }
    for_each_flusher(flusher) for (int32_t rule = 0; rule < ruler->program->nr_rules; rule++)
        CHECK(flusher->jobs[rule].pending >= 0);
}

// A thread has a CPU for exactly the time that the profile has billed, or has yet to.
void check_profile_adds_up(void) {
    report_function_t totals[FUNCTION_COUNT];
    int64_t unexplained_ns = 0;
    memcpy(totals, profile, sizeof totals);
    for (const cpu_t *cpu = sched->cpus; cpu < sched->cpus + sched->nr_cpus; cpu++)
        if (cpu->current)
            profile_add(totals, cpu->current);
    for (function_t function = 0; function < FUNCTION_COUNT; function++)
        unexplained_ns -= totals[function].running_ns + totals[function].spinning_ns;
    list_for_each (daemon, &sched->daemons, thread_t, daemon)
        unexplained_ns += thread_cpu_ns(daemon);
    for (int32_t id = 0; id < settings->nr_tasks; id++)
        for (int32_t copy = 0; copy < settings->tasks[id].count; copy++)
            unexplained_ns += thread_cpu_ns(thread_of(id, copy));
    CHECK_EQUAL(unexplained_ns, 0);
}

static bool can_lose_what_it_flushed(void) {
    for (int32_t id = 0; id < settings->nr_devices; id++)
        if (settings->devices[id].type == DEVICE_RAMDISK ||
            settings->devices[id].cache_mode == CACHE_MODE_IGNORES_FLUSH)
            return true;
    return false;
}

static void check_workers(void) {
    list_for_each (daemon, &sched->daemons, thread_t, daemon)
        seen_by_invariants.rules[daemon->wait.cause.rule]++;
    for_each_task (task) {
        for_each_worker (worker, task)
            check_thread(&worker->process.thread);
    }
}

void check_invariants(void) {
    check_pages_are_conserved();
    check_groups();
    check_locks_have_one_owner();
    check_workers();
    if (kernel() == &freebsd_kernel)
        check_buffers();
    if (kernel() == &linux_2_4_kernel)
        check_dirty_list();
    if (kernel() == &policy_kernel)
        check_policy();
    if (kernel() == &write_through_kernel && !can_lose_what_it_flushed())
        CHECK_EQUAL(durable_lost_bytes(), 0);
}

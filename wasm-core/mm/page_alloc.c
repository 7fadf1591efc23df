// try_charge_memcg() of mm/memcontrol.c, and direct reclaim with reclaim_throttle() of mm/vmscan.c.
//
// A task in a full group drops the group's clean pages itself, and pays for that in CPU time. For
// the machine kswapd is taken to have done so already. With nothing clean, the task wakes the
// flushers and sleeps until a write completes. Leaves out watermarks, compaction, and the OOM
// killer that a real kernel calls when this goes on for too long.
#include "mm/page_alloc.h"

#include "machine/sched.h"
#include "mm/reclaim.h"
#include "mm/reserve.h"

// Heaps always leave this much for the cache.
#define LEAST_CACHE_BYTES (64 * PAGE_SIZE)
#define HEAP_PIECE_BYTES (512 * PAGE_SIZE)

static int64_t unreclaimable(const mem_cgroup_t *memcg) {
    return memcg_tally(memcg)->cached - memcg_tally(memcg)->clean;
}

// A limit that was lowered below the group's heaps still lets one page through at a time.
static int64_t room_in(const mem_cgroup_t *memcg) {
    int64_t limit = max(mem_cgroup_cache_limit(memcg), PAGE_SIZE);
    int64_t spoken_for = memcg->reserved_bytes + memcg->locked_bytes;
    return (limit - unreclaimable(memcg) - spoken_for) / PAGE_SIZE * PAGE_SIZE;
}

int64_t page_alloc_room(int32_t group) {
    if (!mem_cgroups->manager)
        return NEVER;
    int64_t room = room_in(memcg_of(ROOT_GROUP));
    return max(group == ROOT_GROUP ? room : min(room, room_in(memcg_of(group))), 0);
}

// One at a time: each that gets its memory wakes the next.
void wake_throttled_reclaimers(int32_t group) {
    mem_cgroup_t *domains[] = {memcg_of(group), memcg_of(ROOT_GROUP)};
    for (int index = group == ROOT_GROUP; index < 2; index++)
        if (!list_empty(&domains[index]->reclaim_wait) && room_in(domains[index]) > 0)
            wake_up_one(&domains[index]->reclaim_wait);
}

// Pages can also go without being written, as when their file is deleted.
static void reclaim_timed_out(event_t *event) {
    mem_cgroup_t *memcg = container_of(event, mem_cgroup_t, reclaim_timeout);
    wake_up_one(&memcg->reclaim_wait);
    if (!list_empty(&memcg->reclaim_wait))
        event_schedule(event, mem_cgroups->manager->reclaim_timeout_ns());
}

static int32_t device_with_most_unsaved(void) {
    int32_t most = 0;
    for (int32_t id = 1; id < settings->nr_devices; id++)
        if (tally_level(&cache->device_tallies[id]) > tally_level(&cache->device_tallies[most]))
            most = id;
    return most;
}

static cause_t why_full(const mem_cgroup_t *memcg) {
    bool machine = memcg->id == ROOT_GROUP;
    return cause_comparing(machine ? RULE_DIRECT_RECLAIM : RULE_GROUP_FULL,
                           machine ? device_with_most_unsaved() : memcg->last_device,
                           unreclaimable(memcg), mem_cgroup_cache_limit(memcg));
}

static step_t reclaim_throttle(thread_t *thread) {
    mem_cgroup_t **full = NULL;
    BEGIN(thread, full);
    *full = memcg_of(room_in(memcg_of(thread->group)) <= 0 ? thread->group : ROOT_GROUP);
    if (memcg_tally(*full)->dirty > 0)
        mem_cgroups->manager->wake_flushers();
    (*full)->reclaim_timeout.fire = reclaim_timed_out;
    if (!event_pending(&(*full)->reclaim_timeout))
        event_schedule(&(*full)->reclaim_timeout, mem_cgroups->manager->reclaim_timeout_ns());
    AWAIT(sleep_on(thread, &(*full)->reclaim_wait, THREAD_WAITING_IO, why_full(*full)));
    END;
}

static void reserve(int32_t group, int64_t bytes) {
    memcg_of(ROOT_GROUP)->reserved_bytes += bytes;
    if (group != ROOT_GROUP)
        memcg_of(group)->reserved_bytes += bytes;
}

static step_t wait_for_room(thread_t *thread) {
    BEGIN_BARE(thread);
    while (page_alloc_room(thread->group) == 0) {
        AWAIT(reclaim_throttle(thread));
        // It may have been woken for the one limit, and be held by the other.
        if (page_alloc_room(thread->group) == 0)
            wake_throttled_reclaimers(thread->group);
    }
    END;
}

// Reserves at least a page, and at most `bytes`.
static step_t try_charge(thread_t *thread, int64_t bytes, int64_t *reserved_bytes) {
    int64_t *dropped = NULL;
    BEGIN(thread, dropped);
    AWAIT(wait_for_room(thread));
    *reserved_bytes = min(bytes, page_alloc_room(thread->group));
    reserve(thread->group, *reserved_bytes);
    wake_throttled_reclaimers(thread->group);
    if (thread->group != ROOT_GROUP) {
        *dropped = try_to_free_mem_cgroup_pages(memcg_of(thread->group)) / PAGE_SIZE;
        AWAIT(cpu_burn(thread, FN_SHRINK_FOLIO_LIST, *dropped * settings->machine.reclaim_time_ns));
    }
    END;
}

static void commit_charge(int32_t group, int64_t reserved_bytes) {
    if (mem_cgroups->manager)
        reserve(group, -reserved_bytes);
    else
        unreserve_memory(reserved_bytes);
    reclaim_clean_blocks();
    if (group == ROOT_GROUP || !mem_cgroups->manager)
        return;
    mem_cgroup_t *memcg = memcg_of(group);
    try_to_free_mem_cgroup_pages(memcg);
    memcg->peak_charged = max(memcg->peak_charged, mem_cgroup_charged(memcg));
}

// The end of the run of blocks that are cached if the first is, and otherwise not.
static int64_t end_of_like_blocks(const file_t *file, const extent_t *extent, int64_t end) {
    uint32_t cached = extent->state.flags & EXTENT_CACHED;
    while (extent_end(extent) < end) {
        extent = extent_after(&file->extents, extent);
        if ((extent->state.flags & EXTENT_CACHED) != cached)
            return extent->first;
    }
    return end;
}

step_t alloc_file_pages(thread_t *thread, file_t *file, int64_t first, int64_t end,
                        allocation_t *allocation) {
    BEGIN_BARE(thread);
    *allocation = (allocation_t){.end = end};
    if (!mem_cgroups->manager)
        return DONE;
    const extent_t *extent = extent_at(&file->extents, first);
    bool cached = extent->state.flags & EXTENT_CACHED;
    allocation->end = end_of_like_blocks(file, extent, end);
    if (cached)
        return DONE;
    AWAIT(try_charge(thread, (allocation->end - first) * PAGE_SIZE, &allocation->reserved_bytes));
    allocation->end = first + allocation->reserved_bytes / PAGE_SIZE;
    END;
}

static void add_to_locked(int32_t group, int64_t bytes) {
    memcg_of(ROOT_GROUP)->locked_bytes += bytes;
    if (group != ROOT_GROUP)
        memcg_of(group)->locked_bytes += bytes;
    wake_throttled_reclaimers(group);
}

// Those that are unsaved have their room already. Clean ones may have been promised to another.
step_t lock_cached_pages(thread_t *thread, const file_t *file, int64_t first,
                         allocation_t *allocation) {
    BEGIN_BARE(thread);
    if (page_alloc_room(file->group) < (allocation->end - first) * PAGE_SIZE) {
        const extent_t *extent = extent_at(&file->extents, first);
        allocation->end = min(allocation->end, extent_end(extent));
        if (!(extent->state.flags & (EXTENT_DIRTY | EXTENT_WRITEBACK))) {
            AWAIT(wait_for_room(thread));
            allocation->end =
                min(allocation->end, first + page_alloc_room(file->group) / PAGE_SIZE);
        }
    }
    allocation->locked_bytes = (allocation->end - first) * PAGE_SIZE;
    add_to_locked(file->group, allocation->locked_bytes);
    END;
}

void commit_file_pages(const file_t *file, allocation_t *allocation) {
    if (allocation->locked_bytes > 0)
        add_to_locked(file->group, -allocation->locked_bytes);
    commit_charge(file->group, allocation->reserved_bytes);
    allocation->reserved_bytes = allocation->locked_bytes = 0;
}

static void add_to_heaps(int32_t group, int64_t bytes) {
    memcg_of(ROOT_GROUP)->heap_bytes += bytes;
    if (group != ROOT_GROUP)
        memcg_of(group)->heap_bytes += bytes;
}

// A scenario that asks for more than there can ever be is refused before it comes here.
static int64_t heap_piece(int32_t group, int64_t wanted_bytes) {
    const mem_cgroup_t *memcg = memcg_of(group);
    int64_t spare = min(mem_cgroup_max(memcg) - memcg->heap_bytes,
                        mem_cgroup_cache_limit(memcg_of(ROOT_GROUP))) -
                    LEAST_CACHE_BYTES;
    return min(min(wanted_bytes, spare), HEAP_PIECE_BYTES) / PAGE_SIZE * PAGE_SIZE;
}

step_t alloc_heap(thread_t *thread, int64_t bytes, int64_t *heap_bytes) {
    struct {
        int64_t wanted, reserved, taken;
    } *f = NULL;
    BEGIN(thread, f);
    while (mem_cgroups->manager &&
           (f->wanted = heap_piece(thread->group, bytes - *heap_bytes)) > 0) {
        AWAIT(try_charge(thread, f->wanted, &f->reserved));
        f->taken = max(heap_piece(thread->group, f->reserved), 0);
        add_to_heaps(thread->group, f->taken);
        *heap_bytes += f->taken;
        commit_charge(thread->group, f->reserved);
        AWAIT(cpu_burn(thread, FN_CLEAR_PAGE,
                       per_second(f->taken, settings->machine.copy_rate_bytes_s)));
    }
    END;
}

void free_heap(const thread_t *thread, int64_t bytes) {
    add_to_heaps(thread->group, -bytes);
    wake_throttled_reclaimers(thread->group);
}

// FreeBSD's rules one at a time, and raw flash.
#include "block/journey.h"
#include "kernels/freebsd/state.h"
#include "mm/durable.h"
#include "rig.h"

// A writer that overwrites an existing file's blocks in order, so that no metadata is involved.
static void rewriter(kernel_choice_t kernel, int64_t block_bytes, int64_t blocks) {
    begin(1, 1);
    set(SETTING_RUN_KERNEL, kernel);
    set(SETTING_MACHINE_CPUS, 1);
    set(SETTING_FS_BLOCK_SIZE, block_bytes);
    set(SETTING_TASK_TYPE, TASK_SEEK);
    set(SETTING_TASK_POSITIONS, 1);
    set(SETTING_TASK_STEPS, 1);
    set(SETTING_TASK_WRITE_SIZE, block_bytes * blocks);
}

TEST(a_shared_page_counts_twice_so_64_small_blocks_leave_as_57_and_7) {
    rewriter(KERNEL_FREEBSD_2000, 512, 64);
    set(SETTING_FS_IOSIZE_MAX, 32 * KIB);
    start();
    CHECK_EQUAL(run_until(TRACE_IO_SUBMIT).b, 57);
    CHECK_EQUAL(run_until(TRACE_IO_SUBMIT).b, 7);
    CHECK_EQUAL(thread_of(0, 0)->requests[OP_WRITE], 2);
}

TEST(a_buffer_is_clean_from_submission_and_locked_until_completion) {
    rewriter(KERNEL_FREEBSD_2000, 8 * KIB, 16);
    start();
    run_until(TRACE_IO_SUBMIT);
    CHECK_EQUAL(bio->numdirtybuffers, 0);
    CHECK_EQUAL(locks->held.length, 16);
    run_until(TRACE_REQUEST_DONE);
    CHECK_EQUAL(locks->held.length, 0);
    CHECK_EQUAL(bio->nr_bufs, 0);
}

TEST(block_0_forgets_the_open_cluster_and_leaves_it_dirty) {
    rewriter(KERNEL_FREEBSD_2000, 8 * KIB, 3);
    set(SETTING_TASK_STEPS, 2);
    start();
    trace_record_t forgotten = run_until(TRACE_CLUSTER_FORGOTTEN);
    CHECK(forgotten.a == 0 && forgotten.b == 3);
    run_until(TRACE_TASK_EXIT);
    CHECK_EQUAL(bio->numdirtybuffers, 3);
    CHECK_EQUAL(thread_of(0, 0)->requests[OP_WRITE], 0);
    trace_record_t synced = run_until(TRACE_IO_SUBMIT);
    CHECK_EQUAL(synced.c, RULE_EXPIRED);
    CHECK_BETWEEN(synced.at_ns, 30 * SECONDS, 32 * SECONDS);
}

static void small_limits(int64_t blocks, int64_t thresh) {
    rewriter(KERNEL_FREEBSD_2012, 512, blocks);
    set(SETTING_VFS_WRITE_BEHIND, 0);
    set(SETTING_VFS_LODIRTYBUFFERS, 20);
    set(SETTING_VFS_HIDIRTYBUFFERS, 60);
    set(SETTING_VFS_DIRTYBUFTHRESH, thresh);
}

TEST(the_guard_acts_above_its_threshold_and_not_at_it) {
    for (int64_t blocks = 11; blocks <= 12; blocks++) {
        small_limits(blocks, 10);
        start();
        run_until(TRACE_TASK_EXIT);
        CHECK_EQUAL(bio->dirtybufferflushes, blocks - 11);
    }
}

TEST(at_the_high_mark_blocks_go_out_alone_and_the_next_write_waits) {
    small_limits(64, 1000);
    set(SETTING_TASK_STEPS, 2);
    set(SETTING_MACHINE_CPUS, 2);
    set(SETTING_MACHINE_SCAN_TIME, MS);
    start();
    trace_record_t alone = run_until(TRACE_IO_SUBMIT);
    CHECK(alone.b == 1 && alone.c == RULE_OVER_HIGH);
    CHECK_EQUAL(bio->numdirtybuffers, 60);
    run_to(10 * MS);
    CHECK_EQUAL(thread_of(0, 0)->wait.cause.rule, RULE_OVER_HIGH);
    CHECK(!file_of(0)->lock.owner);
}

static cause_t first_causes[RULE_COUNT];

static void note_cause(const io_t *io, page_stage_t stage) {
    (void)stage;
    if (first_causes[io->cause.rule].rule == RULE_NONE)
        first_causes[io->cause.rule] = io->cause;
}

TEST(a_write_names_the_count_of_dirty_buffers_that_caused_it) {
    small_limits(64, 1000);
    start();
    journey_watcher = note_cause;
    run_to(1 * SECONDS);
    CHECK_EQUAL(first_causes[RULE_OVER_HIGH].value, 60);
    CHECK_EQUAL(first_causes[RULE_OVER_LOW].value, 60);
}

TEST(a_futile_wake_up_costs_two_scans_and_needs_full_preemption_to_happen_at_once) {
    for (int preemptive = 0; preemptive <= 1; preemptive++) {
        small_limits(41, 1000);
        set(SETTING_MACHINE_FULL_PREEMPTION, preemptive);
        start();
        trace_record_t pass = run_until(TRACE_PASS_END);
        CHECK_EQUAL(pass.a, !preemptive); // Otherwise it runs only once the vnode is unlocked.
        CHECK_EQUAL(pass.b, preemptive ? 40 : 0);
        if (preemptive) {
            CHECK_EQUAL(bio->daemon.qsleeps, 0);
            run_until(TRACE_PASS_END);
            CHECK_EQUAL(bio->daemon.qsleeps, 1);
        }
    }
}

static void linux_on_flash(bool same_contents, finish_choice_t finish) {
    begin(1, 1);
    set(SETTING_DEVICE_TYPE, DEVICE_FLASH);
    set(SETTING_TASK_SIZE, 768 * KIB);
    set(SETTING_TASK_SAME_CONTENTS, same_contents);
    set(SETTING_TASK_FINISH, finish);
    start();
    run_to(NEVER);
}

TEST(flash_erases_a_sector_only_if_its_contents_change) {
    linux_on_flash(false, FINISH_FSYNC);
    CHECK(queues->device.flushes == 6 && queues->device.erases == 6 &&
          queues->device.most_erases == 1);
    CHECK_EQUAL(device_erasing_ns(&queues->device), 6 * (550 * MS));
    linux_on_flash(true, FINISH_FSYNC);
    CHECK(queues->device.flushes == 6 && queues->device.erases == 0);
    CHECK_EQUAL(durable_lost_bytes(), 0);
}

TEST(what_is_in_the_sector_cache_is_complete_but_not_durable) {
    linux_on_flash(false, FINISH_EXIT);
    CHECK_EQUAL(tally_level(&cache->tally), 0);
    CHECK_EQUAL(durable_lost_bytes(), 4 * (128 * KIB));
}

// Returns how many buffers are in bundles.
static int64_t check_bundles_and_order(void) {
    int64_t bundled = 0;
    int64_t in_this = 0;
    list_for_each (bp, &bio->dirty_queue, buf_t, on_queue) {
        if (bp == &bio->daemon.sentinel)
            continue;
        const buf_t *next = list_entry(bp->on_vnode.next, buf_t, on_vnode);
        if (next && next->file == bp->file)
            CHECK((next->block > bp->block) == (bp->file->kind != BUFFER_INDEX));
        CHECK(bp->bundle || in_this == 0);
        if (!bp->bundle)
            continue;
        CHECK(bp->bundle->last->vp == bp->vp);
        bundled++;
        in_this++;
        if (bp->bundle->last == bp) {
            CHECK_EQUAL(bp->bundle->count, in_this);
            in_this = 0;
        }
    }
    return bundled;
}

TEST(a_long_dirty_queue_keeps_its_bundles_whole_and_its_vnodes_in_order) {
    for (int64_t writers = 1; writers <= 3; writers++) {
        begin(1, 1);
        set(SETTING_RUN_KERNEL, KERNEL_FREEBSD_2012);
        set(SETTING_MACHINE_NBUF, 4000);
        set(SETTING_VFS_LODIRTYBUFFERS, 600);
        set(SETTING_VFS_HIDIRTYBUFFERS, 1500);
        set(SETTING_VFS_DIRTYBUFTHRESH, 1200);
        set(SETTING_TASK_COUNT, writers);
        set(SETTING_TASK_PATTERN, PATTERN_RANDOM);
        set(SETTING_TASK_BLOCK, PAGE_SIZE);
        set(SETTING_TASK_FILE_SIZE, 256 * MIB);
        start();
        int64_t most_bundled = 0;
        while (engine_events() < 40000 && !engine_advance(NEVER, 100))
            most_bundled = max(most_bundled, check_bundles_and_order());
        CHECK(most_bundled > 0);
    }
}

TEST(metadata_waits_for_memory_as_data_does) {
    for (test_seed = 0; test_seed < 4; test_seed++) {
        int64_t memory = (test_seed % 2 ? 256 : 600) * KIB;
        begin(1, 1);
        set(SETTING_RUN_KERNEL, KERNEL_FREEBSD_2000);
        set(SETTING_RUN_UNTIL, UNTIL_DONE);
        set(SETTING_MACHINE_DIRTYABLE, memory);
        set(SETTING_FS_BLOCK_SIZE, 64 * KIB);
        set(SETTING_TASK_COUNT, 4);
        set(SETTING_TASK_SIZE, 2 * MIB);
        set(SETTING_TASK_O_SYNC, test_seed / 2);
        start();
        run_to(NEVER);
        CHECK(workload->all_done);
        CHECK_BETWEEN(cache->peak_level, 128 * KIB, memory);
    }
}

// The gates before a queue, wbt and io.max, and the flushes that pass through it.
#include "block/qos/qos.h"
#include "invariants.h"
#include "random_scenario.h"
#include "rig.h"
#include "sim/output.h"

enum {
    DB,
    BULK
};

#define REQUEST_NS (12500 * US) // Of 256 KiB.
#define SLOTS INT64_C(16)

// Of a queue that has no other throttle.
static const view_wbt_t *wbt_now(void) {
    static view_device_t device;
    output.length = 0;
    QOS_CALL(queues, describe, &device);
    CHECK_EQUAL(output.words[0], TAG_OF_view_wbt_t);
    return (const view_wbt_t *)&output.words[1];
}

// A flat-out writer on a slow drive, and a small task beside it that the test sets up.
static void order_beside_bulk(void) {
    begin(1, 2);
    set(SETTING_RUN_KERNEL, KERNEL_LINUX_6_12);
    set(SETTING_RUN_DURATION, 3600 * SECONDS);
    set(SETTING_FS_TYPE, FS_EXT4);
    set(SETTING_MACHINE_DIRTYABLE, 256 * MIB);
    set(SETTING_DEVICE_RATE, 20 * MIB);
    set(SETTING_DEVICE_SCHEDULER, SCHEDULER_NONE);
    set(SETTING_DEVICE_QUEUE_SLOTS, SLOTS);
    set(SETTING_DEVICE_QUEUE_DEPTH, SLOTS);
    set(SETTING_DEVICE_MAX_REQUEST, 256 * KIB);
    set(SETTING_DEVICE_FLUSH_LATENCY, MS);
    set_of(DB, SETTING_TASK_BLOCK, 8 * KIB);
    set_of(DB, SETTING_TASK_THINK, 20 * MS);
    set_of(BULK, SETTING_TASK_BLOCK, 64 * KIB);
}

static void order_commits(void) {
    set_of(DB, SETTING_TASK_FSYNC_EVERY, 1);
    set_of(DB, SETTING_TASK_SYNC_CALL, SYNC_CALL_FDATASYNC);
}

static void order_reads(void) {
    set_of(DB, SETTING_TASK_TYPE, TASK_READ);
    set_of(DB, SETTING_TASK_O_DIRECT, 1);
    set_of(DB, SETTING_TASK_FILE_SIZE, 16 * MIB);
}

static int64_t bytes_written(void) {
    return queues->device.counters.total.values[DEVICE_BYTES + OP_WRITE];
}

static int64_t requests_written(void) {
    return queues->device.counters.total.values[DEVICE_COMMANDS + OP_WRITE];
}

// How much of the next seconds a thread spends waiting for one cause, in percent.
static int64_t percent_waiting(const thread_t *thread, rule_t rule, int64_t seconds) {
    int64_t samples = 0;
    for (int64_t end_ns = now_ns() + seconds * SECONDS; now_ns() < end_ns; run_to(now_ns() + MS))
        samples += thread->wait.cause.rule == rule;
    return samples / (10 * seconds);
}

// The time of db's next whole fdatasync().
static int64_t next_commit_ns(void) {
    const process_t *db = &worker_of(DB, 0)->process;
    while (db->call == CALL_FDATASYNC)
        engine_advance(NEVER, 1);
    while (db->call != CALL_FDATASYNC)
        engine_advance(NEVER, 1);
    int64_t began_ns = now_ns();
    while (db->call == CALL_FDATASYNC)
        engine_advance(NEVER, 1);
    return now_ns() - began_ns;
}

TEST(alone_a_commit_is_four_requests_and_an_overwrite_is_two) {
    for (int64_t prewritten = 0; prewritten <= 1; prewritten++) {
        order_beside_bulk();
        order_commits();
        set_of(DB, SETTING_TASK_PREWRITTEN, prewritten);
        set_of(DB, SETTING_TASK_FILE_SIZE, prewritten * 16 * MIB);
        set_of(BULK, SETTING_TASK_START, 60 * SECONDS);
        start();
        run_to(SECONDS);
        next_commit_ns();
        int64_t writes = requests_written();
        int64_t flushes = queues->device.flushes;
        next_commit_ns();
        CHECK_EQUAL(queues->device.flushes - flushes, 1);
        CHECK_EQUAL(requests_written() - writes, prewritten ? 1 : 3);
    }
}

// The flush finds the queue drained, as the flusher has been kept waiting by the log.
TEST(beside_a_bulk_writer_a_commit_waits_for_three_full_queues_at_any_dirty_limit) {
    for (int64_t dirty_bytes = 16 * MIB; dirty_bytes <= 64 * MIB; dirty_bytes *= 4) {
        order_beside_bulk();
        order_commits();
        set(SETTING_VM_DIRTY_BYTES, dirty_bytes);
        start();
        run_to(20 * SECONDS);
        int64_t total_ns = 0;
        for (int commits = 0; commits < 10; commits++)
            total_ns += next_commit_ns();
        CHECK_BETWEEN(total_ns / 10, 5 * SLOTS * REQUEST_NS / 2, 7 * SLOTS * REQUEST_NS / 2);
    }
}

TEST(the_flusher_cannot_keep_a_single_slot_to_itself) {
    order_beside_bulk();
    order_commits();
    set(SETTING_DEVICE_QUEUE_SLOTS, 1);
    start();
    run_to(10 * SECONDS);
    for (int commits = 0; commits < 10; commits++)
        CHECK_BETWEEN(next_commit_ns(), MS, 30 * REQUEST_NS);
}

TEST(a_commit_stops_write_in_a_neighbour_that_is_far_below_any_dirty_limit) {
    order_beside_bulk();
    order_commits();
    set(SETTING_DEVICE_LATENCY, 20 * MS);
    set_of(BULK, SETTING_TASK_PACE, MIB);
    set_of(BULK, SETTING_TASK_BLOCK, 128 * KIB);
    start();
    CHECK_BETWEEN(percent_waiting(thread_of(BULK, 0), RULE_SHADOW_BUFFER, 5), 1, 50);
    CHECK_EQUAL(thread_time_in(thread_of(BULK, 0), THREAD_PAUSED), 0);
}

TEST(wbt_opens_up_while_nobody_reads_and_narrows_for_slow_reads) {
    order_beside_bulk();
    order_reads();
    set(SETTING_DEVICE_WBT_LATENCY, 20 * MS);
    set_of(DB, SETTING_TASK_START, 10 * SECONDS);
    start();
    CHECK(wbt_now()->step == 0 && wbt_now()->limit == SLOTS / 4);
    run_to(9 * SECONDS);
    CHECK(wbt_now()->step == -1 && wbt_now()->limit == SLOTS * 3 / 4);
    int64_t narrowest = SLOTS;
    for (run_to(10 * SECONDS); now_ns() < 15 * SECONDS; run_to(now_ns() + 10 * MS))
        narrowest = min(narrowest, wbt_now()->limit);
    CHECK_BETWEEN(narrowest, 1, 2);
    CHECK(wbt_now()->slow_read_ns > 20 * MS);
}

TEST(io_max_lets_through_its_bytes_or_its_requests_and_follows_a_change) {
    order_beside_bulk();
    set_of(DB, SETTING_TASK_START, 600 * SECONDS);
    set_of(BULK, SETTING_TASK_GROUP, 1);
    set(SETTING_GROUP_IO_MAX_WRITE, 8 * MIB);
    set_at(70 * SECONDS, SETTING_GROUP_IO_MAX_WRITE, 0, 0);
    set_at(70 * SECONDS, SETTING_GROUP_IO_MAX_WRITE_IOPS, 0, 20);
    set_at(140 * SECONDS, SETTING_GROUP_IO_MAX_WRITE_IOPS, 0, 0);
    start();
    const int64_t expected_mib_s[] = {8, 5, 20};
    for (int64_t stretch = 0; stretch < 3; stretch++) {
        run_to((70 * stretch + 10) * SECONDS);
        int64_t before = bytes_written();
        run_to((70 * stretch + 70) * SECONDS);
        int64_t expected = 60 * expected_mib_s[stretch] * MIB;
        CHECK_BETWEEN(bytes_written() - before, expected * 95 / 100, expected * 103 / 100);
    }
}

// Its data is the group's, but the journal writes it as the root.
TEST(without_delalloc_a_commit_takes_a_limited_groups_data_past_io_max) {
    order_beside_bulk();
    order_commits();
    set(SETTING_FS_DELALLOC, 0);
    set_of(BULK, SETTING_TASK_GROUP, 1);
    set_of(BULK, SETTING_TASK_PACE, 4 * MIB);
    set(SETTING_GROUP_IO_MAX_WRITE, MIB);
    start();
    run_to(10 * SECONDS);
    CHECK_BETWEEN(bytes_written(), 35 * MIB, 60 * MIB);
}

TEST(one_flush_serves_all_who_waited_for_it) {
    order_beside_bulk();
    order_commits();
    set(SETTING_DEVICE_FLUSH_LATENCY, 50 * MS);
    set_of(DB, SETTING_TASK_COUNT, 8);
    set_of(DB, SETTING_TASK_THINK, 0);
    set_of(DB, SETTING_TASK_PREWRITTEN, 1);
    set_of(DB, SETTING_TASK_FILE_SIZE, MIB);
    set_of(BULK, SETTING_TASK_START, 60 * SECONDS);
    start();
    run_to(4 * SECONDS);
    CHECK_BETWEEN(requests_written(), 3 * queues->device.flushes, 8 * queues->device.flushes + 8);
}

TEST(async_depth_keeps_slots_for_reads) {
    order_beside_bulk();
    order_reads();
    set(SETTING_DEVICE_SCHEDULER, SCHEDULER_MQ_DEADLINE);
    set(SETTING_DEVICE_QUEUE_DEPTH, 1);
    set(SETTING_DEVICE_ASYNC_DEPTH, 4);
    start();
    run_to(5 * SECONDS);
    CHECK_EQUAL(percent_waiting(thread_of(DB, 0), RULE_QUEUE_FULL, 2), 0);
    CHECK_EQUAL(queues->held[OP_WRITE], 4);
}

static void order_random_gates(int64_t seed) {
    set(SETTING_RUN_KERNEL, KERNEL_LINUX_6_12);
    set(SETTING_FS_TYPE, seed % 4 ? FS_EXT4 : FS_FLAT);
    set(SETTING_DEVICE_WBT_LATENCY, seed % 3 * MS);
    set(SETTING_GROUP_IO_MAX_WRITE, seed % 5 * MIB);
    set(SETTING_TASK_GROUP, 1);
    if (seed % 8 != 5)
        return;
    // Extents of several bios, so that the flusher sleeps with its handle open.
    set(SETTING_FS_BIO_SIZE, MIB);
    set(SETTING_FS_DATA, DATA_ORDERED);
    set(SETTING_FS_DELALLOC, 1);
    set(SETTING_MACHINE_DIRTYABLE, 256 * MIB);
    set(SETTING_VM_DIRTY_RATIO, 20);
    set(SETTING_GROUP_IO_MAX_WRITE, 0);
    set(SETTING_TASK_TYPE, TASK_WRITE);
    set(SETTING_TASK_BLOCK, 8 * MIB);
    set(SETTING_TASK_SIZE, 0);
}

static void run_with_and_without_watching(void) {
    order_random_scenario(test_seed, NULL);
    order_random_gates(test_seed);
    start();
    run_to(NEVER);
    uint64_t unwatched = engine_hash();
    order_random_scenario(test_seed, NULL);
    order_random_gates(test_seed);
    start();
    engine_watch_delays();
    while (engine_status() == STATUS_RUNNING) {
        engine_advance(NEVER, 3);
        check_invariants();
    }
    CHECK(engine_view(0) > 0 && engine_report() > 0 && engine_hash() == unwatched);
}

TEST(the_gates_keep_their_invariants_and_watching_delays_changes_nothing) {
    static const rule_t causes[] = {RULE_WBT, RULE_OPEN_HANDLE, RULE_TRANSACTION_LOCKED};
    seen_by_invariants = (seen_t){0};
    try_seeds(200, run_with_and_without_watching);
    for (size_t at = 0; at < sizeof causes / sizeof *causes; at++)
        check_was_seen(causes[at]);
}

static int64_t finished;

static void kill_all_and_wait(void) {
    order_random_scenario(test_seed, NULL);
    order_random_gates(test_seed);
    set(SETTING_RUN_DURATION, 86400 * SECONDS);
    set(SETTING_RUN_EVENT_BUDGET, 50000);
    set(SETTING_MACHINE_INTERRUPT_INTERVAL, 0);
    set(SETTING_MACHINE_GROUP_STATS_INTERVAL, 0);
    set_at(11 * SECONDS, SETTING_VM_DIRTY_WRITEBACK_CENTISECS, 0, 500);
    for (int32_t id = 0; id < settings->nr_tasks; id++)
        set_at(2 * SECONDS, SETTING_TASK_SIGNAL, id, SIGNAL_KILL);
    start();
    run_to(NEVER);
    if (engine_status() != STATUS_ENDED)
        return;
    finished++;
    CHECK_EQUAL(workload->unfinished + tally_level(&cache->tally), 0);
}

// A wake-up that a gate loses would leave a task or its data waiting for good.
TEST(behind_the_gates_all_data_is_written_in_the_end) {
    int64_t seeds = try_seeds(200, kill_all_and_wait);
    CHECK(finished > seeds / 2);
}

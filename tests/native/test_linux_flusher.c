// When Linux's flusher writes, what it writes, and what writing a sysctl does.
#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/thresholds.h"
#include "rig.h"

// min_ratio gives the device a share, so that an idle one does not start background work.
static void small_write(int64_t copies) {
    begin(1, 1);
    set(SETTING_DEVICE_MIN_RATIO, 500000);
    set(SETTING_TASK_SIZE, MIB);
    set(SETTING_TASK_COUNT, copies);
}

TEST(a_little_data_waits_for_the_first_wake_up_after_it_expires) {
    small_write(1);
    start();
    trace_record_t submit = run_until(TRACE_IO_SUBMIT);
    CHECK_EQUAL(submit.at_ns, 6 * (5120 * MS));
    CHECK_EQUAL(submit.c, RULE_EXPIRED);
}

TEST(with_periodic_work_off_it_waits_until_that_is_turned_on) {
    small_write(1);
    set(SETTING_VM_DIRTY_WRITEBACK_CENTISECS, 0);
    set_at(50 * SECONDS, SETTING_VM_DIRTY_WRITEBACK_CENTISECS, 0, 500);
    start();
    trace_record_t submit = run_until(TRACE_IO_SUBMIT);
    CHECK_EQUAL(submit.at_ns, 50 * SECONDS + 20 * US);
    CHECK_EQUAL(submit.c, RULE_FLUSH_ALL);
}

TEST(background_work_starts_at_its_threshold) {
    begin(1, 1);
    set(SETTING_VM_DIRTY_BACKGROUND_BYTES, 100 * MIB);
    start();
    trace_record_t job = run_until(TRACE_JOB_START);
    CHECK_EQUAL(job.a, RULE_OVER_BACKGROUND);
    CHECK_BETWEEN(job.b, 100 * MIB + 1, 102 * MIB);
}

TEST(files_take_turns_of_one_chunk) {
    begin(1, 1);
    set(SETTING_TASK_COUNT, 3);
    set(SETTING_DEVICE_QUEUE_SLOTS, 4);
    start();
    for (int turn = 0; turn < 9; turn++) {
        trace_record_t record = run_until(TRACE_FILE_TURN);
        CHECK_EQUAL(record.a, turn % 3);
        CHECK_EQUAL(record.b, (first_wb_of(queues)->avg_write_bandwidth / 2 / 1024 + 1) * 4 * MIB);
    }
}

TEST(sync_writes_the_files_of_others_and_fsync_does_not) {
    for (finish_choice_t finish = FINISH_FSYNC; finish <= FINISH_SYNC; finish++) {
        begin(2, 2);
        set_of(0, SETTING_TASK_SIZE, 8 * MIB);
        set_of(1, SETTING_TASK_SIZE, MIB);
        set_of(1, SETTING_TASK_DEVICE, 1);
        set_of(1, SETTING_TASK_START, SECONDS);
        set_of(1, SETTING_TASK_FINISH, finish);
        set(SETTING_RUN_UNTIL, UNTIL_DONE);
        start();
        run_to(NEVER);
        CHECK_EQUAL(file_of(1)->tally.durable, MIB);
        CHECK_EQUAL(file_of(0)->tally.durable, finish == FINISH_SYNC ? 8 * MIB : 0);
    }
}

TEST(a_ratio_and_its_bytes_zero_each_other) {
    small_write(0);
    set_at(1, SETTING_VM_DIRTY_BYTES, 0, 16 * MIB);
    set_at(2, SETTING_VM_DIRTY_RATIO, 0, 0); // No change, so no effect.
    set_at(3, SETTING_VM_DIRTY_RATIO, 0, 5);
    set_at(4, SETTING_VM_DIRTY_BACKGROUND_BYTES, 0, MIB);
    set_at(5, SETTING_VM_DIRTY_BACKGROUND_RATIO, 0,
           0); // No change, but this one always has effect.
    start();
    const sysctl_settings_t *vm = &settings->sysctl;
    run_to(2);
    CHECK(vm->dirty_ratio == 0 && vm->dirty_bytes == 16 * MIB &&
          global_wb_domain.dirty_limit == 4096);
    run_to(4);
    CHECK(vm->dirty_bytes == 0 && vm->dirty_background_ratio == 0 &&
          vm->dirty_background_bytes == MIB);
    run_to(5);
    CHECK_EQUAL(vm->dirty_background_bytes, 0);
}

static int64_t peak_with_max_ratio_1(bool strictlimit) {
    begin(1, 1);
    set(SETTING_DEVICE_MAX_RATIO, 10000);
    set(SETTING_DEVICE_STRICTLIMIT, strictlimit);
    start();
    run_to(NEVER);
    return cache->peak_level;
}

TEST(max_ratio_bites_below_free_run_only_with_strictlimit) {
    int64_t limit = 4 * GIB / 5;
    CHECK_BETWEEN(peak_with_max_ratio_1(false), limit * 3 / 4, limit);
    CHECK_BETWEEN(peak_with_max_ratio_1(true), 1, limit / 100 + MIB);
}

TEST(tasks_that_exit_before_the_gate_are_paid_for_by_later_ones) {
    begin(1, 1);
    set(SETTING_MACHINE_CPUS, 1);
    set(SETTING_TASK_SIZE, 10 * PAGE_SIZE);
    set(SETTING_TASK_COUNT, 2);
    set(SETTING_TASK_STAGGER, SECONDS);
    start();
    run_until(TRACE_TASK_EXIT);
    CHECK_EQUAL(dom->cpus->dirty_throttle_leaks, 10);
    run_until(TRACE_TASK_EXIT);
    CHECK_EQUAL(((task_struct_t *)worker_of(0, 1)->process.kernel_data)->nr_dirtied, 20);
}

static int64_t peak_of_writers(kernel_choice_t choice, int64_t cpus, int64_t memory,
                               int64_t limit) {
    begin(1, 1);
    set(SETTING_RUN_KERNEL, choice);
    set(SETTING_RUN_DURATION, SECONDS);
    set(SETTING_MACHINE_CPUS, cpus);
    set(SETTING_MACHINE_DIRTYABLE, memory);
    set(SETTING_VM_DIRTY_BYTES, limit);
    set(SETTING_TASK_COUNT, cpus);
    set(SETTING_TASK_BLOCK, MIB);
    start();
    int64_t peak = 0;
    while (!engine_advance(NEVER, 1))
        peak = max(peak, tally_level(&cache->tally));
    return peak;
}

// ratelimit_pages follows the size of memory in these two, and the limit from 3.2 on.
TEST(before_3_2_each_cpu_dirties_4_mib_between_looks_however_low_the_limit) {
    for (int64_t cpus = 1; cpus <= 4; cpus *= 2) {
        int64_t unseen = cpus * 4 * MIB;
        CHECK_BETWEEN(peak_of_writers(KERNEL_LINUX_3_0, cpus, GIB, MIB), unseen, unseen + MIB);
        CHECK_BETWEEN(peak_of_writers(KERNEL_LINUX_3_1, cpus, GIB, MIB), unseen, unseen + MIB);
        CHECK_BETWEEN(peak_of_writers(KERNEL_LINUX_3_2, cpus, GIB, MIB), MIB / 2, MIB * 3 / 2);
    }
}

TEST(writers_side_by_side_fill_memory_and_no_more) {
    const kernel_choice_t choices[] = {KERNEL_LINUX_3_0, KERNEL_LINUX_3_1, KERNEL_LINUX_3_2,
                                       KERNEL_LINUX_6_1, KERNEL_LINUX_6_12};
    for (size_t at = 0; at < sizeof choices / sizeof *choices; at++)
        CHECK_EQUAL(peak_of_writers(choices[at], 4, 128 * MIB, GIB), 128 * MIB);
}

// Memory cgroups, reclaim, and the read before a partial write, under Linux 6.12.
#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/operations.h"
#include "kernels/linux/thresholds.h"
#include "rig.h"

#define BOX 1

// A machine of 1 GiB whose first task writes flat out in a group, to a device of 20 MiB/s.
static void boxed_writer(int32_t nr_tasks, int64_t memory_max, int64_t stats_interval_ns) {
    begin(1, nr_tasks);
    set(SETTING_RUN_KERNEL, KERNEL_LINUX_6_12);
    set(SETTING_RUN_DURATION, 30 * SECONDS);
    set(SETTING_MACHINE_DIRTYABLE, GIB);
    set(SETTING_MACHINE_GROUP_STATS_INTERVAL, stats_interval_ns);
    set(SETTING_DEVICE_RATE, 20 * MIB);
    set(SETTING_GROUP_MEMORY_MAX, memory_max);
    set(SETTING_TASK_GROUP, BOX);
}

static int64_t mark_of(int32_t group, mark_t mark) {
    int64_t bytes[MARK_COUNT] = {0};
    linux_group_marks(group, bytes);
    return bytes[mark] / PAGE_SIZE;
}

// Returns false if the run ends first.
static bool run_until_waiting(int32_t task, rule_t rule) {
    while (engine_status() == STATUS_RUNNING && thread_of(task, 0)->wait.cause.rule != rule)
        engine_advance(NEVER, 1);
    return engine_status() == STATUS_RUNNING;
}

TEST(a_groups_thresholds_are_the_ratios_of_its_own_memory) {
    boxed_writer(1, 128 * MIB, 0);
    start();
    CHECK_EQUAL(mark_of(BOX, MARK_BACKGROUND), 32768 * 409 / 4096);
    CHECK_EQUAL(mark_of(BOX, MARK_LIMIT), 32768 * 819 / 4096);
    CHECK_EQUAL(mark_of(ROOT_GROUP, MARK_LIMIT), 262144 * 819 / 4096);

    // An amount becomes the share of the machine's memory that it is.
    boxed_writer(1, 128 * MIB, 0);
    set(SETTING_VM_DIRTY_BYTES, 64 * MIB);
    start();
    CHECK_EQUAL(mark_of(BOX, MARK_LIMIT), 32768 / 16);
}

TEST(a_group_with_no_limit_has_the_memory_that_others_have_not_dirtied) {
    boxed_writer(2, 0, 0);
    set_of(0, SETTING_TASK_START, 20 * SECONDS);
    set_of(1, SETTING_TASK_SIZE, 64 * MIB);
    start();
    run_to(SECONDS);
    CHECK_EQUAL(mark_of(BOX, MARK_BACKGROUND), (262144 - 16384) * 409 / 4096);
}

TEST(a_small_group_is_paused_and_its_neighbour_is_not) {
    boxed_writer(2, 128 * MIB, 0);
    set_of(1, SETTING_TASK_START, 10 * SECONDS);
    set_of(1, SETTING_TASK_SIZE, 64 * MIB);
    start();
    CHECK(run_until_waiting(0, RULE_OVER_GROUP_FREERUN));
    CHECK(tally_level(&cache->tally) / PAGE_SIZE < mark_of(ROOT_GROUP, MARK_BACKGROUND));
    run_to(NEVER);
    CHECK_BETWEEN(memcg_of(BOX)->peak_level, 19 * MIB, 27 * MIB);
    CHECK_EQUAL(thread_time_in(thread_of(1, 0), THREAD_PAUSED), 0);
    CHECK(inode_of(file_of(0))->wb != inode_of(file_of(1))->wb);
    CHECK(inode_of(file_of(0))->wb->written > 400 * MIB / PAGE_SIZE);
}

TEST(the_machines_thresholds_hold_a_group_too) {
    boxed_writer(2, 512 * MIB, 0);
    set_of(0, SETTING_TASK_START, 10 * SECONDS);
    start();
    CHECK(run_until_waiting(0, RULE_OVER_FREERUN));
    CHECK(tally_level(&memcg_of(BOX)->tally) / PAGE_SIZE < mark_of(BOX, MARK_BACKGROUND));
}

TEST(an_old_count_lets_a_writer_fill_its_group_and_then_it_waits_for_memory) {
    boxed_writer(1, 128 * MIB, 2 * SECONDS);
    start();
    CHECK(run_until_waiting(0, RULE_GROUP_FULL));
    CHECK(now_ns() < 2 * SECONDS && mem_cgroup_wb_stats(memcg_of(BOX)).dirty == 0);
    CHECK_EQUAL(tally_level(&memcg_of(BOX)->tally), 128 * MIB);
    while (engine_status() == STATUS_RUNNING) {
        engine_advance(NEVER, 1);
        CHECK_BETWEEN(mem_cgroup_charged(memcg_of(BOX)), 0, 128 * MIB);
    }
    CHECK(memcg_of(BOX)->reclaimed_bytes > 100 * MIB);
}

TEST(a_full_group_drops_only_its_own_clean_pages) {
    boxed_writer(2, 32 * MIB, 0);
    set_of(1, SETTING_TASK_TYPE, TASK_READ);
    set_of(1, SETTING_TASK_SIZE, 8 * MIB);
    start();
    run_to(NEVER);
    CHECK(memcg_of(BOX)->reclaimed_bytes > 300 * MIB);
    CHECK_EQUAL(file_of(1)->tally.clean, 8 * MIB);
}

TEST(lowering_the_limit_drops_clean_pages_at_once) {
    boxed_writer(1, 0, 0);
    set(SETTING_TASK_SIZE, 64 * MIB);
    set(SETTING_TASK_FINISH, FINISH_FSYNC);
    set_at(10 * SECONDS, SETTING_GROUP_MEMORY_MAX, 0, 16 * MIB);
    start();
    run_to(9 * SECONDS);
    CHECK_EQUAL(memcg_of(BOX)->tally.clean, 64 * MIB);
    run_to(10 * SECONDS + 1);
    CHECK_BETWEEN(memcg_of(BOX)->tally.clean, 15 * MIB, 16 * MIB);
}

TEST(a_task_that_allocates_waits_until_unsaved_data_has_been_written) {
    boxed_writer(2, 0, 0);
    set_of(0, SETTING_TASK_GROUP, ROOT_GROUP);
    set_of(0, SETTING_TASK_SIZE, 96 * MIB);
    set_of(1, SETTING_TASK_TYPE, TASK_THINK);
    set_of(1, SETTING_TASK_COMPUTE, MS);
    set_of(1, SETTING_TASK_START, SECONDS);
    set_of(1, SETTING_TASK_MEMORY, GIB - 16 * MIB);
    start();
    CHECK(run_until_waiting(1, RULE_DIRECT_RECLAIM));
    int64_t since_ns = now_ns();
    while (memcg_of(ROOT_GROUP)->heap_bytes < GIB - 16 * MIB && engine_status() == STATUS_RUNNING)
        engine_advance(NEVER, 1);
    // 80 MiB have to go, at 20 MiB/s.
    CHECK_BETWEEN(now_ns() - since_ns, 3500 * MS, 4500 * MS);
}

static int64_t partial_reads(int64_t kernel, int64_t block_bytes, bool prewritten) {
    begin(1, 1);
    set(SETTING_RUN_KERNEL, kernel);
    set(SETTING_TASK_BLOCK, block_bytes);
    set(SETTING_TASK_SIZE, 64 * KIB);
    set(SETTING_TASK_FILE_SIZE, 64 * KIB);
    set(SETTING_TASK_PREWRITTEN, prewritten);
    start();
    run_to(SECONDS);
    return dom->partial_page_reads;
}

TEST(a_write_reads_only_the_pages_that_exist_and_that_it_changes_in_part) {
    CHECK_EQUAL(partial_reads(KERNEL_LINUX_6_12, 512, true), 16);
    CHECK(thread_time_in(thread_of(0, 0), THREAD_WAITING_IO) > 0);
    CHECK_EQUAL(partial_reads(KERNEL_LINUX_6_12, 6 * KIB, true), 5);
    CHECK_EQUAL(partial_reads(KERNEL_LINUX_6_12, 4 * KIB, true), 0);
    CHECK_EQUAL(partial_reads(KERNEL_LINUX_6_12, 512, false), 0);
    CHECK_EQUAL(partial_reads(KERNEL_LINUX_6_1, 512, true), 0);
}

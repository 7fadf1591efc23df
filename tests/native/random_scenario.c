// Scenarios lean toward trouble: little memory, short queues, tiny limits and odd block sizes.
#include "random_scenario.h"

#include "random_policy.h"
#include "rig.h"

static random_t dice;

static int64_t between(int64_t least, int64_t most) {
    return least + random_below(&dice, most - least + 1);
}

// As likely to be small as large.
static int64_t spread(int64_t least, int64_t most) {
    int64_t scale = INT64_C(1) << between(ilog2(least), ilog2(most));
    return clamp(between(scale, 2 * scale), least, most);
}

static int64_t sometimes(int64_t value) {
    return between(0, 2) == 0 ? value : 0;
}

static void random_sysctl(int64_t at_ns) {
    setting_t setting =
        (setting_t)between(SETTING_VM_DIRTY_RATIO, SETTING_VM_DIRTY_WRITEBACK_CENTISECS);
    bool in_bytes =
        setting == SETTING_VM_DIRTY_BYTES || setting == SETTING_VM_DIRTY_BACKGROUND_BYTES;
    set_at(at_ns, setting, 0, in_bytes ? spread(8192, GIB) : between(0, 100));
}

static void random_flash(int32_t id) {
    set_of(id, SETTING_DEVICE_MODE, sometimes(MODE_DIRECT));
    set_of(id, SETTING_DEVICE_CLEANING, between(0, CLEANING_CHOICE_COUNT - 1));
    set_of(id, SETTING_DEVICE_HISTORY, between(0, HISTORY_CHOICE_COUNT - 1));
    set_of(id, SETTING_DEVICE_FULL, 100 - sometimes(between(0, 100)));
    set_of(id, SETTING_DEVICE_SPARE, between(5, 50));
    set_of(id, SETTING_DEVICE_PAGES_PER_BLOCK, spread(1, 256));
    // These have dice of their own, so that the rest of a seed's scenario does not depend on them.
    random_t shared = dice;
    dice.state = scramble(dice.state);
    set_of(id, SETTING_DEVICE_DIES, 1 + sometimes(between(1, 7)));
    set_of(id, SETTING_DEVICE_ERASE_WHEN_IDLE, sometimes(spread(US, 100 * MS)));
    set_of(id, SETTING_DEVICE_FREE_BLOCKS, between(0, FREE_BLOCKS_CHOICE_COUNT - 1));
    dice = shared;
}

static void random_script(int32_t id) {
    for (int64_t steps = between(1, 40); steps > 0; steps--) {
        call_t call = between(0, 1) ? CALL_WRITE : (call_t)between(0, CALL_COUNT - 1);
        bool ranged = call == CALL_WRITE || call == CALL_READ || call == CALL_TRIM;
        int64_t amount = call == CALL_NONE ? spread(US, SECONDS) : ranged * spread(1, 256 * KIB);
        CHECK_EQUAL(engine_order(NONE, ACTION_STEP, call, id, amount), REFUSAL_NONE);
        int32_t file = (int32_t)between(0, 3);
        CHECK_EQUAL(engine_order(NONE, ACTION_STEP_PLACE, file, id, spread(1, 256 * KIB) - 1),
                    REFUSAL_NONE);
        // Where files have names, it is made under its own, and is mostly given another's.
        CHECK_EQUAL(engine_order(NONE, ACTION_STEP_NAME, file, id, 0), REFUSAL_NONE);
        CHECK_EQUAL(
            engine_order(NONE, ACTION_STEP_NAME, (int32_t)between(0, 4), id, sometimes(file)),
            REFUSAL_NONE);
        if (between(0, 15) == 0)
            CHECK_EQUAL(engine_order(NONE, ACTION_STEP_GIVEN, 0, id, 0), REFUSAL_NONE);
    }
}

static void random_file_system(void) {
    set(SETTING_FS_TYPE, sometimes(FS_EXT4));
    set(SETTING_FS_JOURNAL, sometimes(JOURNAL_ORDERED));
    set(SETTING_FS_COMMIT_INTERVAL, spread(10 * MS, 5 * SECONDS));
    set(SETTING_FS_DATA, between(0, DATA_CHOICE_COUNT - 1));
    set(SETTING_FS_DELALLOC, 1 - sometimes(1));
    set(SETTING_FS_AUTO_DA_ALLOC, 1 - sometimes(1));
    set(SETTING_FS_BARRIER, 1 - sometimes(1));
    set(SETTING_FS_BUSY, between(0, BUSY_CHOICE_COUNT - 1));
    set(SETTING_FS_TIMER_SLACK, sometimes(spread(MS, SECONDS)));
    set(SETTING_FS_JOURNAL_SIZE, sometimes(spread(MIB, 64 * MIB)));
    set(SETTING_FS_SUBMIT_TIME, sometimes(spread(US, MS)));
    set(SETTING_FS_BIO_SIZE, spread(MIB, 16 * MIB));
    set(SETTING_FS_LAST_USED, sometimes(spread(MS, 60 * SECONDS)));
}

static void random_device(int32_t id, const shape_t *shape) {
    int64_t type = shape ? shape->device : between(0, DEVICE_TYPE_CHOICE_COUNT - 1);
    set_of(id, SETTING_DEVICE_TYPE, type);
    set_of(id, SETTING_DEVICE_PARALLEL, type == DEVICE_FIXED ? between(1, 3) : 1);
    set_of(id, SETTING_DEVICE_SECTOR_SIZE, 16 * KIB << between(0, 5));
    set_of(id, SETTING_DEVICE_CACHE_SLOTS, spread(1, 16));
    set_of(id, SETTING_DEVICE_ERASE_TIME, spread(100 * US, 100 * MS));
    set_of(id, SETTING_DEVICE_PROGRAM_TIME, spread(100 * US, 100 * MS));
    set_of(id, SETTING_DEVICE_COMPLETION_TIME, sometimes(spread(1, 10 * US)));
    set_of(id, SETTING_DEVICE_RATE, spread(64 * KIB, GIB));
    set_of(id, SETTING_DEVICE_CAPACITY,
           spread(16 * MIB, type == DEVICE_SSD ? 64 * MIB : 4096 * GIB));
    set_of(id, SETTING_DEVICE_LATENCY, sometimes(spread(US, 10 * MS)));
    set_of(id, SETTING_DEVICE_ACCESS_TIME, sometimes(spread(10 * US, 10 * MS)));
    set_of(id, SETTING_DEVICE_STRIPES, type == DEVICE_NFS ? 1 : 1 + sometimes(between(1, 4)));
    set_of(id, SETTING_DEVICE_CACHE, sometimes(spread(PAGE_SIZE, 8 * MIB)));
    set_of(id, SETTING_DEVICE_CACHE_MODE, sometimes(between(0, CACHE_MODE_CHOICE_COUNT - 1)));
    set_of(id, SETTING_DEVICE_COMMAND_TIME, spread(US, MS));
    set_of(id, SETTING_DEVICE_FLUSH_TIME, spread(US, 10 * MS));
    set_of(id, SETTING_DEVICE_IOPS, sometimes(sometimes(spread(10, 10000))));
    set_of(id, SETTING_DEVICE_RATE_CAP, sometimes(spread(64 * KIB, GIB)));
    random_flash(id);
    set_of(id, SETTING_DEVICE_CHUNK, 64 * KIB << between(0, 3));
    set_of(id, SETTING_DEVICE_NETWORK_RATE, spread(64 * KIB, GIB));
    set_of(id, SETTING_DEVICE_COMMIT_SIZE, spread(PAGE_SIZE, 16 * MIB));
    set_of(id, SETTING_DEVICE_COMMIT_TIME, sometimes(spread(US, 100 * MS)));
    set_of(id, SETTING_DEVICE_QUEUE_SLOTS, spread(1, 64));
    set_of(id, SETTING_DEVICE_QUEUE_DEPTH, sometimes(spread(1, 32)));
    set_of(id, SETTING_DEVICE_ASYNC_DEPTH, sometimes(spread(1, 32)));
    set_of(id, SETTING_DEVICE_WBT_LATENCY, sometimes(spread(100 * US, SECONDS)));
    set_of(id, SETTING_DEVICE_WBT_DEPTH, sometimes(spread(1, 64)));
    set_of(id, SETTING_DEVICE_TRAVEL_TIME, sometimes(spread(US, MS)));
    set_of(id, SETTING_DEVICE_FLUSH_LATENCY,
           type == DEVICE_FIXED ? sometimes(spread(US, 10 * MS)) : 0);
    set_of(id, SETTING_DEVICE_MAX_REQUEST, spread(1, 256) * PAGE_SIZE);
    set_of(id, SETTING_DEVICE_SCHEDULER, between(0, SCHEDULER_CHOICE_COUNT - 1));
    set_of(id, SETTING_DEVICE_READ_AHEAD, between(0, 64) * PAGE_SIZE);
    set_of(id, SETTING_DEVICE_MIN_RATIO, sometimes(between(0, 200000)));
    set_of(id, SETTING_DEVICE_MAX_RATIO, 1000000 - sometimes(between(0, 800000)));
    set_of(id, SETTING_DEVICE_STRICTLIMIT, sometimes(1));
    set_at(between(0, 10 * SECONDS), SETTING_DEVICE_RATE, id, spread(64 * KIB, GIB));
    set_at(between(0, 10 * SECONDS), SETTING_DEVICE_MAX_RATIO, id, between(0, 1000000));
}

static void random_task(int32_t id, int32_t nr_devices, const shape_t *shape) {
    int64_t type = shape           ? shape->task
                   : between(0, 1) ? TASK_WRITE
                                   : between(0, TASK_TYPE_CHOICE_COUNT - 1);
    set_of(id, SETTING_TASK_TYPE, type);
    set_of(id, SETTING_TASK_COUNT, spread(1, 6));
    set_of(id, SETTING_TASK_DEVICE, shape ? 0 : between(0, nr_devices - 1));
    set_of(id, SETTING_TASK_SOURCE, between(0, nr_devices - 1));
    set_of(id, SETTING_TASK_SIZE, between(0, 1) * spread(1, 32 * MIB));
    set_of(id, SETTING_TASK_BLOCK,
           between(0, 1) ? spread(1, 512) * PAGE_SIZE : spread(100, 2 * MIB));
    set_of(id, SETTING_TASK_BUFFER, spread(100, 2 * MIB));
    set_of(id, SETTING_TASK_WRITE_SIZE, spread(100, 64 * KIB));
    set_of(id, SETTING_TASK_STRIDE, spread(100, 64 * KIB));
    set_of(id, SETTING_TASK_POSITIONS, spread(1, 100));
    set_of(id, SETTING_TASK_STEPS, spread(1, 1000));
    set_of(id, SETTING_TASK_SAME_CONTENTS, sometimes(1));
    set_of(id, SETTING_TASK_PACE, sometimes(spread(KIB, 64 * MIB)));
    set_of(id, SETTING_TASK_PATTERN, sometimes(between(PATTERN_RANDOM, PATTERN_SHUFFLED)));
    set_of(id, SETTING_TASK_INVALIDATE, sometimes(1));
    set_of(id, SETTING_TASK_PREWRITTEN, sometimes(between(0, 1)));
    set_of(id, SETTING_TASK_READ_SHARE, sometimes(between(0, 99)));
    set_of(id, SETTING_TASK_FSYNC_ON_CLOSE, sometimes(between(0, 1)));
    set_of(id, SETTING_TASK_UNLINK, sometimes(between(0, 1)));
    set_of(id, SETTING_TASK_IO_DEPTH, 1 + between(0, 1) * spread(1, 32));
    set_of(id, SETTING_TASK_FILE_SIZE, sometimes(spread(1, 16 * MIB)));
    set_of(id, SETTING_TASK_SHARED_FILE, sometimes(1));
    if (type == TASK_SCRIPT)
        random_script(id);
    set_of(id, SETTING_TASK_O_SYNC, between(0, 5) == 0);
    set_of(id, SETTING_TASK_O_DIRECT, between(0, 4) == 0);
    set_of(id, SETTING_TASK_SYNC_CALL, sometimes(SYNC_CALL_FDATASYNC));
    set_of(id, SETTING_TASK_IO_PRIORITY, sometimes(IO_PRIORITY_IDLE));
    set_of(id, SETTING_TASK_PHASE, between(0, 9) == 0);
    set_of(id, SETTING_TASK_RUN_FOR, sometimes(sometimes(spread(MS, 10 * SECONDS))));
    set_of(id, SETTING_TASK_FILES, 1 + sometimes(between(0, 20)));
    set_of(id, SETTING_TASK_FEED, sometimes(spread(16 * KIB, 64 * MIB)));
    set_of(id, SETTING_TASK_FEED_BUFFER, spread(KIB, MIB));
    if (between(0, 7) == 0)
        set_at(spread(MS, 10 * SECONDS), SETTING_TASK_SIGNAL, id, SIGNAL_KILL);
    set_of(id, SETTING_TASK_FSYNC_EVERY, sometimes(spread(1, 64)));
    set_of(id, SETTING_TASK_DELETE_EVERY, sometimes(spread(1, 64)));
    set_of(id, SETTING_TASK_RAW, between(0, 1));
    set_of(id, SETTING_TASK_PLANTED, sometimes(1));
    set_of(id, SETTING_TASK_LEAD_PERMILLE, between(0, 1000));
    set_of(id, SETTING_TASK_LAG, sometimes(spread(512, MIB)));
    set_of(id, SETTING_TASK_FINISH, between(0, FINISH_CHOICE_COUNT - 1));
    set_of(id, SETTING_TASK_COMPUTE,
           type == TASK_THINK ? spread(MS, SECONDS) : sometimes(spread(US, 10 * MS)));
    set_of(id, SETTING_TASK_THINK, sometimes(spread(US, SECONDS)));
    set_of(id, SETTING_TASK_START, sometimes(between(0, SECONDS)));
    set_of(id, SETTING_TASK_STAGGER, sometimes(spread(US, SECONDS)));
    set_of(id, SETTING_TASK_PRIORITY, sometimes(between(0, PRIORITY_CHOICE_COUNT - 1)));
}

static void random_buffer_cache(void) {
    int64_t block_bytes = 512 << between(0, 7);
    int64_t low = spread(1, 200) - 1;
    set(SETTING_RUN_FIX, sometimes(between(0, FIX_CHOICE_COUNT - 1)));
    set(SETTING_FS_BLOCK_SIZE, block_bytes);
    set(SETTING_FS_IOSIZE_MAX, between(block_bytes / 512, 256) * 512);
    set(SETTING_FS_MOUNT, sometimes(between(0, MOUNT_CHOICE_COUNT - 1)));
    set(SETTING_FS_FRAGMENTATION, sometimes(spread(1, 1000)));
    set(SETTING_FS_SYNC_INTERVAL, between(0, 3) * SECONDS);
    set(SETTING_FS_SYNC_START, between(0, 3) * SECONDS);
    set(SETTING_VFS_LODIRTYBUFFERS, low);
    set(SETTING_VFS_HIDIRTYBUFFERS, low + spread(1, 200));
    set(SETTING_VFS_DIRTYBUFTHRESH, spread(1, 400) - 1);
    set(SETTING_VFS_WRITE_BEHIND, 1 - sometimes(1));
    set(SETTING_MACHINE_FULL_PREEMPTION, sometimes(1));
    set(SETTING_MACHINE_BDLOCK_REMEDY, sometimes(1));
    set(SETTING_MACHINE_SCAN_TIME, spread(1, 100 * US) - 1);
    set(SETTING_MACHINE_SUBMIT_TIME, spread(1, 100 * US) - 1);
    set(SETTING_MACHINE_SWITCH_TIME, sometimes(spread(1, 100 * US)));
    set(SETTING_MACHINE_CPU_SPEED, spread(10, 1000));
    set_at(between(0, SECONDS),
           (setting_t)between(SETTING_VFS_HIDIRTYBUFFERS, SETTING_VFS_DIRTYBUFTHRESH), 0,
           spread(1, 400));
}

static void random_dirty_list(void) {
    set(SETTING_RUN_SWEEP_FIX, sometimes(between(0, SWEEP_FIX_CHOICE_COUNT - 1)));
    set(SETTING_RUN_NRSYNC, spread(1, 256));
    set(SETTING_RUN_EARLY_FLUSH, between(0, EARLY_FLUSH_CHOICE_COUNT - 1));
    set(SETTING_RUN_ESTIMATOR, between(0, ESTIMATOR_CHOICE_COUNT - 1));
    set(SETTING_RUN_BANDWIDTH_SECTORS, spread(1, 10000) - 1);
    set(SETTING_RUN_PAGE_LAUNDER, between(0, 1));
    set(SETTING_FS_BUFFER_SIZE, 512 << between(0, 3));
    set(SETTING_MACHINE_MEMORY_PRESSURE, sometimes(between(0, 95)));
    set(SETTING_VM_BDFLUSH_NFRACT, between(0, 100));
    set(SETTING_VM_BDFLUSH_NFRACT_SYNC, between(0, 100));
    set(SETTING_VM_BDFLUSH_NDIRTY, spread(10, 1000));
    set(SETTING_VM_BDFLUSH_INTERVAL, between(0, 3) * SECONDS);
    set(SETTING_VM_BDFLUSH_AGE_BUFFER, between(1, 3) * SECONDS);
    set_at(between(0, SECONDS), SETTING_VM_BDFLUSH_INTERVAL, 0, between(0, 2) * SECONDS);
    set_at(between(0, SECONDS), SETTING_VM_BDFLUSH_NFRACT, 0, between(0, 100));
}

// These come last and from a stream of their own, so that each seed keeps the rest of its scenario.
static void random_groups(int64_t seed, int32_t nr_tasks) {
    random_t others = dice;
    dice = random_stream(seed, 1);
    int32_t nr_groups = (int32_t)between(0, 3);
    for (int32_t index = 0; index < nr_groups; index++) {
        set_of(index, SETTING_GROUP_MEMORY_MAX, between(0, 3) ? spread(256 * KIB, 64 * MIB) : 0);
        set_of(index, SETTING_GROUP_IO_MAX_WRITE, sometimes(spread(64 * KIB, GIB)));
        set_of(index, SETTING_GROUP_IO_MAX_WRITE_IOPS, sometimes(spread(10, 10000)));
        set_at(between(0, 10 * SECONDS), SETTING_GROUP_MEMORY_MAX, index,
               sometimes(spread(256 * KIB, 64 * MIB)));
        set_at(between(0, 10 * SECONDS), SETTING_GROUP_IO_MAX_WRITE, index,
               sometimes(spread(64 * KIB, GIB)));
    }
    for (int32_t id = 0; id < nr_tasks; id++) {
        set_of(id, SETTING_TASK_GROUP, between(0, nr_groups));
        set_of(id, SETTING_TASK_MEMORY, sometimes(spread(PAGE_SIZE, 64 * MIB)));
    }
    set(SETTING_MACHINE_GROUP_STATS_INTERVAL, between(0, 2) ? spread(100 * MS, 2 * SECONDS) : 0);
    dice = others;
}

// What the historical posts need besides.
static void random_period_detail(int32_t nr_devices, int32_t nr_tasks) {
    set(SETTING_MACHINE_IO_REQUEST_LOCK, between(0, 1));
    set(SETTING_MACHINE_REQUEST_LOCK_STREAK, spread(1, 8));
    set(SETTING_MACHINE_SUBMIT_BH_WAIT, spread(1, 10 * US));
    set(SETTING_MACHINE_MAKE_REQUEST_TIME, spread(1, 100 * US) - 1);
    set(SETTING_MACHINE_SCSI_COMMAND_TIME, spread(1, MS) - 1);
    set(SETTING_MACHINE_BOUNCE_TIME, sometimes(spread(1, 10 * US)));
    for (int32_t id = 0; id < nr_devices; id++)
        set_of(id, SETTING_DEVICE_EVICTION, between(0, EVICTION_CHOICE_COUNT - 1));
    for (int32_t id = 0; id < nr_tasks; id++) {
        set_of(id, SETTING_TASK_LAGGARDS, sometimes(spread(1, 8)));
        set_of(id, SETTING_TASK_SMALLEST_FILE, 512 << between(0, 8));
        set_of(id, SETTING_TASK_LARGEST_FILE, 512 << between(0, 8));
        set_of(id, SETTING_TASK_SMALLEST_RECORD, 512 << between(0, 8));
        set_of(id, SETTING_TASK_LARGEST_RECORD, 512 << between(0, 8));
    }
}

static void random_fine_detail(int32_t nr_devices, int32_t nr_tasks) {
    set(SETTING_MACHINE_RECLAIM_TIME, spread(10, 10 * US));
    set(SETTING_MACHINE_FLUSHER_WAKE, sometimes(spread(US, 10 * MS)));
    for (int32_t id = 0; id < nr_devices; id++) {
        set_of(id, SETTING_DEVICE_TRIM, 1 - sometimes(1));
        set_of(id, SETTING_DEVICE_WHOLE_REQUESTS, sometimes(sometimes(1)));
        set_of(id, SETTING_DEVICE_BLOCK_ERASE_TIME, spread(100 * US, 10 * MS));
    }
    for (int32_t id = 0; id < nr_tasks; id++) {
        set_of(id, SETTING_TASK_HOP, spread(1, 100));
        set_of(id, SETTING_TASK_THINK_EVERY, 1 + sometimes(spread(1, 64)));
    }
}

void order_random_scenario(int64_t seed, const shape_t *shape) {
    dice = random_stream(seed, NONE);
    int32_t nr_devices = (int32_t)between(1, 3);
    int32_t nr_tasks = (int32_t)between(1, 4);
    begin(nr_devices, nr_tasks);
    set(SETTING_RUN_KERNEL, shape ? shape->kernel : between(0, KERNEL_CHOICE_COUNT - 1));
    if (settings->run.kernel == KERNEL_POLICY)
        order_random_policy(seed, 0);
    random_buffer_cache();
    random_dirty_list();
    set(SETTING_RUN_SEED, seed);
    set(SETTING_RUN_DURATION, 20 * SECONDS);
    set(SETTING_RUN_EVENT_BUDGET, 4000);
    set(SETTING_MACHINE_DIRTYABLE, spread(256 * KIB, 256 * MIB));
    set(SETTING_MACHINE_CPUS, between(1, 4));
    set(SETTING_MACHINE_HZ, between(100, 1024));
    set(SETTING_MACHINE_SYSCALL_TIME, sometimes(spread(1, MS)));
    set(SETTING_MACHINE_WAKE_ORDER, between(0, 1));
    set(SETTING_MACHINE_LIST_LOCK_HOLD, spread(1, 10 * MS));
    set(SETTING_MACHINE_CACHE_OVERHEAD, sometimes(between(2, 50)));
    set(SETTING_MACHINE_IDLE_BEFORE, sometimes(10 * SECONDS));
    set(SETTING_MACHINE_INODE_WRITE_TIME, sometimes(spread(1, 100 * US)));
    random_file_system();
    set(SETTING_MACHINE_WARM_SHARES, between(0, 1));
    set(SETTING_RUN_WAIT_FOR_COMPLETIONS, sometimes(1));
    for (int writes = 0; writes < 3; writes++) {
        random_sysctl(NONE);
        random_sysctl(between(0, 10 * SECONDS));
    }
    for (int32_t id = 0; id < nr_devices; id++)
        random_device(id, id == 0 ? shape : NULL);
    for (int32_t id = 0; id < nr_tasks; id++)
        random_task(id, nr_devices, id == 0 ? shape : NULL);
    random_groups(seed, nr_tasks);
    random_period_detail(nr_devices, nr_tasks);
    random_fine_detail(nr_devices, nr_tasks);
}

void load_random_scenario(int64_t seed) {
    order_random_scenario(seed, NULL);
    start();
}

void load_finite_random_scenario(int64_t seed, const shape_t *shape) {
    order_random_scenario(seed, shape);
    set(SETTING_RUN_DURATION, 86400 * SECONDS);
    set(SETTING_RUN_UNTIL, UNTIL_DONE);
    set(SETTING_RUN_EVENT_BUDGET, 200000);
    set(SETTING_MACHINE_INTERRUPT_INTERVAL, 0);
    set(SETTING_FS_SYNC_INTERVAL, 0);
    for (int32_t id = 0; id < settings->nr_tasks; id++) {
        set_of(id, SETTING_TASK_SIZE, spread(1, MIB));
        set_of(id, SETTING_TASK_THINK, 0);
        set_of(id, SETTING_TASK_STEPS, spread(1, 100));
        if (settings->tasks[id].type == TASK_THINK)
            set_of(id, SETTING_TASK_RUN_FOR, spread(MS, SECONDS));
    }
    start();
}

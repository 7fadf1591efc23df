// Scenarios lean toward trouble: little memory, short queues, tiny limits and odd block sizes.
#include "random_scenario.h"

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

static void random_device(int32_t id) {
    bool disk = between(0, 1);
    set_of(id, SETTING_DEVICE_TYPE, disk ? DEVICE_DISK : DEVICE_FIXED);
    set_of(id, SETTING_DEVICE_PARALLEL, disk ? 1 : between(1, 3));
    set_of(id, SETTING_DEVICE_RATE, spread(64 * KIB, GIB));
    set_of(id, SETTING_DEVICE_CAPACITY, spread(16 * MIB, 4096 * GIB));
    set_of(id, SETTING_DEVICE_LATENCY, sometimes(spread(US, 10 * MS)));
    set_of(id, SETTING_DEVICE_QUEUE_SLOTS, spread(1, 64));
    set_of(id, SETTING_DEVICE_MAX_REQUEST, spread(1, 256) * PAGE_SIZE);
    set_of(id, SETTING_DEVICE_SCHEDULER, between(0, SCHEDULER_CHOICE_COUNT - 1));
    set_of(id, SETTING_DEVICE_READ_AHEAD, between(0, 64) * PAGE_SIZE);
    set_of(id, SETTING_DEVICE_MIN_RATIO, sometimes(between(0, 20)));
    set_of(id, SETTING_DEVICE_MAX_RATIO, 100 - sometimes(between(0, 80)));
    set_of(id, SETTING_DEVICE_STRICTLIMIT, sometimes(1));
    set_at(between(0, 10 * SECONDS), SETTING_DEVICE_RATE, id, spread(64 * KIB, GIB));
    set_at(between(0, 10 * SECONDS), SETTING_DEVICE_MAX_RATIO, id, between(0, 100));
}

static void random_task(int32_t id, int32_t nr_devices) {
    int64_t type = between(0, 1) ? TASK_WRITE : between(0, TASK_TYPE_CHOICE_COUNT - 1);
    set_of(id, SETTING_TASK_TYPE, type);
    set_of(id, SETTING_TASK_COUNT, spread(1, 6));
    set_of(id, SETTING_TASK_DEVICE, between(0, nr_devices - 1));
    set_of(id, SETTING_TASK_SOURCE, between(0, nr_devices - 1));
    set_of(id, SETTING_TASK_SIZE, between(0, 1) * spread(1, 32 * MIB));
    set_of(id, SETTING_TASK_BLOCK,
           between(0, 1) ? spread(1, 512) * PAGE_SIZE : spread(100, 2 * MIB));
    set_of(id, SETTING_TASK_PACE, sometimes(spread(KIB, 64 * MIB)));
    set_of(id, SETTING_TASK_PATTERN, sometimes(PATTERN_RANDOM));
    set_of(id, SETTING_TASK_FILE_SIZE, sometimes(spread(1, 16 * MIB)));
    set_of(id, SETTING_TASK_SHARED_FILE, sometimes(1));
    set_of(id, SETTING_TASK_FSYNC_EVERY, sometimes(spread(1, 64)));
    set_of(id, SETTING_TASK_FINISH, between(0, FINISH_CHOICE_COUNT - 1));
    set_of(id, SETTING_TASK_COMPUTE,
           type == TASK_THINK ? spread(MS, SECONDS) : sometimes(spread(US, 10 * MS)));
    set_of(id, SETTING_TASK_THINK, sometimes(spread(US, SECONDS)));
    set_of(id, SETTING_TASK_START, sometimes(between(0, SECONDS)));
    set_of(id, SETTING_TASK_STAGGER, sometimes(spread(US, SECONDS)));
    set_of(id, SETTING_TASK_PRIORITY, sometimes(between(0, PRIORITY_CHOICE_COUNT - 1)));
}

void load_random_scenario(int64_t seed) {
    dice = random_stream(seed, NONE);
    int32_t nr_devices = (int32_t)between(1, 3);
    int32_t nr_tasks = (int32_t)between(1, 4);
    begin(nr_devices, nr_tasks);
    set(SETTING_RUN_KERNEL, between(0, 1) ? KERNEL_LINUX_6_1 : between(0, KERNEL_CHOICE_COUNT - 1));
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
    for (int writes = 0; writes < 3; writes++) {
        random_sysctl(NONE);
        random_sysctl(between(0, 10 * SECONDS));
    }
    for (int32_t id = 0; id < nr_devices; id++)
        random_device(id);
    for (int32_t id = 0; id < nr_tasks; id++)
        random_task(id, nr_devices);
    start();
}

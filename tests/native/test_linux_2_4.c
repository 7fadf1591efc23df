// The dirty list of Linux 2.4, held against a list that is really walked; and its request queue.
#include "kernels/linux-2.4/dirty_list.h"
#include "rig.h"

#define DEVICES 3
#define BUFFERS_MAX 4096

typedef struct {
    int32_t device;
    int64_t block, name;
    bool locked;
} buffer_t;

// One entry for each buffer, and a cursor that moves one step at a time.
static struct {
    buffer_t buffers[BUFFERS_MAX];
    int64_t length, named;
} plain;

typedef struct {
    int64_t steps, count;
    buffer_t taken[BUFFERS_MAX];
} outcome_t;

static int64_t place_of(int64_t name) {
    for (int64_t at = 0; at < plain.length; at++)
        if (plain.buffers[at].name == name)
            return at;
    return 0;
}

// With `own_list`, other devices' buffers are not there to be stepped over.
static void really_walk(int32_t device, int64_t most, bool own_list, int64_t *resume_name,
                        outcome_t *outcome) {
    static bool gone[BUFFERS_MAX];
    int64_t start = place_of(*resume_name);
    int64_t listed = 0;
    for (int64_t at = 0; at < plain.length; at++) {
        gone[at] = false;
        listed += !own_list || device == NODEV || plain.buffers[at].device == device;
    }
    outcome->steps = outcome->count = 0;
    *resume_name = NONE;
    for (int64_t at = start; outcome->steps < 2 * listed && outcome->count < most;
         at = (at + 1) % plain.length) {
        const buffer_t *buffer = &plain.buffers[at];
        bool wanted = device == NODEV || buffer->device == device;
        outcome->steps += wanted || !own_list;
        if (!wanted || buffer->locked || gone[at])
            continue;
        gone[at] = true;
        outcome->taken[outcome->count++] = *buffer;
        int64_t next = at + 1;
        while (next < plain.length && gone[next]) // What was taken is off the list already.
            next++;
        *resume_name = next < plain.length ? plain.buffers[next].name : NONE;
    }
    int64_t kept = 0;
    for (int64_t at = 0; at < plain.length; at++)
        if (!gone[at])
            plain.buffers[kept++] = plain.buffers[at];
    plain.length = kept;
}

static void append_to_both(random_t *dice, int64_t next_block[DEVICES]) {
    int32_t device = (int32_t)random_below(dice, DEVICES);
    int64_t count = 1 + random_below(dice, 9);
    int64_t first = next_block[device] + random_below(dice, 2);
    bool locked = random_below(dice, 12) == 0;
    next_block[device] = first + count;
    if (locked)
        file_set_flags(file_of(device), first, count, EXTENT_WRITEBACK);
    dirty_list_append(file_of(device), first, count, locked);
    for (int64_t block = first; block < first + count; block++)
        plain.buffers[plain.length++] = (buffer_t){device, block, plain.named++, locked};
}

static void unlock_one(random_t *dice) {
    buffer_t *buffer = &plain.buffers[random_below(dice, plain.length)];
    file_clear_flags(file_of(buffer->device), buffer->block, 1, EXTENT_WRITEBACK);
    buffer->locked = false;
}

static void check_same_buffers(const list_t *taken, const outcome_t *expected) {
    int64_t at = 0;
    list_for_each (run, taken, run_t, on_list) {
        for (int64_t block = run->first; block < run->first + run->count; block++, at++)
            CHECK(at < expected->count && expected->taken[at].device == device_of(run->file) &&
                  expected->taken[at].block == block);
    }
    CHECK_EQUAL(at, expected->count);
}

static void boot_with(sweep_fix_choice_t fix) {
    begin(DEVICES, DEVICES);
    set(SETTING_RUN_KERNEL, KERNEL_LINUX_2_4_8);
    set(SETTING_RUN_SWEEP_FIX, fix);
    for (int32_t id = 0; id < DEVICES; id++)
        set_of(id, SETTING_TASK_DEVICE, id);
    start();
    plain.length = 0;
}

TEST(a_computed_walk_is_as_long_as_a_real_one) {
    static outcome_t expected;
    int64_t full = 0;
    int64_t cut_short = 0;
    int64_t resumed = 0;
    int64_t wrapped = 0;
    for (test_seed = 1; test_seed <= 900; test_seed++) {
        random_t dice = random_stream(test_seed, 0);
        sweep_fix_choice_t fix = (sweep_fix_choice_t)(test_seed % 3);
        int64_t next_block[DEVICES] = {0};
        bookmark_t bookmarks[DEVICES + 1] = {{0}};
        int64_t names[DEVICES + 1] = {NONE, NONE, NONE, NONE};
        boot_with(fix);
        for (int round = 0; round < 300; round++) {
            for (int64_t runs = random_below(&dice, 6); runs > 0 && plain.length < BUFFERS_MAX - 10;
                 runs--)
                append_to_both(&dice, next_block);
            for (int tries = 0; tries < 3 && plain.length > 0; tries++)
                unlock_one(&dice);
            int32_t device = (int32_t)random_below(&dice, DEVICES + 1) - 1;
            int64_t most = 1 + random_below(&dice, 20);
            bool resumes = fix == SWEEP_FIX_RESUME_SCAN;
            list_t taken = {0};
            walk_t walk =
                dirty_list_take(device, most, resumes ? &bookmarks[device + 1] : NULL, &taken);
            names[device + 1] = resumes ? names[device + 1] : NONE;
            really_walk(device, most, fix == SWEEP_FIX_PER_DEVICE_LISTS, &names[device + 1],
                        &expected);
            CHECK_EQUAL(walk.steps, expected.steps);
            CHECK_EQUAL(lru->all.dirty, plain.length);
            check_same_buffers(&taken, &expected);
            full += walk.taken == most && walk.steps > most;
            cut_short += walk.taken < most;
            resumed += walk.start > 0;
            wrapped += walk.taken == most && walk.start + walk.steps > walk.listed;
        }
    }
    CHECK_BETWEEN(full, 1000, NEVER);
    CHECK_BETWEEN(cut_short, 1000, NEVER);
    CHECK_BETWEEN(resumed, 1000, NEVER);
    CHECK_BETWEEN(wrapped, 100, NEVER);
}

static void old_kernel_writes(kernel_choice_t choice, int64_t bytes) {
    begin(1, 1);
    set(SETTING_RUN_KERNEL, choice);
    set(SETTING_TASK_SIZE, bytes);
}

TEST(a_plugged_queue_waits_until_it_is_full_and_its_slots_come_back_in_batches) {
    old_kernel_writes(KERNEL_LINUX_2_4_8, 64 * MIB);
    set(SETTING_FS_BUFFER_SIZE, KIB);
    set(SETTING_DEVICE_QUEUE_SLOTS, 64);
    set(SETTING_TASK_FINISH, FINISH_SYNC);
    start();
    CHECK_EQUAL(run_until(TRACE_REQUEST_START).b, 127 * KIB);
    CHECK_EQUAL(queues->held[OP_WRITE], 64);
    run_until(TRACE_IO_SUBMIT);
    CHECK_EQUAL(queues->device.counters.total.values[DEVICE_COMMANDS + OP_WRITE], 16);
}

TEST(old_buffers_wait_for_the_first_round_of_kupdate_after_their_age) {
    for (kernel_choice_t choice = KERNEL_LINUX_2_4_8; choice <= KERNEL_LINUX_2_4_5; choice++) {
        old_kernel_writes(choice, MIB);
        set(SETTING_TASK_START, SECONDS);
        start();
        trace_record_t submit = run_until(TRACE_IO_SUBMIT);
        CHECK_BETWEEN(submit.at_ns, 35 * SECONDS, 35 * SECONDS + MS);
        CHECK_EQUAL(submit.c, RULE_EXPIRED);
        run_to(36 * SECONDS);
        CHECK_EQUAL(cache->tally.at_risk, 0);
    }
}

#define BUFFERS_EACH INT64_C(4096)

static const report_lock_t *request_lock_at(function_t site) {
    return &locks->stats[LOCK_IO_REQUEST_LOCK][site];
}

static int64_t spins_among_submitters(int64_t copies, int64_t streak) {
    old_kernel_writes(KERNEL_LINUX_2_4_8, BUFFERS_EACH * KIB);
    set(SETTING_MACHINE_IO_REQUEST_LOCK, true);
    set(SETTING_MACHINE_REQUEST_LOCK_STREAK, streak);
    set(SETTING_MACHINE_SCSI_COMMAND_TIME, 0);
    set(SETTING_FS_BUFFER_SIZE, KIB);
    set(SETTING_DEVICE_QUEUE_SLOTS, 1024);
    set(SETTING_TASK_COUNT, copies);
    set(SETTING_TASK_FINISH, FINISH_FSYNC);
    start();
    run_to(10 * SECONDS);
    CHECK_EQUAL(request_lock_at(FN_BLK_GET_QUEUE)->acquisitions, copies * BUFFERS_EACH);
    CHECK_EQUAL(request_lock_at(FN_MAKE_REQUEST)->hold_ns, copies * BUFFERS_EACH * 2300);
    CHECK_EQUAL(request_lock_at(FN_SCSI_DRIVER)->acquisitions,
                5 * queues->device.counters.total.values[DEVICE_COMMANDS + OP_WRITE]);
    return request_lock_at(FN_BLK_GET_QUEUE)->contended +
           request_lock_at(FN_MAKE_REQUEST)->contended;
}

TEST(io_request_lock_is_taken_twice_a_buffer_and_only_rivals_spin_for_it) {
    CHECK_EQUAL(spins_among_submitters(1, 1), 0);
    int64_t fair = spins_among_submitters(4, 1);
    CHECK_BETWEEN(fair, 4 * BUFFERS_EACH, 8 * BUFFERS_EACH);
    CHECK_BETWEEN(spins_among_submitters(4, 4), 1, fair / 3);
}

// Each seed stands for one combination of parts, on a machine that is otherwise random. The first
// seeds between them have every three choices that can occur together, and the rest have all the
// other combinations. A seed fails unless the engine had those parts and a task's data went
// through.
#include <stdio.h>

#include "fs/fs.h"
#include "invariants.h"
#include "mm/memcontrol.h"
#include "random_scenario.h"
#include "rig.h"
#include "watched_run.h"

#define COMBINATIONS_MAX 200000
#define CHOICES_MAX 16
#define EVENTS 3000
#define TRIES 100

typedef enum {
    KERNEL,
    FILE_SYSTEM,
    DEVICE,
    TASK,
    SCHEDULER,
    DIES,
    IDLE_ERASE,
    CAP,
    WBT,
    MEMORY_MAX,
    IO_MAX,
    AIO,
    AXES
} axis_t;

enum {
    FLAT,
    EXT3_LIKE,
    FIRST_EXT4 // It is followed by the other choices of `fs.data`.
};

static const int choices[AXES] = {[KERNEL] = KERNEL_CHOICE_COUNT,
                                  [FILE_SYSTEM] = FIRST_EXT4 + DATA_CHOICE_COUNT,
                                  [DEVICE] = DEVICE_TYPE_CHOICE_COUNT,
                                  [TASK] = TASK_TYPE_CHOICE_COUNT,
                                  [SCHEDULER] = SCHEDULER_CHOICE_COUNT,
                                  [DIES] = 2,
                                  [IDLE_ERASE] = 2,
                                  [CAP] = 2,
                                  [WBT] = 2,
                                  [MEMORY_MAX] = 2,
                                  [IO_MAX] = 2,
                                  [AIO] = 2};

typedef struct {
    uint8_t of[AXES];
} combination_t;

static combination_t combinations[COMBINATIONS_MAX];
static int64_t nr_combinations;

static bool has_writeback(int kernel_choice) {
    begin(1, 1);
    set(SETTING_RUN_KERNEL, kernel_choice);
    return kernel()->writeback != NULL;
}

// As the parts' `needs` and `shares` have it, in src/scenario/parts.
static bool can_occur(const uint8_t *of, bool writeback) {
    bool cgroups = of[KERNEL] == KERNEL_LINUX_6_12;
    bool recent = cgroups || of[KERNEL] == KERNEL_LINUX_6_1;
    bool local = of[DEVICE] != DEVICE_NFS;
    return (of[FILE_SYSTEM] == FLAT || (writeback && local)) &&
           (of[FILE_SYSTEM] < FIRST_EXT4 || recent) &&
           (!(of[DIES] || of[IDLE_ERASE]) || of[DEVICE] == DEVICE_SSD) &&
           (!of[WBT] || (recent && local)) && (!of[MEMORY_MAX] || cgroups) &&
           (!of[IO_MAX] || (cgroups && local)) &&
           (!of[AIO] || (writeback && (of[TASK] == TASK_WRITE || of[TASK] == TASK_READ)));
}

// Counts like an odometer, but for the kernel. False when it has gone all the way round.
static bool advance(combination_t *at) {
    for (axis_t axis = KERNEL + 1; axis < AXES; axis++) {
        if (++at->of[axis] < choices[axis])
            return true;
        at->of[axis] = 0;
    }
    return false;
}

static void swap(int64_t one, int64_t other) {
    combination_t kept = combinations[one];
    combinations[one] = combinations[other];
    combinations[other] = kept;
}

static void list_all_shuffled(void) {
    random_t dice = random_stream(1, 5);
    for (int choice = 0; choice < KERNEL_CHOICE_COUNT; choice++) {
        bool writeback = has_writeback(choice);
        combination_t at = {.of[KERNEL] = (uint8_t)choice};
        do {
            if (!can_occur(at.of, writeback))
                continue;
            CHECK(nr_combinations < COMBINATIONS_MAX);
            combinations[nr_combinations++] = at;
            swap(nr_combinations - 1, random_below(&dice, nr_combinations));
        } while (advance(&at));
    }
}

// How many of its triples no combination that was taken has had.
static int new_triples(const uint8_t *of, bool take) {
    static bool had[AXES][AXES][AXES][CHOICES_MAX * CHOICES_MAX * CHOICES_MAX];
    int count = 0;
    for (axis_t a = 0; a < AXES; a++)
        for (axis_t b = a + 1; b < AXES; b++)
            for (axis_t c = b + 1; c < AXES; c++) {
                bool *cell = &had[a][b][c][(of[a] * CHOICES_MAX + of[b]) * CHOICES_MAX + of[c]];
                count += !*cell;
                *cell |= take;
            }
    return count;
}

// Those that add the most go first, which keeps their number down. Returns that number.
static int64_t bring_all_triples_to_the_front(void) {
    int64_t taken = 0;
    for (int least = 27; least > 0; least /= 3)
        for (int64_t at = taken; at < nr_combinations; at++)
            if (new_triples(combinations[at].of, false) >= least) {
                new_triples(combinations[at].of, true);
                swap(at, taken++);
            }
    return taken;
}

static void order_combination(const uint8_t *of, int64_t seed) {
    random_t dice = random_stream(seed, 5);
    int64_t scale = INT64_C(1) << random_below(&dice, 8);
    bool in_bytes = random_below(&dice, 2);
    order_random_scenario(seed, &(shape_t){of[KERNEL], of[DEVICE], of[TASK]});
    set(SETTING_FS_TYPE, of[FILE_SYSTEM] >= FIRST_EXT4 ? FS_EXT4 : FS_FLAT);
    set(SETTING_FS_JOURNAL, of[FILE_SYSTEM] == EXT3_LIKE ? JOURNAL_ORDERED : JOURNAL_OFF);
    set(SETTING_FS_DATA, max(of[FILE_SYSTEM] - FIRST_EXT4, 0));
    set(SETTING_DEVICE_SCHEDULER, of[SCHEDULER]);
    set(SETTING_DEVICE_DIES, of[DIES] ? 2 + random_below(&dice, 7) : 1);
    set(SETTING_DEVICE_ERASE_WHEN_IDLE, of[IDLE_ERASE] * scale * 10 * US);
    if (of[IDLE_ERASE])
        set(SETTING_DEVICE_MODE, MODE_LOG);
    set(SETTING_DEVICE_RATE_CAP, of[CAP] && in_bytes ? scale * 256 * KIB : 0);
    set(SETTING_DEVICE_IOPS, of[CAP] && !in_bytes ? scale * 50 : 0);
    set(SETTING_DEVICE_WBT_LATENCY, of[WBT] * scale * 100 * US);
    set(SETTING_GROUP_MEMORY_MAX, of[MEMORY_MAX] * scale * 256 * KIB);
    set(SETTING_GROUP_IO_MAX_WRITE, of[IO_MAX] && in_bytes ? scale * 128 * KIB : 0);
    set(SETTING_GROUP_IO_MAX_WRITE_IOPS, of[IO_MAX] && !in_bytes ? scale * 20 : 0);
    set(SETTING_TASK_GROUP, of[MEMORY_MAX] || of[IO_MAX]);
    set(SETTING_TASK_IO_DEPTH, of[AIO] ? 1 + scale : 1);
    if (of[AIO]) {
        set(SETTING_TASK_O_DIRECT, 1);
        set(SETTING_TASK_O_SYNC, 0);
    }
    // So that the other tasks seldom use up the events first.
    set(SETTING_TASK_PHASE, 0);
    set(SETTING_TASK_START, 0);
}

// The engine leaves out a part that cannot be where it is asked for.
static void check_engine_has(const uint8_t *of) {
    const fs_t *fs = sb_on(queues)->fs;
    CHECK_EQUAL(fs->names != NULL, of[FILE_SYSTEM] >= FIRST_EXT4);
    CHECK_EQUAL(fs->start != NULL, of[FILE_SYSTEM] != FLAT);
    CHECK_EQUAL(worker_of(0, 0)->aio != NULL, of[AIO]);
    CHECK(!of[WBT] || queues->throttles.length == 2 + (queues->throtl_data != NULL)); // And a cap.
    CHECK(!of[IO_MAX] || queues->throtl_data);
    CHECK(!of[MEMORY_MAX] || (nr_mem_cgroups() > 0 && mem_cgroup_max(memcg_of(1)) < NEVER));
}

static void run_one_combination(void) {
    const uint8_t *of = combinations[(test_seed - 1) % nr_combinations].of;
    for (int tries = 0; tries < TRIES; tries++) {
        order_combination(of, test_seed * TRIES + tries);
        start();
        check_engine_has(of);
        run_and_check(EVENTS);
        if (first_task_did_its_work())
            return;
    }
    check_failed(__FILE__, __LINE__, "no scenario with this combination did its work");
}

TEST(parts_work_in_every_combination) {
    for (axis_t axis = 0; axis < AXES; axis++)
        CHECK_BETWEEN(choices[axis], 2, CHOICES_MAX);
    list_all_shuffled();
    seen_by_invariants = (seen_t){0};
    int64_t seeds = try_seeds(bring_all_triples_to_the_front(), run_one_combination);
    printf("   ran %ld seeds, and there are %ld combinations\n", (long)seeds,
           (long)nr_combinations);
    const rule_t waits[] = {RULE_WBT, RULE_GROUP_FULL, RULE_OVER_GROUP_FREERUN, RULE_ERASE,
                            RULE_JOURNAL_COMMIT};
    for (size_t at = 0; at < sizeof waits / sizeof *waits; at++)
        check_was_seen(waits[at]);
}

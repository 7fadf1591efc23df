// Every kernel on every type of device with every type of task: first as random_scenario.c draws
// them, and then with settings at the ends of their ranges. A run must be refused with a reason, or
// else pass the checks of watched_run.h.
#include <string.h>

#include "random_scenario.h"
#include "ranges.h"
#include "watched_run.h"

#define SHAPES ((int64_t)KERNEL_CHOICE_COUNT * DEVICE_TYPE_CHOICE_COUNT * TASK_TYPE_CHOICE_COUNT)
#define SHORT_EVENTS 2000
#define LONG_EVENTS 30000
#define TRIES 100

static shape_t shape_of(int64_t seed) {
    return (shape_t){.kernel = seed % KERNEL_CHOICE_COUNT,
                     .device = seed / KERNEL_CHOICE_COUNT % DEVICE_TYPE_CHOICE_COUNT,
                     .task = seed % SHAPES / KERNEL_CHOICE_COUNT / DEVICE_TYPE_CHOICE_COUNT};
}

static void order_shape(int64_t seed) {
    shape_t shape = shape_of(seed);
    order_random_scenario(seed, &shape);
    set(SETTING_RUN_EVENT_BUDGET, ranges[SETTING_RUN_EVENT_BUDGET].most);
}

static void run_one_shape_to_its_end(void) {
    shape_t shape = shape_of(test_seed);
    for (int tries = 0; tries < TRIES; tries++) {
        load_finite_random_scenario(test_seed + tries * SHAPES, &shape);
        run_and_check(SHORT_EVENTS);
        if (engine_status() != STATUS_RUNNING && first_task_did_its_work())
            return;
    }
    check_failed(__FILE__, __LINE__, "no scenario of this shape did its work and ended");
}

TEST(every_kernel_runs_every_task_on_every_device_to_the_end) {
    try_seeds(SHAPES, run_one_shape_to_its_end);
}

static bool is_part_of_shape(setting_t setting) {
    return setting == SETTING_RUN_KERNEL || setting == SETTING_DEVICE_TYPE ||
           setting == SETTING_TASK_TYPE || setting == SETTING_TASK_DEVICE ||
           setting == SETTING_TASK_SOURCE;
}

// Some are written while it runs.
static void order_extremes(random_t *dice) {
    for (int64_t left = INT64_C(4) << random_below(dice, 6); left > 0; left--) {
        setting_t setting = (setting_t)random_below(dice, SETTING_COUNT);
        const range_t *range = &ranges[setting];
        int64_t at_ns = range->live && random_below(dice, 2) ? random_below(dice, SECONDS) : NONE;
        int32_t index = random_index(dice, range, settings->nr_devices, settings->nr_tasks);
        if (!is_part_of_shape(setting))
            set_at(at_ns, setting, index, random_end(dice, range));
    }
}

// Products overflow when many settings are at their ends together: sizes and rates at their most,
// and times at their least.
static void order_a_giant(random_t *dice) {
    for (setting_t setting = 0; setting < SETTING_COUNT; setting++) {
        const range_t *range = &ranges[setting];
        if (random_below(dice, 3) == 0 || setting == SETTING_RUN_DURATION)
            continue;
        if (strstr(range->field, "_bytes"))
            set(setting, range->most);
        else if (strstr(range->field, "_ns"))
            set(setting, range->least);
    }
}

static int64_t refused;

static void run_one_shape_at_extremes(void) {
    random_t dice = random_stream(test_seed, 3);
    refusal_t refusal = REFUSAL_CONFLICT;
    for (int tries = 0; tries < TRIES && refusal != REFUSAL_NONE; tries++) {
        order_shape(test_seed);
        set(SETTING_RUN_DURATION, 86400 * SECONDS);
        if (test_seed % 7 == 0)
            order_a_giant(&dice);
        order_extremes(&dice);
        refusal = engine_start();
        CHECK_BETWEEN(refusal, REFUSAL_NONE, REFUSAL_COUNT - 1);
        refused += refusal != REFUSAL_NONE;
    }
    CHECK_EQUAL(refusal, REFUSAL_NONE);
    // A day of nanosecond events would end only at its budget, so most are left early.
    run_and_check(test_seed % 29 == 0 ? LONG_EVENTS : SHORT_EVENTS);
}

TEST(settings_at_the_ends_of_their_ranges) {
    try_seeds(SHAPES, run_one_shape_at_extremes);
    CHECK(refused > 0);
}

// Every kernel on every type of device with every type of task: first as random_scenario.c draws
// them, and then with settings at the ends of their ranges. A run must be refused with a reason, or
// else keep the invariants, never deadlock, and never fire event after event at one instant.
#include <string.h>

#include "block/qos/qos.h"
#include "invariants.h"
#include "random_scenario.h"
#include "ranges.h"

#define SHAPES ((int64_t)KERNEL_CHOICE_COUNT * DEVICE_TYPE_CHOICE_COUNT * TASK_TYPE_CHOICE_COUNT)
#define SHORT_EVENTS 2000
#define LONG_EVENTS 30000
#define EVENTS_AT_ONCE_PER_THREAD 2000

typedef bool coverage_t[KERNEL_CHOICE_COUNT][DEVICE_TYPE_CHOICE_COUNT][TASK_TYPE_CHOICE_COUNT];

static shape_t shape_of(int64_t seed) {
    return (shape_t){.kernel = seed % KERNEL_CHOICE_COUNT,
                     .device = seed / KERNEL_CHOICE_COUNT % DEVICE_TYPE_CHOICE_COUNT,
                     .task = seed % SHAPES / KERNEL_CHOICE_COUNT / DEVICE_TYPE_CHOICE_COUNT};
}

static bool *cell_of_this_run(coverage_t covered) {
    return &covered[settings->run.kernel][settings->devices->type][settings->tasks->type];
}

static void check_all_are_covered(coverage_t covered) {
    for (test_seed = 0; test_seed < SHAPES; test_seed++) {
        shape_t shape = shape_of(test_seed);
        CHECK(covered[shape.kernel][shape.device][shape.task]);
    }
}

// Whether some task waits for another thread or for a device, while none of them is doing anything.
static bool looks_stuck(void) {
    for_each_queue (queue) {
        view_device_t view = {.capped_until_ns = NONE};
        QOS_CALL(queue, describe, &view);
        if (queue->device.in_service > 0 || event_pending(&queue->commit.done) ||
            view.capped_until_ns != NONE)
            return false;
    }
    list_for_each (daemon, &sched->daemons, thread_t, daemon)
        if (daemon->wait.state == THREAD_RUNNING)
            return false;
    bool waiting = false;
    for (int32_t id = 0; id < settings->nr_tasks; id++) {
        for (int32_t copy = 0; copy < settings->tasks[id].count; copy++) {
            thread_state_t state = thread_of(id, copy)->wait.state;
            if (state == THREAD_RUNNING || state == THREAD_PAUSED)
                return false;
            waiting |= state == THREAD_RUNNABLE || state == THREAD_SPINNING ||
                       state == THREAD_WAITING_IO || state == THREAD_WAITING_LOCK;
        }
    }
    return waiting;
}

// Until the run ends, or else has fired so many events and then got to a new instant.
static void run_and_check(int64_t events) {
    // A timer may be all that ends a wait: a flusher's wake-up, or a daemon's next look.
    int64_t patience_ns =
        10 * SECONDS + sched->nr_threads * settings->machine.flusher_wake_per_task_ns;
    // The checks visit every thread and file, so on a large machine they are made less often.
    int32_t stride = 1 + (sched->nr_threads + cache->files.length) / 16;
    int64_t busy_at_ns = 0;
    int64_t at_once = 0;
    while (engine_status() == STATUS_RUNNING && (engine_events() < events || at_once > 0)) {
        int64_t before_ns = now_ns();
        bool busy_until_next = clock_next_ns() > now_ns() && !looks_stuck();
        engine_advance(NEVER, 1);
        busy_at_ns = busy_until_next ? now_ns() : busy_at_ns;
        CHECK_BETWEEN(now_ns() - busy_at_ns, 0, patience_ns);
        at_once = now_ns() == before_ns ? at_once + 1 : 0;
        CHECK_BETWEEN(at_once, 0, (int64_t)EVENTS_AT_ONCE_PER_THREAD * sched->nr_threads);
        if (engine_events() % (stride + engine_events() / 100) == 0)
            check_invariants();
    }
    check_invariants();
    check_profile_adds_up();
    CHECK(engine_view(0) > 0 && engine_sample() > 0 && engine_report() > 0);
}

static void order_shape(int64_t seed) {
    watch_seed(seed);
    shape_t shape = shape_of(seed);
    order_random_scenario(seed, &shape);
    set(SETTING_RUN_EVENT_BUDGET, ranges[SETTING_RUN_EVENT_BUDGET].most);
}

static bool first_task_did_its_work(void) {
    if (settings->tasks->type == TASK_THINK)
        return thread_cpu_ns(thread_of(0, 0)) > 0;
    const int64_t *commands = &queues->device.counters.total.values[DEVICE_COMMANDS];
    return worker_of(0, 0)->moved_bytes > 0 && commands[OP_READ] + commands[OP_WRITE] > 0;
}

TEST(every_kernel_runs_every_task_on_every_device_to_the_end) {
    coverage_t covered = {0};
    for (int64_t seed = 1; seed <= 20 * SHAPES; seed++) {
        shape_t shape = shape_of(seed);
        if (covered[shape.kernel][shape.device][shape.task])
            continue;
        order_shape(seed);
        start();
        run_and_check(LONG_EVENTS);
        *cell_of_this_run(covered) = engine_status() != STATUS_RUNNING && first_task_did_its_work();
    }
    check_all_are_covered(covered);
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

#define TRIES 100

TEST(settings_at_the_ends_of_their_ranges) {
    coverage_t covered = {0};
    int64_t refused = 0;
    for (int64_t seed = first_seed(); seed < first_seed() + max(seeds(), SHAPES); seed++) {
        random_t dice = random_stream(seed, 3);
        refusal_t refusal = REFUSAL_CONFLICT;
        for (int tries = 0; tries < TRIES && refusal != REFUSAL_NONE; tries++) {
            order_shape(seed);
            set(SETTING_RUN_DURATION, 86400 * SECONDS);
            if (seed % 7 == 0)
                order_a_giant(&dice);
            order_extremes(&dice);
            refusal = engine_start();
            CHECK_BETWEEN(refusal, REFUSAL_NONE, REFUSAL_COUNT - 1);
            refused += refusal != REFUSAL_NONE;
        }
        CHECK_EQUAL(refusal, REFUSAL_NONE);
        // A day of nanosecond events would end only at its budget, so most are left early.
        run_and_check(seed % 29 == 0 ? LONG_EVENTS : SHORT_EVENTS);
        *cell_of_this_run(covered) = true;
    }
    check_all_are_covered(covered);
    CHECK(refused > 0);
}

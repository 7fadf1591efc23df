// What must hold after every event, over many random scenarios.
#include <stdlib.h>
#include <string.h>

#include "invariants.h"
#include "random_scenario.h"
#include "rig.h"
#include "sim/output.h"

static void check_after_every_event(void) {
    load_random_scenario(test_seed);
    for (int64_t before_ns = 0; engine_status() == STATUS_RUNNING; before_ns = now_ns()) {
        engine_advance(NEVER, 1);
        CHECK(now_ns() >= before_ns);
        check_invariants();
    }
    check_profile_adds_up();
}

TEST(invariants_hold_after_every_event) {
    try_seeds(250, check_after_every_event);
}

static void check_now_and_then(void) {
    load_random_scenario(test_seed);
    while (!engine_advance(NEVER, 25))
        check_invariants();
}

TEST(random_scenarios_reach_every_state_and_wait) {
    seen_by_invariants = (seen_t){0};
    try_seeds(1200, check_now_and_then);
    for (thread_state_t state = 0; state < THREAD_STATE_COUNT; state++)
        CHECK(seen_by_invariants.states[state] > 0);
    for (rule_t rule = RULE_THINK; rule <= RULE_STILL_OVER_LOW; rule++)
        check_was_seen(rule);
    const rule_t of_memory[] = {RULE_OVER_GROUP_FREERUN, RULE_OVER_GROUP_LIMIT, RULE_GROUP_FULL,
                                RULE_DIRECT_RECLAIM, RULE_PARTIAL_WRITE};
    for (size_t index = 0; index < sizeof of_memory / sizeof *of_memory; index++)
        check_was_seen(of_memory[index]);
}

static int64_t scattered_runs;

static void run_with_and_without_settling(void) {
    load_random_scenario(test_seed);
    run_to(NEVER);
    uint64_t plain = engine_hash();
    tally_t tally = cache->tally;

    load_random_scenario(test_seed);
    extents_settle_beyond(2);
    while (!engine_advance(NEVER, 97))
        check_invariants();
    CHECK(engine_hash() == plain && memcmp(&tally, &cache->tally, sizeof tally) == 0);
    scattered_runs += file_at(&cache->files, 0) && file_at(&cache->files, 0)->extents.settled;
}

TEST(handing_over_settled_blocks_changes_nothing) {
    int64_t seeds = try_seeds(200, run_with_and_without_settling);
    CHECK(scattered_runs > seeds / 4);
}

static void *copy_of_state(size_t bytes) {
    void *copy = malloc(bytes);
    CHECK(copy);
    return memcpy(copy, engine_state(bytes), bytes);
}

static void run_straight_and_rewound(void) {
    load_random_scenario(test_seed);
    run_to(NEVER);
    uint64_t straight = engine_hash();
    int64_t end_ns = now_ns();

    load_random_scenario(test_seed);
    run_to(end_ns / 3);
    size_t bytes = engine_state_size();
    void *checkpoint = copy_of_state(bytes);
    CHECK(engine_view(0) > 0 && engine_sample() > 0 && engine_report() > 0);
    CHECK(memcmp(checkpoint, engine_state(engine_state_size()), bytes) == 0);
    run_to(end_ns / 2);
    memcpy(engine_state(bytes), checkpoint, bytes);
    free(checkpoint);
    keep_all_kinds(true);
    while (!engine_advance(NEVER, 97))
        engine_view(0);
    keep_all_kinds(false);
    CHECK(engine_hash() == straight);
}

TEST(watching_and_rewinding_change_nothing) {
    try_seeds(300, run_straight_and_rewound);
}

// In strides of one event no thread runs on through a burn: see cpu_burn_through().
static void run_at_once_and_in_single_events(void) {
    static int64_t view[OUTPUT_WORDS];
    const int32_t events = 1000;
    load_random_scenario(test_seed);
    engine_advance(NEVER, events);
    uint64_t hash = engine_hash();
    size_t bytes = (size_t)engine_view(0) * sizeof *view;
    memcpy(view, output.words, bytes);

    load_random_scenario(test_seed);
    while (engine_events() < events && !engine_advance(NEVER, 1))
        continue;
    CHECK(engine_hash() == hash && (size_t)engine_view(0) * sizeof *view == bytes);
    CHECK(memcmp(view, output.words, bytes) == 0);
}

TEST(where_strides_end_changes_no_view) {
    try_seeds(100, run_at_once_and_in_single_events);
}

// A run may use up its events before its tasks are done, but not with all of them stuck.
static bool some_task_is_getting_on(void) {
    for_each_task (task)
        for_each_worker (worker, task) {
            const wait_t *wait = &worker->process.thread.wait;
            if (wait->state == THREAD_RUNNING || now_ns() - wait->since_ns < 600 * SECONDS)
                return true;
        }
    return false;
}

static int64_t finished_runs;

static void run_until_done(void) {
    load_finite_random_scenario(test_seed, NULL);
    run_to(NEVER);
    CHECK(workload->unfinished == 0 || some_task_is_getting_on());
    finished_runs += engine_status() == STATUS_ENDED;
}

// A lost wake-up would leave a task asleep for good. With an end to every task, all must finish.
TEST(no_task_is_left_waiting) {
    int64_t seeds = try_seeds(300, run_until_done);
    CHECK(finished_runs > seeds / 2);
}

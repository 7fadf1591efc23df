// Calls the engine's exports in any order, with any numbers. None may trap, and a machine that does
// load must keep its invariants. Most calls lean toward what would be accepted, or none would get
// past the first check.
#include <stdlib.h>
#include <string.h>

#include "invariants.h"
#include "ranges.h"
#include "sim/output.h"
#include "sim/trace.h"

#define CALLS 150
#define CHECKPOINT_BYTES_MAX (4 << 20)

static random_t dice;

// What the engine should now be, going by its answers.
static struct {
    bool loading, loaded;
    int32_t nr_devices, nr_tasks;
    size_t checkpoint_bytes;
    char checkpoint[CHECKPOINT_BYTES_MAX];
} caller;

static struct { int64_t refusals[REFUSAL_COUNT], starts, events, restores; } seen;

static bool one_in(int64_t chances) {
    return random_below(&dice, chances) == 0;
}

static int64_t of_any_size(int64_t most) {
    return random_below(&dice, (most >> random_below(&dice, ilog2(most) + 1)) / 2 * 2 + 1);
}

static int64_t wild(void) {
    const int64_t edges[] = {0, -1, 1, INT32_MIN, INT32_MAX, UINT32_MAX, INT64_MIN, INT64_MAX};
    if (one_in(2))
        return edges[random_below(&dice, sizeof edges / sizeof *edges)];
    return one_in(3) ? -of_any_size(INT64_MAX) : of_any_size(INT64_MAX);
}

static int64_t usually(int64_t value) {
    return one_in(12) ? wild() : value;
}

static int32_t usually_below(int64_t bound) {
    return (int32_t)usually(random_below(&dice, max(bound, 1)));
}

static refusal_t answered(refusal_t refusal) {
    CHECK_BETWEEN(refusal, REFUSAL_NONE, REFUSAL_COUNT - 1);
    seen.refusals[refusal]++;
    return refusal;
}

static void call_begin(void) {
    int32_t nr_devices = (int32_t)usually(1 + (one_in(10) ? of_any_size(DEVICES_MAX) : one_in(2)));
    int32_t nr_tasks = (int32_t)usually(one_in(20) ? of_any_size(TASKS_MAX) : 1 + of_any_size(4));
    caller.loading = answered(engine_begin(nr_devices, nr_tasks)) == REFUSAL_NONE;
    caller.loaded = false;
    caller.nr_devices = nr_devices;
    caller.nr_tasks = nr_tasks;
    caller.checkpoint_bytes = 0;
}

static void order(int64_t at_ns, int32_t action, int32_t setting, int32_t index, int64_t value) {
    refusal_t refusal = answered(engine_order(at_ns, action, setting, index, value));
    CHECK(caller.loading || refusal != REFUSAL_NONE);
}

static void call_set(void) {
    const setting_t types[] = {SETTING_RUN_KERNEL, SETTING_DEVICE_TYPE, SETTING_TASK_TYPE};
    int32_t setting =
        (int32_t)(one_in(8) ? types[random_below(&dice, 3)] : random_below(&dice, SETTING_COUNT));
    const range_t *range = &ranges[setting];
    int64_t span = most_tried(range) - range->least;
    int64_t within = range->least + (span < 10 ? random_below(&dice, span + 1) : of_any_size(span));
    int64_t value = one_in(4) ? random_end(&dice, range) : within / range->step * range->step;
    order(usually(range->live && one_in(2) ? of_any_size(100 * SECONDS) : NONE), ACTION_SET,
          (int32_t)usually(setting),
          (int32_t)usually(random_index(&dice, range, caller.nr_devices, caller.nr_tasks)),
          usually(value));
}

static void call_order(void) {
    int32_t action = usually_below(ACTION_COUNT);
    bool timed = action == ACTION_POWER_CUT;
    order(usually(timed ? random_below(&dice, 1000 * SECONDS) : NONE), action,
          usually_below(CALL_COUNT), usually_below(caller.nr_tasks),
          usually(one_in(3) ? 0 : of_any_size(4 * GIB)));
}

static void call_start(void) {
    if (answered(engine_start()) != REFUSAL_NONE)
        return;
    CHECK(caller.loading);
    caller.loading = false;
    caller.loaded = true;
    seen.starts++;
}

static void call_advance(void) {
    int64_t before_ns = engine_now();
    int64_t before = engine_events();
    int32_t most = (int32_t)min((int32_t)usually(of_any_size(400)), 2000);
    keep_all_kinds(one_in(2));
    engine_watch_kind(usually_below(TRACE_KIND_COUNT), one_in(2), one_in(2));
    int64_t until_ns = usually(one_in(2) ? NEVER : before_ns + of_any_size(100 * SECONDS));
    if (one_in(4))
        CHECK_BETWEEN(engine_survey(until_ns, usually(of_any_size(SECONDS)), 5, most), 0, 5);
    else
        engine_advance(until_ns, most);
    CHECK(engine_now() >= before_ns && (caller.loaded || engine_events() == before));
    CHECK_BETWEEN(engine_status(), 0, STATUS_COUNT - 1);
    CHECK_BETWEEN(engine_trace_length(), 0, TRACE_CAPACITY);
    for (int32_t at = 0; at < engine_trace_length(); at++)
        CHECK_BETWEEN(trace_watch.records[at].kind, 0, TRACE_KIND_COUNT - 1);
    seen.events += engine_events() - before;
}

static void call_question(void) {
    uint64_t hash = engine_hash();
    int32_t words = one_in(3)   ? engine_sample()
                    : one_in(3) ? engine_report()
                                : engine_view(usually_below(caller.nr_tasks));
    CHECK_BETWEEN(words, caller.loaded, caller.loaded ? OUTPUT_WORDS : 0);
    CHECK(engine_take_output() && engine_take_trace() && engine_hash() == hash);
}

static void call_watch(void) {
    if (one_in(2))
        engine_pick(usually_below(50));
    else
        engine_watch_page(usually_below(4), usually(of_any_size(1000)));
}

// What is copied into the state cannot be checked, so only real checkpoints are.
static void call_state(void) {
    size_t bytes = engine_state_size();
    CHECK(!engine_state((size_t)of_any_size(100)) &&
          !engine_state(SIZE_MAX - (size_t)of_any_size(GIB)));
    if (!caller.loaded) {
        CHECK(!engine_state(bytes));
    } else if (caller.checkpoint_bytes > 0 && one_in(2)) {
        memcpy(engine_state(caller.checkpoint_bytes), caller.checkpoint, caller.checkpoint_bytes);
        seen.restores++;
    } else if (bytes <= CHECKPOINT_BYTES_MAX) {
        memcpy(caller.checkpoint, engine_state(bytes), bytes);
        caller.checkpoint_bytes = bytes;
    }
}

static void call_something(void) {
    static void (*const any[])(void) = {call_begin,   call_set,      call_order, call_start,
                                        call_advance, call_question, call_watch, call_state};
    if (one_in(12))
        any[random_below(&dice, sizeof any / sizeof *any)]();
    else if (caller.loaded)
        (one_in(2) ? call_advance : any[4 + random_below(&dice, 4)])();
    else if (caller.loading)
        (one_in(50) ? call_start : one_in(4) ? call_order : call_set)();
    else
        call_begin();
}

static void make_any_calls(void) {
    dice = random_stream(test_seed, 4);
    CHECK(engine_begin(0, 0) != REFUSAL_NONE); // So that a seed does not depend on the last.
    caller.loading = caller.loaded = false;
    caller.nr_devices = caller.nr_tasks = 0;
    for (int calls = 0; calls < CALLS; calls++) {
        call_something();
        if (caller.loaded && calls % 8 == 0)
            check_invariants();
    }
}

TEST(any_calls_in_any_order) {
    int64_t seeds = try_seeds(450, make_any_calls);
    for (refusal_t refusal = 0; refusal < REFUSAL_COUNT; refusal++)
        CHECK(seen.refusals[refusal] > 0);
    CHECK(seen.starts > seeds / 3 && seen.events > 200 * seeds && seen.restores > 0);
}

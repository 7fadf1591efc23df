// The verifier, the arithmetic, and random policies on random machines.
#include "invariants.h"
#include "kernels/policy/interpret.h"
#include "random_policy.h"
#include "random_scenario.h"
#include "rig.h"

static void begin_policy(void) {
    begin(1, 1);
    set(SETTING_RUN_KERNEL, KERNEL_POLICY);
    set(SETTING_MACHINE_DIRTYABLE, MIB);
    set(SETTING_TASK_BLOCK, 16 * KIB);
    set(SETTING_RUN_EVENT_BUDGET, 1000);
}

// Three `end`s come first, as the routines that every policy has, so these start at address 3.
static refusal_t start_with(const instruction_t *code, size_t length) {
    begin_policy();
    for (int entry = 0; entry < ENTRIES; entry++)
        engine_order(NONE, ACTION_INSTRUCTION, OPCODE_END, 0, 0);
    for (const instruction_t *at = code; at < code + length; at++) {
        refusal_t refusal =
            engine_order(NONE, ACTION_INSTRUCTION, at->opcode, at->place, at->value);
        if (refusal != REFUSAL_NONE)
            return refusal;
    }
    return engine_start();
}

#define START_WITH(...)                                                                            \
    start_with((instruction_t[]){__VA_ARGS__},                                                     \
               sizeof((instruction_t[]){__VA_ARGS__}) / sizeof(instruction_t))
#define DO(name, place) ((instruction_t){OPCODE_##name, place, 0})
#define PUSH(value) ((instruction_t){OPCODE_NUMBER, 0, value})
#define REFUSED(...) CHECK_EQUAL(START_WITH(__VA_ARGS__), REFUSAL_BAD_ORDER)

TEST(policy_verifier_refuses_unsafe_bytecode) {
    CHECK_EQUAL(START_WITH(PUSH(1), DO(UNLESS, 3), DO(END, 0)), REFUSAL_NONE);
    REFUSED(PUSH(1), DO(UNLESS, 3));             // It would run off the end.
    REFUSED(PUSH(1), DO(UNLESS, 6), DO(END, 0)); // Or jump there.
    REFUSED(PUSH(1), DO(UNLESS, 4), DO(END, 0)); // Into the middle of a formula.
    REFUSED(PUSH(1), DO(JUMP, 3), DO(END, 0));   // The stack would grow with each round.
    REFUSED(PUSH(1), DO(ADD, 0), DO(ANSWER, 0), DO(END, 0));
    REFUSED(PUSH(1), DO(WRITE, 0), DO(END, 0)); // There is no such rule.
    REFUSED(PUSH(1), DO(STORE, 0), DO(END, 0));
    REFUSED(DO(GAUGE, GAUGE_COUNT), DO(ANSWER, 0), DO(END, 0));
    REFUSED(DO(LOAD, -1), DO(ANSWER, 0), DO(END, 0));
    REFUSED(PUSH(INT64_MIN), DO(ANSWER, 0), DO(END, 0));

    instruction_t deep[2 * POLICY_STACK_MAX + 3] = {0};
    for (int depth = POLICY_STACK_MAX; depth <= POLICY_STACK_MAX + 1; depth++) {
        for (int at = 0; at < 2 * depth; at++)
            deep[at] = at < depth ? PUSH(1) : at < 2 * depth - 1 ? DO(ADD, 0) : DO(ANSWER, 0);
        CHECK_EQUAL(start_with(deep, sizeof deep / sizeof *deep) == REFUSAL_NONE,
                    depth == POLICY_STACK_MAX);
    }
}

#define CHECK_ANSWER(expected, ...)                                                                \
    do {                                                                                           \
        CHECK_EQUAL(START_WITH(__VA_ARGS__, DO(ANSWER, 0), DO(END, 0)), REFUSAL_NONE);             \
        CHECK_EQUAL(decide(ruler->flushers, NULL, ENTRIES), expected);                             \
    } while (0)

TEST(policy_arithmetic_cannot_trap) {
    CHECK_ANSWER(0, PUSH(5), PUSH(7), PUSH(0), DO(SCALE, 0));
    CHECK_ANSWER(-11, PUSH(5), PUSH(7), PUSH(-3), DO(SCALE, 0));
    CHECK_ANSWER(VALUE_MAX - 1, PUSH(VALUE_MAX), PUSH(VALUE_MAX - 1), PUSH(VALUE_MAX),
                 DO(SCALE, 0));
    CHECK_ANSWER(-VALUE_MAX, PUSH(VALUE_MAX), PUSH(VALUE_MAX), PUSH(-1), DO(SCALE, 0));
    CHECK_ANSWER(VALUE_MAX, PUSH(VALUE_MAX), PUSH(1), DO(ADD, 0));
    CHECK_ANSWER(-VALUE_MAX, PUSH(-VALUE_MAX), PUSH(VALUE_MAX), DO(SUBTRACT, 0));
}

static void run_with_invariants(void) {
    while (engine_status() == STATUS_RUNNING) {
        engine_advance(NEVER, 8);
        check_invariants();
    }
    CHECK(engine_view(0) > 0 && engine_sample() > 0 && engine_report() > 0);
}

static int64_t accepted;

static void run_with_mistakes(void) {
    begin_policy();
    order_random_policy(test_seed, 2);
    if (engine_start() != REFUSAL_NONE)
        return;
    accepted++;
    run_with_invariants();
}

TEST(policy_bytecode_with_mistakes_is_refused_or_safe) {
    int64_t seeds = try_seeds(900, run_with_mistakes);
    CHECK_BETWEEN(accepted, seeds / 10, seeds * 9 / 10);
}

static int64_t endings[STATUS_COUNT];

static void run_on_any_machine(void) {
    shape_t shape = {KERNEL_POLICY, test_seed % DEVICE_TYPE_CHOICE_COUNT, TASK_WRITE};
    order_random_scenario(test_seed, &shape);
    set(SETTING_RUN_PATIENCE, 2 * SECONDS);
    start();
    run_with_invariants();
    endings[engine_status()]++;
}

TEST(policy_at_random_on_any_machine) {
    try_seeds(300, run_on_any_machine);
    CHECK(endings[STATUS_ENDED] > 0 && endings[STATUS_NEVER_WRITES] > 0 &&
          endings[STATUS_NEVER_LETS_GO] > 0 && endings[STATUS_STEP_BUDGET] > 0);
}

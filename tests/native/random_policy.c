// Rules as the compiler would lay them out, over formulas that take no care of units.
#include "random_policy.h"

#include "kernels/common/bytecode.h"
#include "rig.h"

#define VARIABLES 4

static random_t dice;
static program_t made;

static int32_t below(int64_t bound) {
    return (int32_t)random_below(&dice, bound);
}

static int32_t emit(opcode_t opcode, int32_t place, int64_t value) {
    made.code[made.length] = (instruction_t){opcode, place, value};
    return made.length++;
}

static int64_t any_number(void) {
    const int64_t edges[] = {0, 1, -1, VALUE_MAX, -VALUE_MAX};
    return below(5) == 0 ? edges[below(5)] : random_below(&dice, INT64_C(1) << below(34));
}

static void emit_formula(int operations) {
    int depth = 0;
    while (operations > 0 || depth != 1) {
        opcode_t opcode = (opcode_t)(OPCODE_ADD + below(OPCODE_EQUAL - OPCODE_ADD + 1));
        int takes = opcode == OPCODE_SCALE ? 3 : 2;
        if (depth >= takes) {
            emit(opcode, 0, 0);
            depth -= takes - 1;
            operations--;
            continue;
        }
        if (below(3) == 0)
            emit(OPCODE_NUMBER, 0, any_number());
        else if (below(4) == 0)
            emit(OPCODE_LOAD, below(VARIABLES), 0);
        else
            emit(OPCODE_GAUGE, below(GAUGE_COUNT), 0);
        depth++;
    }
}

static void emit_condition(void) {
    emit_formula(below(2));
    if (below(4) == 0) {
        emit(OPCODE_EVERY, below(POLICY_RULES_MAX), 0);
    } else {
        emit_formula(below(2));
        emit(OPCODE_LESS, 0, 0);
    }
}

static int32_t add_rule(void) {
    made.rules[made.nr_rules] =
        (policy_rule_t){(pick_t)below(PICK_COUNT), NONE, below(GAUGE_COUNT + 1) - 1};
    return made.nr_rules++;
}

static void emit_routine(int32_t entry, opcode_t usual) {
    const opcode_t actions[] = {usual, usual, OPCODE_STORE, OPCODE_WRITE, OPCODE_PAUSE};
    made.code[entry].place = made.length;
    for (int rules = below(5); rules > 0; rules--) {
        int32_t start = made.length;
        emit_condition();
        int32_t test = emit(OPCODE_UNLESS, 0, 0);
        opcode_t action = actions[below(5)];
        int32_t rule = add_rule();
        emit_formula(below(3));
        emit(action, action == OPCODE_STORE ? below(VARIABLES) : rule, rule);
        if (below(60) == 0)
            emit(OPCODE_JUMP, start, rule);
        made.code[test].place = made.length;
    }
    // Half of all policies write whatever else they do, so that their runs get somewhere.
    if (entry == ENTRY_FLUSHER && below(2) == 0) {
        emit(OPCODE_GAUGE, GAUGE_DIRTY, 0);
        emit(OPCODE_WRITE, add_rule(), 0);
    }
    emit(OPCODE_END, 0, 0);
}

static void make_program(void) {
    made = (program_t){0};
    for (int entry = 0; entry < ENTRIES; entry++)
        emit(OPCODE_JUMP, 0, 0);
    emit_routine(ENTRY_FLUSHER, OPCODE_WRITE);
    emit_routine(ENTRY_WRITER, OPCODE_PAUSE);
    for (int32_t rule = 0; rule < made.nr_rules; rule++) {
        if (below(3) > 0)
            continue;
        made.rules[rule].until = made.length;
        emit_condition();
        emit(OPCODE_ANSWER, 0, 0);
    }
    made.code[ENTRY_START].place = made.length;
    emit_formula(1);
    emit(OPCODE_MARK, MARK_POLICY_START, 0);
    emit(OPCODE_END, 0, 0);
}

static void order(action_t action, int mutations, int64_t setting, int64_t index, int64_t value) {
    int64_t *operands[] = {&setting, &index, &value};
    if (below(made.length) < mutations)
        *operands[below(3)] = below(8) == 0 ? any_number() * 1024 : below(below(100) + 1) - 1;
    refusal_t refusal = engine_order(NONE, action, (int32_t)setting, (int32_t)index, value);
    CHECK(refusal == REFUSAL_NONE || mutations > 0);
}

void order_random_policy(int64_t seed, int mutations) {
    dice = random_stream(seed, 5);
    make_program();
    for (const instruction_t *at = made.code; at < made.code + made.length; at++)
        order(ACTION_INSTRUCTION, mutations, at->opcode, at->place, at->value);
    for (const policy_rule_t *rule = made.rules; rule < made.rules + made.nr_rules; rule++)
        order(ACTION_POLICY_RULE, mutations, rule->pick, rule->until, rule->gauge);
}

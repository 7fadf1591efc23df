// Takes in a policy's bytecode, and proves that it is safe to run, as Linux does for BPF.
//
// Nothing is trusted. Every operand must be in range, and the stack must be empty at each jump and
// at each place that can be jumped to. Then its depth at an instruction is the same by any path, so
// one pass shows that it neither runs dry nor overflows. Loops are left to the step budget.
#include "kernels/common/bytecode.h"

#include "sim/arena.h"

program_t **policy_program;

typedef struct {
    int8_t takes, gives;
    int16_t places; // Its place must be below this, unless this is 0.
} shape_t;

static const shape_t shapes[OPCODE_COUNT] = {
    [OPCODE_END] = {0, 0, 0},
    [OPCODE_ANSWER] = {1, 0, 0},
    [OPCODE_JUMP] = {0, 0, POLICY_CODE_MAX},
    [OPCODE_UNLESS] = {1, 0, POLICY_CODE_MAX},
    [OPCODE_NUMBER] = {0, 1, 0},
    [OPCODE_GAUGE] = {0, 1, GAUGE_COUNT},
    [OPCODE_LOAD] = {0, 1, POLICY_VARIABLES_MAX},
    [OPCODE_STORE] = {1, 0, POLICY_VARIABLES_MAX},
    [OPCODE_ADD] = {2, 1, 0},
    [OPCODE_SUBTRACT] = {2, 1, 0},
    [OPCODE_SCALE] = {3, 1, 0},
    [OPCODE_LEAST] = {2, 1, 0},
    [OPCODE_MOST] = {2, 1, 0},
    [OPCODE_LESS] = {2, 1, 0},
    [OPCODE_EQUAL] = {2, 1, 0},
    [OPCODE_EVERY] = {1, 1, POLICY_RULES_MAX},
    [OPCODE_WRITE] = {1, 0, POLICY_RULES_MAX},
    [OPCODE_PAUSE] = {1, 0, POLICY_RULES_MAX},
    [OPCODE_MARK] = {1, 0, MARK_COUNT},
};

void bytecode_create(void) {
    policy_program = arena_new(program_t *, 1);
}

static bool is_below(int64_t value, int64_t bound) {
    return value >= 0 && value < bound;
}

static bool is_none_or_below(int64_t value, int64_t bound) {
    return value >= NONE && value < bound;
}

static refusal_t add_rule(program_t *program, const order_t *order) {
    if (!is_below(order->setting, PICK_COUNT) || !is_none_or_below(order->index, POLICY_CODE_MAX) ||
        !is_none_or_below(order->value, GAUGE_COUNT))
        return REFUSAL_BAD_ORDER;
    if (program->nr_rules == POLICY_RULES_MAX)
        return REFUSAL_TOO_LARGE;
    program->rules[program->nr_rules++] =
        (policy_rule_t){(pick_t)order->setting, (int32_t)order->index, (int32_t)order->value};
    return REFUSAL_NONE;
}

static refusal_t add_instruction(program_t *program, const order_t *order) {
    if (!is_below(order->setting, OPCODE_COUNT) ||
        !is_below(order->index, max(shapes[order->setting].places, 1)) ||
        order->value != clamp(order->value, -VALUE_MAX, VALUE_MAX))
        return REFUSAL_BAD_ORDER;
    if (program->length == POLICY_CODE_MAX)
        return REFUSAL_TOO_LARGE;
    program->code[program->length++] =
        (instruction_t){(opcode_t)order->setting, (int32_t)order->index, order->value};
    if (order->setting == OPCODE_STORE)
        program->nr_variables = (int32_t)max(program->nr_variables, order->index + 1);
    return REFUSAL_NONE;
}

refusal_t bytecode_order(const order_t *order) {
    if (order->at_ns != NONE)
        return REFUSAL_BAD_ORDER;
    if (!*policy_program)
        *policy_program = arena_new(program_t, 1);
    return (order->action == ACTION_POLICY_RULE ? add_rule : add_instruction)(*policy_program,
                                                                              order);
}

// Notes the addresses at which the stack is empty. False if its depth ever goes wrong.
static bool follow_stack(const program_t *program, bool empty[POLICY_CODE_MAX]) {
    int depth = 0;
    for (int32_t at = 0; at < program->length; at++) {
        opcode_t opcode = program->code[at].opcode;
        empty[at] = depth == 0;
        if (depth < shapes[opcode].takes)
            return false;
        depth += shapes[opcode].gives - shapes[opcode].takes;
        bool leaves = opcode == OPCODE_END || opcode == OPCODE_ANSWER || opcode == OPCODE_JUMP ||
                      opcode == OPCODE_UNLESS;
        if (depth > (leaves ? 0 : POLICY_STACK_MAX))
            return false;
    }
    return true;
}

static bool operands_exist(const program_t *program, const instruction_t *instruction,
                           const bool empty[POLICY_CODE_MAX]) {
    switch (instruction->opcode) {
    case OPCODE_JUMP:
    case OPCODE_UNLESS:
        return empty[instruction->place];
    case OPCODE_WRITE:
    case OPCODE_PAUSE:
        return instruction->place < program->nr_rules;
    case OPCODE_STORE:
        return is_none_or_below(instruction->value, program->nr_rules);
    default:
        return true;
    }
}

bool bytecode_verify(void) {
    const program_t *program = *policy_program;
    bool empty[POLICY_CODE_MAX] = {0}; // Past the end it stays false.
    if (!program)
        return true;
    bool safe = follow_stack(program, empty) && empty[ENTRY_FLUSHER] && empty[ENTRY_WRITER] &&
                program->code[program->length - 1].opcode == OPCODE_END;
    for (int32_t at = 0; at < program->length; at++)
        safe = safe && operands_exist(program, &program->code[at], empty);
    for (int32_t rule = 0; rule < program->nr_rules; rule++)
        safe = safe && (program->rules[rule].until == NONE || empty[program->rules[rule].until]);
    return safe;
}

// A policy as bytecode for a stack machine. src/scenario/policy/ compiles it from the reader's
// text, abi/records.h says what each opcode does, and kernels/policy/ runs it. It is taken in while
// the scenario loads, before any kernel has started.
#pragma once

#include "sim/settings.h"

// Every value stays within this, so no sum overflows, and TypeScript can hold it exactly.
#define VALUE_MAX ((INT64_C(1) << 53) - 1)

// The first three instructions lead to the three routines that every policy has.
enum {
    ENTRY_START,   // Once for each device: its variables' first values.
    ENTRY_FLUSHER, // Whenever anything may have changed.
    ENTRY_WRITER,  // Whenever a writer has dirtied something.
    ENTRIES
};

typedef struct {
    opcode_t opcode;
    int32_t place;
    int64_t value;
} instruction_t;

// One action: a write, a pause or the setting of a variable.
typedef struct {
    pick_t pick;
    int32_t until; // The routine that says when it is over, or NONE.
    int32_t gauge; // The one whose reading its causes carry, or NONE.
} policy_rule_t;

typedef struct {
    int32_t length, nr_rules, nr_variables;
    instruction_t code[POLICY_CODE_MAX];
    policy_rule_t rules[POLICY_RULES_MAX];
} program_t;

// NULL if the scenario gave none.
extern program_t **policy_program;

void bytecode_create(void);

// Takes an ACTION_INSTRUCTION or an ACTION_POLICY_RULE.
refusal_t bytecode_order(const order_t *order);

// Whether all that was given is safe to run. No bytecode at all is a policy without rules.
bool bytecode_verify(void);

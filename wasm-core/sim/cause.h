// Why something waits, or why it is being written. Causes are copied by value into every wait and
// every I/O, and the screen's explanations are made from them.
#pragma once

#include "abi/records.h"
#include "sim/base.h"

typedef struct {
    rule_t rule;          // Its comment in abi/records.h says what the other fields hold.
    rule_t parent;        // The rule that set the actor to work, if another did.
    int32_t actor;        // A thread.
    int32_t object;       // A device, unless the rule says otherwise.
    int64_t value, limit; // The numbers that the rule compared.
} cause_t;

static inline cause_t cause_of(rule_t rule) {
    return (cause_t){.rule = rule, .actor = NONE, .object = NONE};
}

static inline cause_t cause_comparing(rule_t rule, int32_t object, int64_t value, int64_t limit) {
    return (cause_t){.rule = rule, .actor = NONE, .object = object, .value = value, .limit = limit};
}

// The cause of a wait, together with the work that the waiter was doing.
static inline cause_t cause_during(rule_t work, cause_t cause) {
    cause.parent = work;
    return cause;
}

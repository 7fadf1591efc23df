// What must hold between any two events of any run.
#pragma once

#include "abi/records.h"

// Proof that the scenarios reach what the checks are about.
typedef struct {
    int64_t states[THREAD_STATE_COUNT], rules[RULE_COUNT];
} seen_t;

extern seen_t seen_by_invariants;

// Fails unless some thread has waited for this cause since `seen_by_invariants` was cleared.
void check_was_seen(rule_t rule);

void check_invariants(void);

// This one is a sum over the whole run, so once at its end is enough.
void check_profile_adds_up(void);

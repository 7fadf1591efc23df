// A device's flusher, and the moments at which the rules are looked at.
#pragma once

#include "kernels/policy/state.h"

void flushers_create(void);

// Has the flusher's rules and the writers that wait looked at, later in this instant.
void look_soon(flusher_t *flusher);

// The writer that has waited longest on any device, or NULL.
const writer_t *longest_held(void);

// Runs a policy's bytecode.
#pragma once

#include "kernels/policy/state.h"

// Makes one decision, from this address on, and gives its answer or else 0. `writer` may be NULL.
// A write that it decides on becomes a job of the flusher's, and a pause is left in the writer.
int64_t decide(flusher_t *flusher, writer_t *writer, int32_t address);

// Whether the rule has an `until`, and that holds.
bool is_over(flusher_t *flusher, writer_t *writer, int32_t rule);

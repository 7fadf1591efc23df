// Which dirty blocks go next: the oldest, the next on the device, or the next of one file.
#pragma once

#include "kernels/policy/state.h"

// Some of these blocks have just turned dirty.
void note_dirtied(file_t *file, int64_t first, int64_t end);

// Of the oldest dirty data of a device, or 0.
int64_t dirty_age_ns(flusher_t *flusher);

// The span starts at a block that can be written now. It has no file if there is no such block.
span_t pick_blocks(flusher_t *flusher, pick_t pick);

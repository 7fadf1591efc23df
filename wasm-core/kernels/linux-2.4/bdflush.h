// What is done when too much is dirty, and when it has been dirty for too long.
#pragma once

#include "kernels/linux-2.4/state.h"

// The number of dirty buffers above which a share of memory is passed.
static inline int64_t dirty_limit(int64_t percent) {
    return settings->machine.dirtyable_bytes * percent / 100 / buffer_size();
}

// How many buffers may turn dirty before balance_dirty() would do anything new. At least 1.
int64_t buffers_before_balance(void);

// A writer calls it after dirtying buffers.
step_t balance_dirty(thread_t *thread, int32_t device);

// kupdate's work. Under the patch it also writes young buffers while fewer than `goal` sectors are
// queued. Adds what it submits to `*sectors`.
step_t sync_old_buffers(thread_t *thread, int32_t device, int64_t goal, int64_t *sectors);

void bdflush_init(void);

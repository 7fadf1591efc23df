// The ways to let go of a locked buffer that has been changed.
#pragma once

#include "kernels/freebsd/state.h"

// A delayed write: the buffer stays dirty in the cache.
step_t bdwrite(thread_t *thread, file_t *file, int64_t block);

// Marks it dirty, and leaves it locked.
step_t bdirty(thread_t *thread, file_t *file, int64_t block);

// Sends it out.
step_t bawrite(thread_t *thread, file_t *file, int64_t block, cause_t cause);

// Sends it out and waits.
step_t bwrite(thread_t *thread, file_t *file, int64_t block, cause_t cause);

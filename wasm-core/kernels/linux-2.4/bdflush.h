// What is done when too much is dirty, and when it has been dirty for too long.
#pragma once

#include "kernels/linux-2.4/state.h"

// The number of dirty buffers above which writing starts.
int64_t soft_dirty_limit(void);

// The number above which writers are held back.
int64_t sync_dirty_limit(void);

static inline bool over_sync_limit(void) {
    return lru->all.dirty > sync_dirty_limit();
}

static inline bool over_either_limit(void) {
    return over_sync_limit() || lru->all.dirty > soft_dirty_limit();
}

// How many more buffers it takes to pass a limit.
static inline int64_t buffers_to_pass(int64_t limit) {
    return limit + 1 - lru->all.dirty;
}

// Names the higher limit that has been passed.
cause_t too_many_dirty(void);

// kupdate's sleep between rounds. While its interval is 0 it is stopped.
step_t kupdate_sleep(thread_t *thread);

void bdflush_init(void);

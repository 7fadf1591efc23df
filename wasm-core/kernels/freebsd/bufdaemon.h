// The daemon that keeps the number of dirty buffers down, from 2012.
#pragma once

#include "kernels/freebsd/state.h"

void bufdaemon_start(void);

// Wakes it if at least this many buffers are dirty.
step_t bd_wakeup(thread_t *thread, int64_t level);

// Holds a writer back, before it locks its vnode, while too many buffers are dirty.
step_t bwillwrite(thread_t *thread, const vnode_t *vp);

// Gathers neighbouring dirty blocks into large requests.
#pragma once

#include "kernels/freebsd/state.h"

// Takes a locked buffer that has just been filled to its end, and releases it.
step_t cluster_write(thread_t *thread, vnode_t *vp, int64_t lbn, int64_t seqcount);

// The queue of dirty buffers, and bufdaemon's place in it.
#pragma once

#include "kernels/freebsd/state.h"

void dirty_queue_add(buf_t *bp);
void dirty_queue_remove(buf_t *bp);

skip_t reason_to_skip(const buf_t *bp);

// Moves the sentinel past the buffers to skip and the first that is not, and returns that one. It
// returns NULL at the end of the queue, or if it has stopped on the way: see `stride_is_partial`.
buf_t *take_stride(bufdaemon_t *daemon);

// Why the latest pass went by this buffer, if it did.
skip_t latest_skip(const bufdaemon_t *daemon, const buf_t *bp);

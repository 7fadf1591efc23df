// Finding, locking, counting and submitting buffers.
#pragma once

#include "kernels/freebsd/state.h"

// NULL if the block is neither dirty nor locked.
buf_t *incore(const file_t *file, int64_t block);

// Sleeps until this thread has the block's buffer locked. incore() then finds it.
step_t getblk(thread_t *thread, file_t *file, int64_t block);

// Unlocks a buffer. A dirty one goes to the tail of the dirty queue.
void bqrelse(thread_t *thread, buf_t *bp);

// Counts a locked buffer as dirty. Returns whether it was clean.
bool buf_count_dirty(buf_t *bp);
void bundirty(buf_t *bp);

// Sends out neighbouring blocks as one request, and does not wait. Each buffer is locked by this
// thread or by nobody. They count as clean from now on, and stay locked until the write completes.
step_t bstrategy(thread_t *thread, file_t *file, int64_t first, int64_t count, cause_t cause);

void bufdone(const io_t *io);

// Sleeps until the block is not in flight.
step_t bufwait(thread_t *thread, file_t *file, int64_t block);

// Under FULL_PREEMPTION, a better thread that has just been woken runs at once.
step_t maybe_preempt(thread_t *thread);

static inline bool buf_is_flushable(const buf_t *bp) {
    return bp && bp->delwri && !bp->lock.owner;
}

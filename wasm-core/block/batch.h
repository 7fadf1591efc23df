// I/O that its submitter waits for itself, since no page of the cache stands for it: a flush, a
// trim, a block of the journal, or O_DIRECT.
#pragma once

#include "block/queue.h"

// An I/O joins one by naming it as its `batch`.
typedef struct io_batch {
    int64_t pending;
    wait_queue_t waiters;
    void (*done)(struct io_batch *batch); // Called when none is pending any more. May be NULL.
} io_batch_t;

// Counts one off. A submitter that may sleep part-way counts itself as pending until it is through.
void batch_put(io_batch_t *batch);

step_t batch_wait(thread_t *thread, io_batch_t *batch, queue_t *queue, cause_t cause);

// Empties the device's own cache, if it says that it has one which a power cut would wipe.
step_t blkdev_issue_flush(thread_t *thread, queue_t *queue, rule_t work);

// The same as the first half of a write with REQ_PREFLUSH. If a flush was needed, it keeps its
// slot, and the caller must go on to submit one I/O that `follows_flush`.
step_t blkdev_issue_preflush(thread_t *thread, queue_t *queue, rule_t work);

// Tells an SSD that these sectors are no longer wanted.
step_t blkdev_issue_discard(thread_t *thread, queue_t *queue, int64_t sector, int64_t sectors);

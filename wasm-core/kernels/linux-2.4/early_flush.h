// Phillips's patch to 2.4.5: flush early, but no more than the disk is estimated to take.
#pragma once

#include "kernels/linux-2.4/state.h"

#define POLL_NS (100 * NS_PER_MS)
#define POLLS_KEPT 40

// Amounts are in sectors, and rates in sectors per poll.
typedef struct estimator {
    int32_t device, op; // What it watches. NONE for all.
    int64_t bandwidth_sectors, bandwidth_sample;
    int64_t submitted0, completed0, countdown_ns;
    bool drained; // A completion has emptied the queue since the last poll.

    // Only the View needs these.
    int64_t busy0_ns, polls;
    view_poll_t history[POLLS_KEPT];
} estimator_t;

void estimators_create(void);

// The one that sizes the writes to a device.
estimator_t *estimator_for(int32_t device);

// How long its devices have worked on what it watches.
int64_t estimator_busy_ns(const estimator_t *estimator);

// How full early flushing makes the queue.
static inline int64_t queued_goal(const estimator_t *estimator) {
    return estimator->bandwidth_sectors * 3 / 2;
}

void blk_finished_io(const io_t *io);

// kupdate's work in 2.4.5. Under the patch it also writes young buffers while fewer than `goal`
// sectors are queued. Adds what it submits to `*sectors`.
step_t sync_old_buffers(thread_t *thread, int32_t device, int64_t goal, int64_t *sectors);

// What the patched kupdate does after each of its short sleeps.
step_t poll_and_flush(thread_t *thread);

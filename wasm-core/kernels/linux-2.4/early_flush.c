// The bandwidth estimator and the early flush, from Daniel Phillips's description and patch.
//
// Ten times a second kupdate counts the sectors completed. If the queue never ran dry, that is what
// the disk can do: a full sample. Otherwise it is only a lower bound: a partial one. A filter
// follows the samples, and an idle disk is given one and a half polls' worth of the oldest dirty
// buffers. The patch does not measure how long a poll really took, and nor does this. The
// estimators other than the shared one are our reading of what the post proposes.
#include "kernels/linux-2.4/early_flush.h"

#include "kernels/linux-2.4/ll_rw_blk.h"
#include "kernels/linux-2.4/walk.h"
#include "sim/trace.h"

void estimators_create(void) {
    bool per_device = settings->run.estimator == ESTIMATOR_PER_DEVICE;
    bool per_direction = settings->run.estimator == ESTIMATOR_PER_DIRECTION;
    lru->nr_estimators = per_device ? settings->nr_devices : per_direction ? OP_COUNT : 1;
    lru->estimators = arena_new(estimator_t, lru->nr_estimators);
    for (int32_t id = 0; id < lru->nr_estimators; id++) {
        estimator_t *estimator = &lru->estimators[id];
        estimator->device = per_device ? id : NODEV;
        estimator->op = per_direction ? id : NONE;
        estimator->bandwidth_sectors = settings->run.bandwidth_sectors;
        estimator->bandwidth_sample = settings->run.bandwidth_sample;
    }
}

static estimator_t *estimator_of(int32_t device, op_t op) {
    if (settings->run.estimator == ESTIMATOR_PER_DEVICE)
        return &lru->estimators[device];
    return &lru->estimators[settings->run.estimator == ESTIMATOR_PER_DIRECTION ? op : 0];
}

estimator_t *estimator_for(int32_t device) {
    return estimator_of(device, OP_WRITE);
}

void blk_finished_io(const io_t *io) {
    estimator_t *estimator = estimator_of(device_of(io->file), io->op);
    estimator->drained |= queued_sectors(estimator->device, estimator->op) == 0;
}

int64_t estimator_busy_ns(const estimator_t *estimator) {
    int64_t sum_ns = 0;
    for_each_queue (queue)
        for (op_t op = 0; op < OP_COUNT; op++)
            if (estimator_of(queue->device.id, op) == estimator)
                sum_ns += device_busy_ns(&queue->device, op);
    return sum_ns;
}

static view_poll_t take_sample(estimator_t *estimator) {
    int64_t completed = completed_sectors(estimator->device, estimator->op) - estimator->completed0;
    sample_t kind = completed > 0 ? SAMPLE_FULL : SAMPLE_NONE;
    if (estimator->drained)
        kind = SAMPLE_PARTIAL;
    int64_t worked_ns = estimator_busy_ns(estimator) - estimator->busy0_ns;
    estimator->completed0 += completed;
    estimator->busy0_ns += worked_ns;
    estimator->drained = false;
    // A partial sample is only a lower bound, so it can only raise what is believed.
    if (kind == SAMPLE_FULL || completed > estimator->bandwidth_sample)
        estimator->bandwidth_sample = completed;
    if (settings->run.estimator != ESTIMATOR_MANUAL)
        estimator->bandwidth_sectors =
            (3 * estimator->bandwidth_sectors + estimator->bandwidth_sample) / 4;
    return (view_poll_t){.estimator = estimator - lru->estimators,
                         .at_ns = now_ns(),
                         .kind = kind,
                         .completed = completed,
                         .busy_ns = worked_ns,
                         .estimate = estimator->bandwidth_sectors,
                         .queued = queued_sectors(estimator->device, NONE)};
}

// The disk is idle if nobody has submitted anything since the last poll, and little is queued.
static poll_t judge(estimator_t *estimator, int64_t queued) {
    int64_t submitted = submitted_sectors(estimator->device, NONE);
    bool idle = submitted == estimator->submitted0 && queued < estimator->bandwidth_sectors;
    estimator->submitted0 = submitted;
    estimator->countdown_ns -= POLL_NS;
    if (estimator->op == OP_READ)
        return POLL_BUSY;
    if (idle)
        return POLL_IDLE;
    return estimator->countdown_ns < 0 ? POLL_FORCED : POLL_BUSY;
}

// How many buffers at the head are due, and why. The patch fixes the age limit when it starts.
static int64_t due_at_head(int32_t device, int64_t goal, int64_t began_ns, cause_t *cause) {
    const run_t *oldest = dirty_list_first(device, false);
    if (!oldest)
        return 0;
    int64_t age_ns = (is_patched() ? began_ns : now_ns()) - oldest->dirtied_ns;
    if (age_ns >= settings->sysctl.age_buffer_ns) {
        *cause = cause_comparing(RULE_EXPIRED, device, 0, settings->sysctl.age_buffer_ns);
        return oldest->count;
    }
    int64_t queued = queued_sectors(device, NONE);
    *cause = cause_comparing(RULE_EARLY_FLUSH, device, queued, goal);
    return div_round_up(max(goal - queued, 0), buffer_sectors());
}

step_t sync_old_buffers(thread_t *thread, int32_t device, int64_t goal, int64_t *sectors) {
    struct {
        pass_t pass;
        int64_t began_ns, due;
    } *f = NULL;
    BEGIN(thread, f);
    f->began_ns = now_ns();
    f->pass.site = FN_FLUSH_DIRTY_BUFFERS;
    while ((f->due = due_at_head(device, goal, f->began_ns, &f->pass.cause)) > 0) {
        AWAIT(write_oldest_buffers(thread, device, f->due, &f->pass));
        *sectors += f->pass.taken * buffer_sectors();
    }
    queues_unplug();
    END;
}

step_t poll_and_flush(thread_t *thread) {
    struct {
        estimator_t *estimator;
        view_poll_t *poll;
    } *f = NULL;
    BEGIN(thread, f);
    for (f->estimator = lru->estimators; f->estimator < lru->estimators + lru->nr_estimators;
         f->estimator++) {
        f->poll = &f->estimator->history[f->estimator->polls++ % POLLS_KEPT];
        *f->poll = take_sample(f->estimator);
        f->poll->verdict = judge(f->estimator, f->poll->queued);
        if (f->poll->verdict != POLL_BUSY) {
            AWAIT(sync_old_buffers(thread, f->estimator->device, queued_goal(f->estimator),
                                   &f->poll->flushed));
            f->estimator->countdown_ns = settings->sysctl.interval_ns;
            // As posted, sync_old_buffers() returns 0, so at the next poll kupdate mistakes its own
            // writes for somebody else's.
            if (lru->early_flush == EARLY_FLUSH_AS_INTENDED)
                f->estimator->submitted0 += f->poll->flushed;
        }
        trace_emit(TRACE_POLL, f->poll->estimator, f->poll->kind, f->poll->estimate,
                   f->poll->flushed);
    }
    END;
}

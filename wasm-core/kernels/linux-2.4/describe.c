// Describes the dirty list, the latest turns with its lock, and the estimators.
#include "kernels/linux-2.4/operations.h"

#include "kernels/linux-2.4/bdflush.h"
#include "kernels/linux-2.4/early_flush.h"
#include "kernels/linux-2.4/io_request_lock.h"
#include "kernels/linux-2.4/ll_rw_blk.h"
#include "sim/output.h"

void lru_marks(int64_t bytes[MARK_COUNT]) {
    bytes[MARK_NFRACT] = soft_dirty_limit() * buffer_size();
    bytes[MARK_NFRACT_SYNC] = sync_dirty_limit() * buffer_size();
}

void lru_counters(int64_t values[COUNTER_COUNT]) {
    values[COUNTER_WALKS] = lru->walks;
    values[COUNTER_WALK_TAKEN] = lru->taken;
    values[COUNTER_WALK_SKIPPED] = lru->skipped;
    values[COUNTER_DEEPEST_WALK] = lru->deepest;
}

int64_t lru_bandwidth(int32_t device) {
    return is_patched()
               ? estimator_for(device)->bandwidth_sectors * SECTOR_SIZE * (NS_PER_S / POLL_NS)
               : NONE;
}

static void describe_list(void) {
    const thread_t *owner = lru->lru_list_lock.owner;
    const run_t *oldest = list_first(&lru->all.runs, run_t, on_list);
    *output_add(view_lru_t) = (view_lru_t){
        .buffer_bytes = buffer_size(),
        .buffers = lru->all.dirty,
        .separate_lists = is_fixed_by(SWEEP_FIX_PER_DEVICE_LISTS),
        .owner = owner ? owner->id : NONE,
        .deep_thread = lru->deep_walk.steps > 0 ? lru->deep_walk.thread : NONE,
        .deep_device = lru->deep_walk.device,
        .deep_listed = lru->deep_walk.listed,
        .deep_steps = lru->deep_walk.steps,
        .deep_taken = lru->deep_walk.taken,
        .deep_ns = lru->deep_walk.ends_ns,
        .oldest_ns = oldest ? oldest->dirtied_ns : NONE,
    };
}

static void describe_turn(const walk_t *walk) {
    *output_add(view_turn_t) = (view_turn_t){
        .thread = walk->thread,
        .device = walk->device,
        .sent_to = walk->sent_to,
        .listed = walk->listed,
        .start = walk->start,
        .steps = walk->steps,
        .taken = walk->taken,
        .began_ns = walk->began_ns,
        .ends_ns = walk->ends_ns,
    };
}

static void describe_estimator(const estimator_t *estimator) {
    *output_add(view_estimator_t) = (view_estimator_t){
        .device = estimator->device,
        .op = estimator->op,
        .estimate = estimator->bandwidth_sectors,
        .completed = completed_sectors(estimator->device, estimator->op) - estimator->completed0,
        .busy_ns = estimator_busy_ns(estimator) - estimator->busy0_ns,
        .queued = queued_sectors(estimator->device, NONE),
        .goal = queued_goal(estimator),
    };
    for (int64_t poll = max(estimator->polls - POLLS_KEPT, 0); poll < estimator->polls; poll++)
        *output_add(view_poll_t) = estimator->history[poll % POLLS_KEPT];
}

void lru_describe(int32_t focus_task) {
    (void)focus_task;
    describe_list();
    io_request_lock_describe();
    for (int64_t turn = max(lru->nr_turns - TURNS_KEPT, 0); turn < lru->nr_turns; turn++)
        describe_turn(&lru->turns[turn % TURNS_KEPT]);
    for (int32_t id = 0; is_patched() && id < lru->nr_estimators; id++)
        describe_estimator(&lru->estimators[id]);
}

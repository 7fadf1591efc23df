// Describes the head of the dirty list, the walk that is under way, and the estimators.
#include "kernels/linux-2.4/operations.h"

#include "kernels/linux-2.4/bdflush.h"
#include "kernels/linux-2.4/early_flush.h"
#include "kernels/linux-2.4/ll_rw_blk.h"
#include "sim/output.h"

#define CELLS_MAX 256
#define CELLS_PER_LIST_MAX 64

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

// A cell goes to the device that is owed the most, among those that have buffers in it.
static void close_cell(view_lru_cell_t *cell, int64_t *owed, uint32_t present) {
    cell->device = NONE;
    for (int32_t id = 0; id < settings->nr_devices; id++)
        if ((present >> id & 1) && (cell->device == NONE || owed[id] > owed[cell->device]))
            cell->device = id;
    owed[cell->device] -= cell->buffers;
}

static void describe_cells(const list_t *runs, size_t link_offset, int64_t each, int64_t most) {
    int64_t owed[DEVICES_MAX] = {0};
    uint32_t present = 0;
    view_lru_cell_t *cell = NULL;
    for (link_t *link = runs->head; link; link = link->next) {
        const run_t *run = link_owner(link, link_offset);
        for (int64_t left = run->count; left > 0;) {
            if (!cell && most-- == 0)
                return;
            if (!cell) {
                cell = output_add(view_lru_cell_t);
                cell->file = run->file->id;
                cell->block = run->first + run->count - left;
                present = 0;
            }
            int64_t count = min(left, each - cell->buffers);
            owed[device_of(run->file)] += count;
            present |= 1U << device_of(run->file);
            cell->buffers += count;
            left -= count;
            if (cell->buffers == each || (left == 0 && !link->next)) {
                close_cell(cell, owed, present);
                cell = NULL;
            }
        }
    }
}

static void describe_list(int64_t each) {
    const lock_t *lock = &lru->lru_list_lock;
    const walk_t *walk = &lru->walk;
    const run_t *oldest = list_first(&lru->all.runs, run_t, on_list);
    bool separate = is_fixed_by(SWEEP_FIX_PER_DEVICE_LISTS);
    bool walking = lock->owner && lock->owner->id == walk->thread && now_ns() < walk->ends_ns;
    *output_add(view_lru_t) = (view_lru_t){
        .buffer_bytes = buffer_size(),
        .buffers = lru->all.dirty,
        .each = each,
        .separate_lists = separate,
        .owner = lock->owner ? lock->owner->id : NONE,
        .site = lock->site,
        .walking = walking,
        .walk_done = walking ? mult_frac(walk->steps, now_ns() - walk->began_ns,
                                         walk->ends_ns - walk->began_ns)
                             : walk->steps,
        .deep_thread = lru->deep_walk.steps > 0 ? lru->deep_walk.thread : NONE,
        .deep_device = lru->deep_walk.device,
        .deep_listed = lru->deep_walk.listed,
        .deep_start = lru->deep_walk.start,
        .deep_steps = lru->deep_walk.steps,
        .deep_taken = lru->deep_walk.taken,
        .deep_ns = lru->deep_walk.ends_ns,
        .oldest_ns = oldest ? oldest->dirtied_ns : NONE,
    };
    if (!separate)
        describe_cells(&lru->all.runs, offsetof(run_t, on_list), each, CELLS_MAX);
    for (int32_t id = 0; separate && id < settings->nr_devices; id++)
        describe_cells(&buffers_of(id)->runs, offsetof(run_t, on_device), each, CELLS_PER_LIST_MAX);
}

static void describe_estimator(const estimator_t *estimator) {
    *output_add(view_estimator_t) = (view_estimator_t){
        .device = estimator->device,
        .op = estimator->op,
        .estimate = estimator->bandwidth_sectors,
        .sample = estimator->bandwidth_sample,
        .transfers = estimator->transfers_sectors,
        .queued = queued_sectors(estimator->device, NONE),
        .goal = queued_goal(estimator),
    };
    for (int64_t poll = max(estimator->polls - POLLS_KEPT, 0); poll < estimator->polls; poll++)
        *output_add(view_poll_t) = estimator->history[poll % POLLS_KEPT];
}

void lru_describe(int64_t bin_bytes, int32_t focus_task) {
    (void)focus_task;
    describe_list(max(bin_bytes / buffer_size(), 1));
    for (int32_t id = 0; is_patched() && id < lru->nr_estimators; id++)
        describe_estimator(&lru->estimators[id]);
}

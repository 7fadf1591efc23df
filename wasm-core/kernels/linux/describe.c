// Describes the thresholds, the braking curve, and each flusher with its lists.
#include "kernels/linux/operations.h"

#include "kernels/linux/cache_lines.h"
#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/timer.h"
#include "sim/output.h"

#define CURVE_STEPS 24
#define LISTED_MAX 16

// The position ratio of a device that has all the dirty pages, or NONE if no speed is set.
static int64_t ratio_at(int64_t level) {
    const controller_t *controller = dom->version->controller;
    dirty_throttle_control_t dtc = {.wb = first_wb_of(queues), .dirty = level, .wb_dirty = level};
    domain_dirty_limits(&dtc, false);
    dtc.wb_thresh = dtc.thresh;
    return controller ? controller->curve(&dtc) : NONE;
}

static bool has_controller(void) {
    return ratio_at(0) != NONE;
}

void linux_group_marks(int32_t group, int64_t bytes[MARK_COUNT]) {
    dirty_throttle_control_t dtc = {.group = group};
    domain_dirty_avail(&dtc, true);
    domain_dirty_limits(&dtc, false);
    bytes[MARK_BACKGROUND] = dtc.bg_thresh * PAGE_SIZE;
    bytes[MARK_FREERUN] = dirty_freerun_ceiling(dtc.thresh, dtc.bg_thresh) * PAGE_SIZE;
    bytes[MARK_LIMIT] = dtc.thresh * PAGE_SIZE;
    if (dom->version->controller) {
        bytes[MARK_SETPOINT] = dom->version->controller->setpoint(&dtc) * PAGE_SIZE;
        bytes[MARK_LIMIT] = hard_dirty_limit(&dtc) * PAGE_SIZE;
    }
}

void linux_marks(int64_t bytes[MARK_COUNT]) {
    linux_group_marks(ROOT_GROUP, bytes);
}

void linux_counters(int64_t values[COUNTER_COUNT]) {
    values[COUNTER_BALANCE_CALLS] = dom->balance_calls;
    values[COUNTER_ZERO_PAUSES] = dom->zero_pauses;
    values[COUNTER_FOREGROUND_PAGES] = dom->foreground_pages;
    values[COUNTER_PARTIAL_PAGE_READS] = dom->partial_page_reads;
}

static void describe_curve(void) {
    int64_t marks[MARK_COUNT] = {0};
    linux_marks(marks);
    for (int64_t step = 0; step <= CURVE_STEPS; step++) {
        int64_t level =
            marks[MARK_FREERUN] + (marks[MARK_LIMIT] - marks[MARK_FREERUN]) * step / CURVE_STEPS;
        int64_t ratio = ratio_at(level / PAGE_SIZE);
        *output_add(view_curve_t) = (view_curve_t){level, step == CURVE_STEPS ? 0 : ratio};
    }
}

static void describe_lists(const bdi_writeback_t *wb) {
    const list_t *lists[FILE_LIST_COUNT] = {
        [LIST_B_IO] = &wb->b_io, [LIST_B_MORE_IO] = &wb->b_more_io, [LIST_B_DIRTY] = &wb->b_dirty};
    int listed = 0;
    for (file_list_t list = 0; list < FILE_LIST_COUNT; list++) {
        list_for_each (inode, lists[list], inode_t, link) {
            if (listed++ == LISTED_MAX)
                return;
            *output_add(view_listed_t) = (view_listed_t){
                .device = wb->device,
                .group = wb->group,
                .list = list,
                .file = inode->file->id,
                .task = inode->file->task,
                .copy = inode->file->copy,
                .dirty_bytes = inode->file->tally.dirty,
                .dirtied_ns = jiffies_to_ns(inode->dirtied_when - INITIAL_JIFFIES),
            };
        }
    }
}

static void describe_flusher(bdi_writeback_t *wb) {
    const pass_t *pass = &wb->pass;
    cause_t reason = pass->work ? pass->work->reason : cause_of(RULE_NO_WORK);
    dirty_throttle_control_t dtc;
    wb_dirty_limits(&dtc, wb, wb->group, false);
    *output_add(view_flusher_t) = (view_flusher_t){
        .device = wb->device,
        .group = wb->group,
        .thread = wb->flusher.id,
        CAUSE_FIELDS(reason),
        .file = pass->inode ? pass->inode->file->id : NONE,
        .turn_bytes = pass->inode && !pass->wbc.sync_all ? pass->wbc.nr_to_write * PAGE_SIZE : NONE,
        .turn_done_bytes = pass->inode ? pass->wbc.written * PAGE_SIZE : 0,
        .next_wake_ns = event_due_ns(&wb->dwork),
        .listed_files = wb_nr_inodes(wb),
        .foreground = wb->foreground,
        .ratelimit_bytes_s = has_controller() ? wb->dirty_ratelimit * PAGE_SIZE : NONE,
        .share_bytes = dtc.wb_thresh * PAGE_SIZE,
        .estimate_bytes_s =
            dom->version->estimates_bandwidth ? wb->avg_write_bandwidth * PAGE_SIZE : NONE,
    };
    describe_lists(wb);
}

void linux_describe(int32_t focus_task) {
    (void)focus_task;
    if (has_controller())
        describe_curve();
    for_each_wb (wb)
        describe_flusher(wb);
    cache_lines_describe();
}

void linux_describe_process(const process_t *process) {
    const task_struct_t *current = task_of(process);
    if (current && current->reckoning.at_ns > 0)
        *output_add(view_reckoning_t) = current->reckoning;
}

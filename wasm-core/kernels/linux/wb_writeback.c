// wb_writeback() and writeback_sb_inodes() of fs/fs-writeback.c: the walk over the dirty files.
//
// Files wait on b_dirty, oldest first. Those that a job wants move to b_io, and each gets a turn
// of about half a second's writing. One that used up its turn waits on b_more_io for another.
// Leaves out I_SYNC: only the flusher would set it here, so nobody could ever find it set.
#include "kernels/linux/wb_writeback.h"

#include "kernels/linux/thresholds.h"
#include "kernels/linux/timer.h"
#include "kernels/linux/writepages.h"
#include "sim/trace.h"

#define MIN_WRITEBACK_PAGES 1024

void inode_io_list_move(inode_t *inode, list_t *list) {
    if (inode->io_list)
        list_del(inode->io_list, &inode->link);
    inode->io_list = list;
    if (list)
        list_add_tail(list, &inode->link);
}

// Pages in flight do not count here, though they do when writers are throttled.
bool wb_over_bg_thresh(const bdi_writeback_t *wb, cause_t *why) {
    dirty_throttle_control_t dtc = {0};
    domain_dirty_limits(&dtc, false);
    *why = cause_comparing(RULE_OVER_BACKGROUND, wb->id, nr_reclaimable() * PAGE_SIZE,
                           dtc.bg_thresh * PAGE_SIZE);
    if (why->value <= why->limit)
        *why = cause_comparing(RULE_OVER_BACKGROUND_SHARE, wb->id, wb_reclaimable(wb) * PAGE_SIZE,
                               wb_calc_thresh(wb, dtc.bg_thresh) * PAGE_SIZE);
    return why->value > why->limit;
}

static void queue_io(bdi_writeback_t *wb, int64_t dirtied_before) {
    inode_t *inode = NULL;
    while ((inode = list_first(&wb->b_more_io, inode_t, link)))
        inode_io_list_move(inode, &wb->b_io);
    while ((inode = list_first(&wb->b_dirty, inode_t, link)) &&
           inode->dirtied_when <= dirtied_before)
        inode_io_list_move(inode, &wb->b_io);
}

static int64_t writeback_chunk_size(const bdi_writeback_t *wb, const wb_writeback_work_t *work) {
    if (work->for_sync)
        return NEVER;
    int64_t pages = min(min(wb->avg_write_bandwidth / 2, dom->dirty_limit / 8), work->nr_pages);
    return (pages + MIN_WRITEBACK_PAGES) / MIN_WRITEBACK_PAGES * MIN_WRITEBACK_PAGES;
}

static void requeue_inode(inode_t *inode, const writeback_control_t *wbc) {
    bdi_writeback_t *wb = inode->wb;
    const inode_t *newest = list_last(&wb->b_dirty, inode_t, link);
    if (inode->file->tally.dirty == 0) {
        inode_io_list_move(inode, NULL);
    } else if (wbc->written >= wbc->nr_to_write) {
        inode_io_list_move(inode, &wb->b_more_io);
    } else {
        // b_dirty must stay in order of age, and a sync must not meet the same file for ever.
        if (wbc->sync_all || (newest && inode->dirtied_when < newest->dirtied_when))
            inode->dirtied_when = jiffies();
        inode_io_list_move(inode, &wb->b_dirty);
    }
}

// One pass over b_io. Progress is a page written or a file found clean.
static step_t writeback_sb_inodes(bdi_writeback_t *wb, wb_writeback_work_t *work, bool *progress) {
    int64_t *start_time = NULL;
    BEGIN(&wb->flusher, start_time);
    *start_time = jiffies();
    *progress = false;
    while ((wb->inode = list_first(&wb->b_io, inode_t, link))) {
        wb->wbc = (writeback_control_t){.reason = work->reason,
                                        .sync_all = work->for_sync,
                                        .nr_to_write = writeback_chunk_size(wb, work)};
        wb->wbc.reason.actor = wb->flusher.id;
        trace_emit(TRACE_FILE_TURN, wb->id, wb->inode->file->id,
                   work->for_sync ? NONE : wb->wbc.nr_to_write * PAGE_SIZE, 0);
        AWAIT(do_writepages(&wb->flusher, wb->inode, &wb->wbc));
        work->nr_pages -= wb->wbc.written;
        requeue_inode(wb->inode, &wb->wbc);
        *progress |= wb->wbc.written > 0 || !wb->inode->io_list;
        if (*progress && (work->nr_pages <= 0 || jiffies() > *start_time + HZ / 10))
            break;
    }
    wb->inode = NULL;
    END;
}

// Background and periodic jobs could go on for ever, so they give way to any other.
static bool should_go_on(const bdi_writeback_t *wb, wb_writeback_work_t *work) {
    if (work->nr_pages <= 0 ||
        ((work->for_background || work->for_kupdate) && !list_empty(&wb->work_list)))
        return false;
    return !work->for_background || wb_over_bg_thresh(wb, &work->reason);
}

static int64_t dirtied_before(const wb_writeback_work_t *work, int64_t start_time) {
    if (work->for_kupdate)
        return jiffies() - centisecs_to_jiffies(settings->sysctl.dirty_expire_centisecs);
    return work->for_background ? jiffies() : start_time;
}

step_t wb_writeback(bdi_writeback_t *wb, wb_writeback_work_t *work) {
    struct {
        int64_t start_time, budget;
        bool progress;
    } *f = NULL;
    BEGIN(&wb->flusher, f);
    f->start_time = jiffies();
    f->budget = work->nr_pages;
    wb->work = work;
    trace_emit(TRACE_JOB_START, wb->id, work->reason.rule, work->reason.value, work->reason.limit);
    while (should_go_on(wb, work)) {
        if (list_empty(&wb->b_io))
            queue_io(wb, dirtied_before(work, f->start_time));
        AWAIT(writeback_sb_inodes(wb, work, &f->progress));
        if (!f->progress && list_empty(&wb->b_more_io))
            break;
    }
    trace_emit(TRACE_JOB_END, wb->id, work->reason.rule, (f->budget - work->nr_pages) * PAGE_SIZE,
               0);
    wb->work = NULL;
    END;
}

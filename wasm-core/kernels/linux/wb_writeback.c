// wb_writeback() and writeback_sb_inodes() of fs/fs-writeback.c: the walk over the dirty files.
//
// Files wait on b_dirty, oldest first. Those that a job wants move to b_io, and each gets a turn:
// 4 MiB in 3.0, and about half a second's writing since. One that used up its turn waits on
// b_more_io for another. Up to 3.1 throttled writers walk the same lists, each taking another file.
#include "kernels/linux/wb_writeback.h"

#include "kernels/linux/cache_lines.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/timer.h"
#include "kernels/linux/tracepoints.h"
#include "kernels/linux/writepages.h"
#include "machine/sched.h"
#include "sim/trace.h"

void inode_io_list_move(inode_t *inode, list_t *list) {
    if (inode->io_list)
        list_del(inode->io_list, &inode->link);
    inode->io_list = list;
    if (list)
        list_add_tail(list, &inode->link);
}

static bool memcg_over_bg_thresh(bdi_writeback_t *wb, cause_t *why) {
    dirty_throttle_control_t mdtc = {.wb = wb, .group = wb->group};
    domain_dirty_avail(&mdtc, false);
    domain_dirty_limits(&mdtc, false);
    bool whole = mdtc.dirty > mdtc.bg_thresh;
    int64_t dirty = whole ? mdtc.dirty : wb_reclaimable(wb);
    int64_t thresh = whole ? mdtc.bg_thresh : wb_calc_memcg_thresh(wb, mdtc.bg_thresh);
    if (dirty > thresh)
        *why = cause_comparing(RULE_OVER_GROUP_BACKGROUND, wb->device, dirty * PAGE_SIZE,
                               thresh * PAGE_SIZE);
    return dirty > thresh;
}

// Pages in flight do not count here, though they do when writers are throttled.
bool wb_over_bg_thresh(bdi_writeback_t *wb, cause_t *why) {
    dirty_throttle_control_t dtc = {.wb = wb, .thread = &wb->flusher};
    domain_dirty_limits(&dtc, false);
    trace_global_dirty_state(&dtc);
    *why = cause_comparing(RULE_OVER_BACKGROUND, wb->device, nr_reclaimable() * PAGE_SIZE,
                           dtc.bg_thresh * PAGE_SIZE);
    if (why->value <= why->limit && dom->version->has_background_share)
        *why =
            cause_comparing(RULE_OVER_BACKGROUND_SHARE, wb->device, wb_reclaimable(wb) * PAGE_SIZE,
                            wb_calc_thresh(wb, dtc.bg_thresh) * PAGE_SIZE);
    return why->value > why->limit || (wb->group != ROOT_GROUP && memcg_over_bg_thresh(wb, why));
}

void queue_io(bdi_writeback_t *wb, int64_t dirtied_before) {
    list_for_each (inode, &wb->b_more_io, inode_t, link)
        inode->io_list = &wb->b_io;
    if (!list_empty(&wb->b_more_io))
        list_move_front(&wb->b_more_io, wb->b_more_io.tail, wb->b_more_io.length, &wb->b_io);
    inode_t *inode = NULL;
    while ((inode = list_first(&wb->b_dirty, inode_t, link)) &&
           inode->dirtied_when <= dirtied_before)
        inode_io_list_move(inode, &wb->b_io);
}

int64_t writeback_chunk_size(const bdi_writeback_t *wb, int64_t budget) {
    int64_t half_a_second = wb->avg_write_bandwidth / 2;
    int64_t pages = min(min(half_a_second, global_wb_domain.dirty_limit / 8), budget);
    return (pages / MIN_WRITEBACK_PAGES + 1) * MIN_WRITEBACK_PAGES;
}

static void requeue_inode(inode_t *inode, const pass_t *pass) {
    const writeback_control_t *wbc = &pass->wbc;
    bdi_writeback_t *wb = inode->wb;
    const inode_t *newest = list_last(&wb->b_dirty, inode_t, link);
    if (inode->file->tally.dirty == 0) {
        inode_io_list_move(inode, NULL);
    } else if (wbc->written >= wbc->nr_to_write && inode->dirtied_when <= pass->dirtied_before) {
        inode_io_list_move(inode, &wb->b_more_io);
    } else {
        // b_dirty must stay in order of age, and a sync must not meet the same file for ever.
        if (wbc->sync_all || (newest && inode->dirtied_when < newest->dirtied_when))
            inode->dirtied_when = jiffies();
        inode_io_list_move(inode, &wb->b_dirty);
    }
}

// Takes the first file of b_io that nobody else is writing. Returns how many it looked at.
static int64_t claim_inode(bdi_writeback_t *wb, pass_t *pass) {
    int32_t passed = 0;
    list_for_each (inode, &wb->b_io, inode_t, link) {
        if (dom->version->pass_stops_at_new_file && inode->dirtied_when > pass->work->start_time)
            break;
        if (!inode->sync) {
            inode->sync = true;
            pass->inode = inode;
            break;
        }
        pass->busy = inode;
        inode->io_list = &wb->b_more_io;
        passed++;
    }
    if (passed > 0)
        list_move_front(&wb->b_io, &pass->busy->link, passed, &wb->b_more_io);
    return passed + 1;
}

// A flusher whose CPU time is not modelled takes no turns at the lock.
static step_t lock_lists(thread_t *thread, bdi_writeback_t *wb) {
    return thread->needs_cpu ? spin_lock(thread, wb->list_lock, FN_WRITEBACK_SB_INODES) : DONE;
}

static step_t unlock_lists(thread_t *thread, bdi_writeback_t *wb, int64_t inodes) {
    BEGIN_BARE(thread);
    if (thread->needs_cpu) {
        AWAIT(move_inodes(thread, FN_WRITEBACK_SB_INODES, inodes));
        spin_unlock(thread, wb->list_lock);
    }
    END;
}

static step_t writeback_single_inode(thread_t *thread, bdi_writeback_t *wb, pass_t *pass) {
    BEGIN_BARE(thread);
    SIM_ASSERT(pass->inode);
    pass->wbc = (writeback_control_t){
        .reason = pass->work->reason,
        .sync_all = pass->work->for_sync,
        .nr_to_write = pass->work->for_sync ? NEVER : dom->version->chunk_size(wb, pass->budget)};
    pass->wbc.reason.actor = thread->id;
    trace_emit(TRACE_FILE_TURN, wb->device, pass->inode->file->id,
               pass->wbc.sync_all ? NONE : pass->wbc.nr_to_write * PAGE_SIZE, 0);
    AWAIT(cpu_burn(thread, FN_WRITEBACK_SINGLE_INODE, settings->machine.inode_write_time_ns));
    AWAIT(do_writepages(thread, pass->inode, &pass->wbc));
    AWAIT(lock_lists(thread, wb));
    SIM_ASSERT(pass->inode);
    pass->budget -= pass->wbc.written;
    pass->written += pass->wbc.written;
    pass->inode->sync = false;
    wake_up_all(&pass->inode->sync_waiters);
    requeue_inode(pass->inode, pass);
    pass->progress |= pass->wbc.written > 0 || !pass->inode->io_list;
    pass->inode = NULL;
    AWAIT(unlock_lists(thread, wb, 1));
    END;
}

// One pass over b_io. Progress is a page written or a file found clean.
static step_t writeback_sb_inodes(thread_t *thread, bdi_writeback_t *wb, pass_t *pass) {
    struct {
        int64_t start_time, looked_at;
    } *f = NULL;
    BEGIN(thread, f);
    pass->dirtied_before = dom->version->second_turn_cutoff(pass->work);
    for (f->start_time = jiffies();;) {
        AWAIT(lock_lists(thread, wb));
        f->looked_at = claim_inode(wb, pass);
        AWAIT(unlock_lists(thread, wb, f->looked_at));
        if (!pass->inode)
            break;
        AWAIT(writeback_single_inode(thread, wb, pass));
        bool late = dom->version->pass_has_time_limit && jiffies() > f->start_time + HZ / 10;
        if (pass->progress && (pass->budget <= 0 || late))
            break;
    }
    END;
}

step_t writeback_inodes_wb(thread_t *thread, bdi_writeback_t *wb, int64_t nr_pages,
                           int64_t *written) {
    struct {
        wb_writeback_work_t work;
        pass_t pass;
    } *f = NULL;
    BEGIN(thread, f);
    f->work = (wb_writeback_work_t){.reason = cause_comparing(RULE_FOREGROUND, wb->device, 0, 0),
                                    .start_time = jiffies()};
    f->pass = (pass_t){.work = &f->work, .budget = nr_pages};
    if (list_empty(&wb->b_io))
        queue_io(wb, NEVER);
    wb->foreground++;
    AWAIT(writeback_sb_inodes(thread, wb, &f->pass));
    wb->foreground--;
    *written += f->pass.written;
    END;
}

// Background and periodic jobs could go on for ever, so they give way to any other.
static bool should_go_on(bdi_writeback_t *wb, wb_writeback_work_t *work) {
    if (work->nr_pages <= 0 ||
        ((work->for_background || work->for_kupdate) && !list_empty(&wb->work_list)))
        return false;
    return !work->for_background || wb_over_bg_thresh(wb, &work->reason);
}

int64_t dirtied_before(const wb_writeback_work_t *work) {
    if (work->for_kupdate)
        return jiffies() - centisecs_to_jiffies(settings->sysctl.dirty_expire_centisecs);
    if (work->for_background && dom->version->background_takes_new_files)
        return jiffies();
    return work->start_time;
}

int64_t any_file_goes_on(const wb_writeback_work_t *work) {
    (void)work;
    return NEVER;
}

int64_t only_old_files_go_on(const wb_writeback_work_t *work) {
    return work->for_kupdate ? dirtied_before(work) : jiffies();
}

void wb_begin_pass(bdi_writeback_t *wb, wb_writeback_work_t *work) {
    wb->pass = (pass_t){.work = work, .budget = work->nr_pages};
    if (list_empty(&wb->b_io)) {
        queue_io(wb, dirtied_before(work));
        work->queued = true;
    }
}

step_t wb_writeback(bdi_writeback_t *wb, wb_writeback_work_t *work) {
    thread_t *thread = &wb->flusher;
    pass_t *pass = &wb->pass;
    int64_t *budget = NULL;
    BEGIN(thread, budget);
    *budget = work->nr_pages;
    work->start_time = jiffies();
    pass->work = work;
    trace_emit(TRACE_JOB_START, wb->device, work->reason.rule, work->reason.value,
               work->reason.limit);
    while (should_go_on(wb, work)) {
        dom->version->begin_pass(wb, work);
        AWAIT(writeback_sb_inodes(thread, wb, pass));
        work->nr_pages -= pass->written;
        if (dom->version->after_pass)
            dom->version->after_pass(wb, work->start_time);
        if (pass->progress || (dom->version->refills_before_giving_up && !work->queued))
            continue;
        if (pass->busy && pass->busy->sync)
            AWAIT(sleep_on(thread, &pass->busy->sync_waiters, THREAD_WAITING_IO,
                           cause_comparing(RULE_INODE_SYNC, wb->device, 0, 0)));
        else if (list_empty(&wb->b_more_io) || !list_empty(&wb->b_io))
            break;
    }
    trace_emit(TRACE_JOB_END, wb->device, work->reason.rule, (*budget - work->nr_pages) * PAGE_SIZE,
               0);
    pass->work = NULL;
    END;
}

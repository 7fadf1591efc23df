// wb_workfn() of fs/fs-writeback.c: what wakes a flusher, and the jobs that it then takes on.
// wb_writeback.c has how a job is done.
//
// Unless writing back a file is given a cost, the flusher's own CPU time is left out, and with it
// its turns at the list lock. Two machine settings stand in for the time it takes to get a CPU.
#include "kernels/linux/fs_writeback.h"

#include "kernels/linux/bandwidth.h"
#include "kernels/linux/cache_lines.h"
#include "kernels/linux/timer.h"
#include "kernels/linux/wb_writeback.h"
#include "machine/sched.h"

static int64_t writeback_interval(void) {
    return centisecs_to_jiffies(settings->sysctl.dirty_writeback_centisecs);
}

static void dwork_fires(event_t *event) {
    bdi_writeback_t *wb = container_of(event, bdi_writeback_t, dwork);
    wb->dwork_is_immediate = false;
    wb->wanted = true;
    wake_up_all(&wb->idle);
}

void wb_wakeup(bdi_writeback_t *wb) {
    if (wb->dwork_is_immediate)
        return;
    const machine_settings_t *machine = &settings->machine;
    int64_t delay_ns =
        machine->flusher_wake_ns + machine->flusher_wake_per_task_ns * sched->run_queue.length;
    wb->dwork_is_immediate = true;
    event_schedule(&wb->dwork, now_ns() + delay_ns);
}

static void wb_wakeup_delayed(bdi_writeback_t *wb) {
    if (writeback_interval() > 0 && !event_pending(&wb->dwork))
        event_schedule(&wb->dwork, timer_fires_ns(writeback_interval()));
}

void wb_queue_work(bdi_writeback_t *wb, wb_writeback_work_t *work) {
    list_add_tail(&wb->work_list, &work->link);
    wb_wakeup(wb);
}

void wakeup_flusher_threads(void) {
    for_each_wb (wb) {
        if (wb_nr_inodes(wb) > 0 && !wb->start_all) {
            wb->start_all = true;
            wb_wakeup(wb);
        }
    }
}

// The kernel makes a group's wb only now. Here it is made at boot, so that it can be watched.
static void wb_first_use(bdi_writeback_t *wb) {
    if (wb->unused)
        wb->bw_time_stamp = wb->last_old_flush = jiffies();
    wb->unused = false;
}

// Later writes do not renew the stamp, so age belongs to the file and not to its pages.
step_t mark_inode_dirty(thread_t *thread, inode_t *inode) {
    bdi_writeback_t *wb = inode->wb;
    BEGIN_BARE(thread);
    if (!inode->io_list) {
        wb_first_use(wb);
        AWAIT(spin_lock(thread, wb->list_lock, FN_MARK_INODE_DIRTY));
        AWAIT(move_inodes(thread, FN_MARK_INODE_DIRTY, 1));
        if (wb_nr_inodes(wb) == 0)
            wb_wakeup_delayed(wb);
        inode->dirtied_when = jiffies();
        inode_io_list_move(inode, &wb->b_dirty);
        spin_unlock(thread, wb->list_lock);
        AWAIT(cond_resched(thread));
    }
    END;
}

// The flusher has kept its beat since then.
void mark_inode_dirty_since(file_t *file, int64_t age_ns) {
    inode_t *inode = inode_of(file);
    bdi_writeback_t *wb = inode->wb;
    if (inode->io_list)
        return;
    wb_first_use(wb);
    if (wb_nr_inodes(wb) == 0)
        wb_wakeup_delayed(wb);
    if (age_ns > 0 && writeback_interval() > 0) {
        int64_t beat_ns = timer_fires_ns(writeback_interval()) - now_ns();
        event_schedule(&wb->dwork, now_ns() + beat_ns - age_ns % beat_ns);
        wb->last_old_flush = jiffies() - writeback_interval();
    }
    inode->dirtied_when = jiffies() - age_ns * HZ / NS_PER_S;
    inode_io_list_move(inode, &wb->b_dirty);
}

void mark_inode_clean(file_t *file) {
    if (file->tally.dirty == 0 && !inode_of(file)->sync)
        inode_io_list_move(inode_of(file), NULL);
}

static int64_t get_nr_dirty_pages(void) {
    return nr_reclaimable() + settings->machine.dirty_inodes_guess;
}

static bool wb_check_start_all(bdi_writeback_t *wb) {
    wb->own_work =
        (wb_writeback_work_t){.reason = cause_comparing(RULE_FLUSH_ALL, wb->device, 0, 0),
                              .nr_pages = get_nr_dirty_pages()};
    return wb->start_all;
}

static bool wb_check_old_data_flush(bdi_writeback_t *wb) {
    if (writeback_interval() == 0 || jiffies() < wb->last_old_flush + writeback_interval())
        return false;
    wb->last_old_flush = jiffies();
    int64_t expire_ns = settings->sysctl.dirty_expire_centisecs * 10 * NS_PER_MS;
    wb->own_work =
        (wb_writeback_work_t){.reason = cause_comparing(RULE_EXPIRED, wb->device, 0, expire_ns),
                              .nr_pages = get_nr_dirty_pages(),
                              .for_kupdate = true};
    return true;
}

static bool wb_check_background_flush(bdi_writeback_t *wb) {
    wb->own_work = (wb_writeback_work_t){.nr_pages = NEVER, .for_background = true};
    return wb_over_bg_thresh(wb, &wb->own_work.reason);
}

static step_t wb_do_writeback(bdi_writeback_t *wb) {
    struct {
        wb_writeback_work_t *work;
    } *f = NULL;
    BEGIN(&wb->flusher, f);
    while ((f->work = list_first(&wb->work_list, wb_writeback_work_t, link))) {
        list_del(&wb->work_list, &f->work->link);
        AWAIT(wb_writeback(wb, f->work));
        wake_up_all(&f->work->done);
    }
    if (wb_check_start_all(wb)) {
        AWAIT(wb_writeback(wb, &wb->own_work));
        wb->start_all = false;
    }
    if (wb_check_old_data_flush(wb))
        AWAIT(wb_writeback(wb, &wb->own_work));
    if (wb_check_background_flush(wb))
        AWAIT(wb_writeback(wb, &wb->own_work));
    END;
}

static step_t wb_workfn(thread_t *thread) {
    bdi_writeback_t *wb = container_of(thread, bdi_writeback_t, flusher);
    BEGIN_BARE(thread);
    for (;;) {
        if (!wb->wanted)
            AWAIT(sleep_on(thread, &wb->idle, THREAD_SLEEPING,
                           cause_comparing(RULE_NO_WORK, wb->device, 0, 0)));
        wb->wanted = false;
        wb->running = true;
        do
            AWAIT(wb_do_writeback(wb));
        while (!list_empty(&wb->work_list));
        wb->running = false;
        if (wb_nr_inodes(wb) > 0)
            wb_wakeup_delayed(wb);
    }
    END;
}

static bdi_writeback_t *wb_create(const queue_t *queue, int32_t group) {
    bdi_writeback_t *wb = arena_new(bdi_writeback_t, 1);
    list_add_tail(&dom->wbs, &wb->link);
    wb->device = queue->device.id;
    wb->group = wb->flusher.group = group;
    wb->unused = group != ROOT_GROUP;
    wb->bdi = queue->device.settings;
    wb->write_bandwidth = wb->avg_write_bandwidth = INIT_BW;
    wb->dirty_ratelimit = wb->balanced_dirty_ratelimit = INIT_BW;
    wb->bw_time_stamp = wb->last_old_flush =
        jiffies() - settings->machine.idle_before_ns * HZ / NS_PER_S;
    wb->dwork.fire = dwork_fires;

    bool shared = dom->version->has_one_list_lock;
    wb->list_lock =
        shared ? &list_first(&dom->wbs, bdi_writeback_t, link)->own_lock : &wb->own_lock;
    wb->list_lock->lock_class = shared ? LOCK_INODE_WB_LIST_LOCK : LOCK_LIST_LOCK;
    bool needs_cpu = settings->machine.inode_write_time_ns > 0;
    daemon_start(&wb->flusher, wb_workfn, ROLE_FLUSHER, wb->device, PRIO_DAEMON, needs_cpu);
    return wb;
}

bdi_writeback_t *wb_get_create(const queue_t *queue, int32_t group) {
    for_each_wb (wb)
        if (wb->device == queue->device.id && wb->group == group)
            return wb;
    return wb_create(queue, group);
}

bdi_writeback_t *first_wb_of(const queue_t *queue) {
    return wb_get_create(queue, ROOT_GROUP);
}

void inode_attach_wb(inode_t *inode, bdi_writeback_t *wb) {
    SIM_ASSERT(!inode->io_list && wb->device == inode->file->queue->device.id);
    inode->wb = wb;
    file_join_group(inode->file, &wb->tally);
}

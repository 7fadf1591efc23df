// balance_dirty_pages() of today's Linux. The writer writes nothing itself: it works out how long
// its pages should have taken at its allowed speed, and sleeps for the difference. In a cgroup
// it does that for the machine (gdtc) and for the group (mdtc), and goes by the stricter (sdtc).
// Leaves out nfsd's exemption.
#include "kernels/linux/balance_dirty_pages.h"

#include "kernels/linux/bandwidth.h"
#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/pause.h"
#include "kernels/linux/position_ratio.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/throttle.h"
#include "kernels/linux/timer.h"
#include "kernels/linux/tracepoints.h"

static void update_ratelimit(const dirty_throttle_control_t *dtc) {
    wb_update_dirty_ratelimit(dtc, dtc->wb->avg_write_bandwidth);
}

TOTAL(controller_t, mainline_controller, {
    .setpoint = dirty_setpoint,
    .position_ratio = wb_position_ratio,
    .update_ratelimit = update_ratelimit,
    .nonzero = odd,
    .curve = global_position_ratio,
});

typedef struct {
    int64_t pause, debt; // The debt is what would not fit in the longest pause allowed.
    int64_t nr_dirtied_pause;
    bool stopped; // It must look again after the pause, before it may dirty another page.
    cause_t cause;
} verdict_t;

// Below the free-run mark nobody is slowed. Under strictlimit the device's own mark counts.
static bool domain_dirty_freerun(const dirty_throttle_control_t *dtc) {
    return is_strict(dtc->wb)
               ? dtc->wb_dirty <= dirty_freerun_ceiling(dtc->wb_thresh, dtc->wb_bg_thresh)
               : below_freerun(dtc);
}

static int64_t domain_poll_intv(const dirty_throttle_control_t *dtc) {
    return is_strict(dtc->wb) ? dirty_poll_interval(dtc->wb_dirty, dtc->wb_thresh)
                              : dirty_poll_interval(dtc->dirty, dtc->thresh);
}

// A writer in a group must be below that mark twice: the machine's, and its group's.
static bool may_run_free(process_t *process, const dirty_throttle_control_t *gdtc,
                         const dirty_throttle_control_t *mdtc) {
    if (!domain_dirty_freerun(gdtc) || (mdtc && !domain_dirty_freerun(mdtc)))
        return false;
    task_struct_t *current = task_of(process);
    current->dirty_paused_when = jiffies();
    current->nr_dirtied = 0;
    current->nr_dirtied_pause = min(domain_poll_intv(gdtc), mdtc ? domain_poll_intv(mdtc) : NEVER);
    process->allowed_bytes_s = NONE;
    return true;
}

// Works out the domain's position ratio, and says whether the flusher has exceeded its share.
static bool balance_wb_limits(dirty_throttle_control_t *dtc) {
    dtc->pos_ratio = wb_position_ratio(dtc);
    return dtc->wb_dirty > dtc->wb_thresh && (dtc->dirty > dtc->thresh || is_strict(dtc->wb));
}

// The smaller ratio sets the pause. But the cause is a mark that the level has really passed.
static cause_t why_paused(const dirty_throttle_control_t *sdtc,
                          const dirty_throttle_control_t *other) {
    return why_throttled(other && domain_dirty_freerun(sdtc) ? other : sdtc);
}

// A pause too short to be worth taking is carried forward, or forgiven after a second of idling.
static void skip_pause(task_struct_t *current, int64_t pause, int64_t period,
                       int64_t pages_dirtied) {
    if (pause < -HZ) {
        current->dirty_paused_when = jiffies();
        current->nr_dirtied = 0;
    } else if (period > 0) {
        current->dirty_paused_when += period;
        current->nr_dirtied = 0;
    } else if (current->nr_dirtied_pause <= pages_dirtied) {
        current->nr_dirtied_pause += pages_dirtied;
    }
}

// Whether the process must pause, and if so for how long.
static bool must_pause(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied,
                       verdict_t *verdict) {
    task_struct_t *current = task_of(process);
    dirty_throttle_control_t machine;
    dirty_throttle_control_t group;
    dirty_throttle_control_t *gdtc = &machine;
    dirty_throttle_control_t *mdtc = wb->group == ROOT_GROUP ? NULL : &group;
    throttle_look(gdtc, process, wb);
    if (mdtc) {
        wb_dirty_limits(mdtc, wb, wb->group, process->thread.priority == PRIO_REALTIME);
        group.thread = machine.thread;
    }
    wake_flusher_if_over_background(wb, gdtc);
    if (may_run_free(process, gdtc, mdtc))
        return false;
    if (!wb->running)
        wb_wakeup(wb);
    wb->dirty_exceeded = balance_wb_limits(gdtc);
    if (mdtc)
        wb->dirty_exceeded |= balance_wb_limits(mdtc);

    const dirty_throttle_control_t *sdtc = mdtc && mdtc->pos_ratio < gdtc->pos_ratio ? mdtc : gdtc;
    verdict->cause = why_paused(sdtc, sdtc == gdtc ? mdtc : gdtc);
    if (wb_estimate_is_due(wb))
        wb_update_ratelimit_and_bandwidth(gdtc, mdtc);
    view_reckoning_t *sum = reckoning_begin(process, sdtc, pages_dirtied);
    sum->max_pause = wb_max_pause(wb, sdtc->wb_dirty);
    sum->min_pause =
        wb_min_pause(wb, sum->max_pause, sum->task_ratelimit, &verdict->nr_dirtied_pause);
    sum->think = current->dirty_paused_when ? jiffies() - current->dirty_paused_when : 0;
    process->allowed_bytes_s = sum->task_ratelimit * PAGE_SIZE;

    // A device with next to nothing dirty lets its writer through, so that one stuck device
    // cannot stop the writers of all others.
    verdict->stopped = sum->task_ratelimit == 0 && sdtc->wb_dirty > wb_stat_error();
    int64_t pause = sum->period = sum->max_pause;
    if (sum->task_ratelimit > 0) {
        sum->period = HZ * pages_dirtied / sum->task_ratelimit;
        pause = sum->period - sum->think;
        if (pause < sum->min_pause) {
            trace_balance_dirty_pages(process, sdtc, sum, min(pause, 0));
            skip_pause(current, pause, sum->period, pages_dirtied);
            return false;
        }
    }
    verdict->debt = clamp(pause - sum->max_pause, 0, sum->max_pause);
    verdict->pause = min(pause, sum->max_pause);
    trace_balance_dirty_pages(process, sdtc, sum, verdict->pause);
    return true;
}

step_t balance_dirty_pages(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied) {
    task_struct_t *current = task_of(process);
    struct {
        verdict_t verdict;
        int64_t now;
    } *f = NULL;
    BEGIN(&process->thread, f);
    while (must_pause(process, wb, pages_dirtied, &f->verdict)) {
        f->now = jiffies();
        queues[wb->device].last_bdp_sleep_ns = now_ns();
        AWAIT(io_schedule_timeout(process, f->verdict.pause, f->verdict.cause));
        current->dirty_paused_when = f->now + f->verdict.debt + f->verdict.pause;
        current->nr_dirtied = 0;
        current->nr_dirtied_pause = f->verdict.nr_dirtied_pause;
        if (!f->verdict.stopped || process->killed)
            break;
    }
    END;
}

// balance_dirty_pages() of mm/page-writeback.c. The writer writes nothing itself: it works out how
// long its pages should have taken at its allowed speed, and sleeps for the difference.
// Leaves out signals, which end a pause at once, and nfsd's exemption.
#include "kernels/linux/balance_dirty_pages.h"

#include "kernels/linux/bandwidth.h"
#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/pause.h"
#include "kernels/linux/position_ratio.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/timer.h"
#include "machine/sched.h"

typedef struct {
    int64_t pause, debt; // The debt is what would not fit in the longest pause allowed.
    int64_t nr_dirtied_pause;
    bool stopped; // It must look again after the pause, before it may dirty another page.
    cause_t cause;
} verdict_t;

static per_cpu_t *this_cpu(const process_t *process) {
    return &dom->cpus[process->thread.cpu->id];
}

// Below the free-run mark nobody is slowed. Under strictlimit the device's own mark counts.
static bool may_run_free(process_t *process, const dirty_throttle_control_t *dtc) {
    bool strict = dtc->wb->bdi->strictlimit;
    int64_t dirty = strict ? dtc->wb_dirty : dtc->dirty;
    int64_t thresh = strict ? dtc->wb_thresh : dtc->thresh;
    if (dirty > dirty_freerun_ceiling(thresh, strict ? dtc->wb_bg_thresh : dtc->bg_thresh))
        return false;
    task_struct_t *current = process->kernel_data;
    current->dirty_paused_when = jiffies();
    current->nr_dirtied = 0;
    current->nr_dirtied_pause = dirty_poll_interval(dirty, thresh);
    process->allowed_bytes_s = NONE;
    return true;
}

static cause_t why_throttled(const dirty_throttle_control_t *dtc) {
    int32_t device = dtc->wb->id;
    int64_t limit = hard_dirty_limit(dtc->thresh);
    if (dtc->dirty >= limit)
        return cause_comparing(RULE_OVER_LIMIT, device, dtc->dirty * PAGE_SIZE, limit * PAGE_SIZE);
    if (dtc->wb->bdi->strictlimit)
        return cause_comparing(RULE_OVER_SHARE, device, dtc->wb_dirty * PAGE_SIZE,
                               dirty_freerun_ceiling(dtc->wb_thresh, dtc->wb_bg_thresh) *
                                   PAGE_SIZE);
    return cause_comparing(RULE_OVER_FREERUN, device, dtc->dirty * PAGE_SIZE,
                           dirty_freerun_ceiling(dtc->thresh, dtc->bg_thresh) * PAGE_SIZE);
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

// How far the kernel's counters of one device can be off.
static int64_t wb_stat_error(void) {
    return settings->machine.cpus * 8 * (1 + ilog2(settings->machine.cpus));
}

// Whether the process must pause, and if so for how long.
static bool must_pause(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied,
                       verdict_t *verdict) {
    task_struct_t *current = process->kernel_data;
    dirty_throttle_control_t dtc = wb_dirty_limits(wb, process->thread.priority == PRIO_REALTIME);
    if (nr_reclaimable() > dtc.bg_thresh && !wb->running)
        wb_wakeup(wb);
    if (may_run_free(process, &dtc))
        return false;
    if (!wb->running)
        wb_wakeup(wb);
    wb->dirty_exceeded =
        dtc.wb_dirty > dtc.wb_thresh && (dtc.dirty > dtc.thresh || wb->bdi->strictlimit);

    dtc.pos_ratio = wb_position_ratio(&dtc);
    verdict->cause = why_throttled(&dtc);
    if (wb_estimate_is_due(wb))
        wb_update_ratelimit_and_bandwidth(&dtc);
    int64_t task_ratelimit = wb->dirty_ratelimit * dtc.pos_ratio >> RATELIMIT_CALC_SHIFT;
    int64_t max_pause = wb_max_pause(wb, dtc.wb_dirty);
    int64_t min_pause = wb_min_pause(wb, max_pause, task_ratelimit, &verdict->nr_dirtied_pause);
    process->allowed_bytes_s = task_ratelimit * PAGE_SIZE;

    // A device with next to nothing dirty lets its writer through, so that one stuck device
    // cannot stop the writers of all others.
    verdict->stopped = task_ratelimit == 0 && dtc.wb_dirty > wb_stat_error();
    int64_t pause = max_pause;
    if (task_ratelimit > 0) {
        int64_t period = HZ * pages_dirtied / task_ratelimit;
        int64_t think = current->dirty_paused_when ? jiffies() - current->dirty_paused_when : 0;
        pause = period - think;
        if (pause < min_pause) {
            skip_pause(current, pause, period, pages_dirtied);
            return false;
        }
    }
    verdict->debt = clamp(pause - max_pause, 0, max_pause);
    verdict->pause = min(pause, max_pause);
    return true;
}

static step_t balance_dirty_pages(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied) {
    thread_t *thread = &process->thread;
    task_struct_t *current = process->kernel_data;
    struct {
        verdict_t verdict;
        int64_t now;
    } *f = NULL;
    BEGIN(thread, f);
    while (must_pause(process, wb, pages_dirtied, &f->verdict)) {
        f->now = jiffies();
        if (f->verdict.pause > 0)
            process_note_pause(process, jiffies_to_ns(f->verdict.pause), f->verdict.cause);
        AWAIT(
            sleep_until(thread, THREAD_PAUSED, timer_fires_ns(f->verdict.pause), f->verdict.cause));
        current->dirty_paused_when = f->now + f->verdict.debt + f->verdict.pause;
        current->nr_dirtied = 0;
        current->nr_dirtied_pause = f->verdict.nr_dirtied_pause;
        if (!f->verdict.stopped)
            break;
    }
    END;
}

static int64_t task_allowance(const task_struct_t *current, const bdi_writeback_t *wb) {
    return wb->dirty_exceeded ? min(current->nr_dirtied_pause, 8) : current->nr_dirtied_pause;
}

int64_t pages_before_gate(const process_t *process, const bdi_writeback_t *wb) {
    const task_struct_t *current = process->kernel_data;
    const per_cpu_t *cpu = this_cpu(process);
    int64_t by_task = task_allowance(current, wb) - current->nr_dirtied - cpu->dirty_throttle_leaks;
    return max(min(by_task, dom->ratelimit_pages - cpu->bdp_ratelimits), 1);
}

void account_pages_dirtied(process_t *process, bdi_writeback_t *wb, int64_t pages) {
    task_struct_t *current = process->kernel_data;
    current->nr_dirtied += pages;
    this_cpu(process)->bdp_ratelimits += pages;
    wb->dirtied += pages;
    dom->nr_dirtied += pages;
}

// The CPU's counter catches many tasks that each stay under their own allowance.
static bool gate_fires(process_t *process, const bdi_writeback_t *wb) {
    task_struct_t *current = process->kernel_data;
    per_cpu_t *cpu = this_cpu(process);
    int64_t ratelimit = task_allowance(current, wb);
    if (current->nr_dirtied >= ratelimit || cpu->bdp_ratelimits >= dom->ratelimit_pages) {
        cpu->bdp_ratelimits = 0;
        return true;
    }
    int64_t inherited = min(cpu->dirty_throttle_leaks, ratelimit - current->nr_dirtied);
    cpu->dirty_throttle_leaks -= inherited;
    current->nr_dirtied += inherited;
    return current->nr_dirtied >= ratelimit;
}

step_t balance_dirty_pages_ratelimited(process_t *process, bdi_writeback_t *wb) {
    const task_struct_t *current = process->kernel_data;
    int64_t *pages_dirtied = NULL;
    BEGIN(&process->thread, pages_dirtied);
    if (gate_fires(process, wb)) {
        *pages_dirtied = current->nr_dirtied;
        AWAIT(balance_dirty_pages(process, wb, *pages_dirtied));
    }
    END;
}

void dirty_throttle_leak(process_t *process) {
    const task_struct_t *current = process->kernel_data;
    this_cpu(process)->dirty_throttle_leaks += current->nr_dirtied;
}

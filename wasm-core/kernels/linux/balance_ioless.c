// balance_dirty_pages() as Wu Fengguang posted it in August 2011, and as it was merged in 3.2.
//
// The writer only sleeps: for its pages over its allowed speed. Neither version allows for the time
// that it spent between calls, and neither has a shortest pause, which is what Righi noticed. 3.2
// steers the length of a pause through the number of pages before the next.
#include "kernels/linux/balance_dirty_pages.h"
#include "kernels/linux/bandwidth.h"
#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/pause.h"
#include "kernels/linux/position_ratio.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/throttle.h"
#include "kernels/linux/tracepoints.h"

typedef struct {
    dirty_throttle_control_t dtc;
    int64_t pause, max_pause, task_ratelimit; // `pause` is 0 until one has been worked out.
    bool over;
} round_t;

// NULL below the free-run mark.
static view_reckoning_t *reckon(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied,
                                round_t *round) {
    dirty_throttle_control_t *dtc = &round->dtc;
    *dtc = throttle_look(process, wb);
    if (below_freerun(dtc)) {
        process->allowed_bytes_s = NONE;
        return NULL;
    }
    round->over = dtc->wb_dirty > dtc->wb_thresh || dtc->dirty > dtc->thresh;
    wb->dirty_exceeded |= round->over;
    wb_update_from_writer(dtc, ((task_struct_t *)process->kernel_data)->start_time);
    if (!wb->running)
        wb_wakeup(wb);
    dtc->pos_ratio = wb_position_ratio(dtc);
    view_reckoning_t *sum = reckoning_begin(process, dtc, pages_dirtied);
    int64_t rate = round->task_ratelimit = sum->task_ratelimit;
    process->allowed_bytes_s = rate * PAGE_SIZE;
    if (generation() == GENERATION_POSTED) {
        sum->max_pause = MAX_PAUSE;
        sum->period = dtc->pos_ratio == 0 ? MAX_PAUSE : (HZ * pages_dirtied + rate / 2) / odd(rate);
    } else {
        sum->max_pause = bdi_max_pause(wb, dtc->wb_dirty);
        sum->period = rate == 0 ? sum->max_pause : HZ * pages_dirtied / rate;
    }
    round->max_pause = sum->max_pause;
    round->pause = min(sum->period, sum->max_pause);
    trace_balance_dirty_pages(process, dtc, sum, round->pause);
    return sum;
}

static void leave(process_t *process, bdi_writeback_t *wb, const round_t *round,
                  int64_t nr_dirtied_pause) {
    task_struct_t *current = process->kernel_data;
    wb->dirty_exceeded &= round->over;
    current->nr_dirtied = 0;
    current->nr_dirtied_pause = nr_dirtied_pause;
    wake_flusher_if_over_background(wb, &round->dtc);
}

// One pause is enough, unless the level is well past the limit.
static bool may_go_on(const dirty_throttle_control_t *dtc) {
    int64_t limit = hard_dirty_limit(dtc->thresh);
    return dtc->dirty < limit + limit / 16 ||
           (dtc->dirty < limit + limit / 8 && dtc->wb_dirty < dtc->wb_thresh);
}

step_t balance_dirty_pages_posted(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied) {
    round_t *round = NULL;
    BEGIN(&process->thread, round);
    while (reckon(process, wb, pages_dirtied, round)) {
        AWAIT(io_schedule_timeout(process, round->pause, why_throttled(&round->dtc)));
        if (may_go_on(&round->dtc))
            break;
    }
    int64_t ceiling =
        below_freerun(&round->dtc) ? round->dtc.thresh : hard_dirty_limit(round->dtc.thresh);
    leave(process, wb, round, dirty_poll_interval(round->dtc.dirty, ceiling));
    END;
}

// Aims for half the longest pause, moving only if this one was far off.
static int64_t next_allowance(const task_struct_t *current, const round_t *round, int64_t dirtied) {
    int64_t target = round->dtc.wb->dirty_ratelimit * (round->max_pause / 2) / HZ;
    if (round->pause == 0)
        return dirty_poll_interval(round->dtc.dirty, round->dtc.thresh);
    if (round->pause <= round->max_pause / 4 && dirtied >= current->nr_dirtied_pause)
        return clamp(target, dirtied + dirtied / 8, 4 * dirtied);
    if (round->pause >= round->max_pause)
        return odd(clamp(target, dirtied / 4, dirtied - dirtied / 8));
    return current->nr_dirtied_pause;
}

step_t balance_dirty_pages_3_2(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied) {
    round_t *round = NULL;
    BEGIN(&process->thread, round);
    while (reckon(process, wb, pages_dirtied, round)) {
        if (round->pause == 0) {
            round->pause = 1;
            break;
        }
        AWAIT(io_schedule_timeout(process, round->pause, why_throttled(&round->dtc)));
        if (round->task_ratelimit > 0 || round->dtc.wb_dirty <= wb_stat_error() || process->killed)
            break;
    }
    leave(process, wb, round, next_allowance(process->kernel_data, round, pages_dirtied));
    END;
}

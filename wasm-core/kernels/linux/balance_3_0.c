// balance_dirty_pages() of Linux 3.0 and 3.1: a writer that is over its limit writes pages itself.
//
// Nothing happens below the limit, and at it the writer has to submit half as much again as it has
// dirtied, from any file of its device, or nap until the level falls. So it stalls for as long as
// the device takes over some megabytes, and no signal can end that. A heavy writer's limit is up to
// an eighth lower than a light one's.
#include "kernels/linux/balance_dirty_pages.h"
#include "kernels/linux/bandwidth.h"
#include "kernels/linux/proportions.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/throttle.h"
#include "kernels/linux/timer.h"
#include "kernels/linux/wb_writeback.h"

typedef struct {
    dirty_throttle_control_t dtc;
    int64_t task_thresh, quota, written, nap;
    bool clear_exceeded;
} stall_t;

static int64_t task_dirty_limit(const task_struct_t *current, int64_t wb_thresh) {
    int64_t penalty = mult_frac(wb_thresh / 8, prop_events(&dom->vm_dirties, &current->dirties),
                                prop_total(&dom->vm_dirties));
    return max(wb_thresh - penalty, wb_thresh / 2);
}

static bool is_over(process_t *process, bdi_writeback_t *wb, stall_t *stall) {
    const dirty_throttle_control_t *dtc = &stall->dtc;
    stall->dtc = throttle_look(process, wb);
    if (below_freerun(dtc))
        return false;
    stall->task_thresh = task_dirty_limit(process->kernel_data, dtc->wb_thresh);
    bool over = dtc->wb_dirty > stall->task_thresh || dtc->dirty > dtc->thresh;
    stall->clear_exceeded =
        generation() == GENERATION_3_0
            ? !over
            : dtc->wb_dirty <= dtc->wb_thresh - dtc->wb_thresh / 8 && dtc->dirty <= dtc->thresh;
    wb->dirty_exceeded |= over;
    if (over && generation() == GENERATION_3_1)
        wb_update_from_writer(&stall->dtc, ((task_struct_t *)process->kernel_data)->start_time);
    return over;
}

static cause_t why_over(const stall_t *stall) {
    const dirty_throttle_control_t *dtc = &stall->dtc;
    return dtc->dirty > dtc->thresh
               ? cause_comparing(RULE_OVER_LIMIT, dtc->wb->id, dtc->dirty * PAGE_SIZE,
                                 dtc->thresh * PAGE_SIZE)
               : cause_comparing(RULE_OVER_TASK_LIMIT, dtc->wb->id, dtc->wb_dirty * PAGE_SIZE,
                                 stall->task_thresh * PAGE_SIZE);
}

// 3.1 lets a writer go after a fifth of a second, unless things are bad.
static bool has_waited_enough(const task_struct_t *current, const stall_t *stall) {
    const dirty_throttle_control_t *dtc = &stall->dtc;
    return generation() == GENERATION_3_1 && dtc->dirty < hard_dirty_limit(dtc->thresh) &&
           dtc->wb_dirty < (stall->task_thresh + dtc->wb_thresh) / 2 &&
           jiffies() - current->start_time > MAX_PAUSE;
}

step_t balance_dirty_pages_3_0(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied) {
    stall_t *stall = NULL;
    BEGIN(&process->thread, stall);
    stall->quota = max(pages_dirtied, dom->ratelimit_pages) * 3 / 2;
    stall->clear_exceeded = true;
    for (stall->nap = 1; is_over(process, wb, stall); stall->nap = min(2 * stall->nap, HZ / 10)) {
        process->pause_cause = why_over(stall);
        if (stall->dtc.wb_reclaimable > stall->task_thresh) {
            process->writes_back = true;
            AWAIT(writeback_inodes_wb(&process->thread, wb, stall->quota, &stall->written));
            process->writes_back = false;
            if (stall->written >= stall->quota)
                break;
        }
        reckoning_begin(process, &stall->dtc, pages_dirtied);
        AWAIT(io_schedule_timeout(process, stall->nap, why_over(stall)));
        if (has_waited_enough(process->kernel_data, stall))
            break;
    }
    wb->dirty_exceeded &= !stall->clear_exceeded;
    wake_flusher_if_over_background(wb, &stall->dtc);
    END;
}

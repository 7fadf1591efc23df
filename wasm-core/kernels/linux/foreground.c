// Nothing happens below the limit, and at it the writer has to submit half as much again as it has
// dirtied, from any file of its device, or nap until the level falls. So it stalls for as long as
// the device takes over some megabytes, and no signal can end that.
#include "kernels/linux/foreground.h"

#include "kernels/linux/proportions.h"
#include "kernels/linux/throttle.h"
#include "kernels/linux/wb_writeback.h"

stall_t stall_begin(int64_t pages_dirtied) {
    return (stall_t){.pages_dirtied = pages_dirtied,
                     .quota = max(pages_dirtied, dom->ratelimit_pages) * 3 / 2,
                     .nap_ticks = 1,
                     .clear_exceeded = true};
}

// A heavy writer's limit is up to an eighth lower than a light one's.
static int64_t task_dirty_limit(const task_struct_t *current, int64_t wb_thresh) {
    int64_t penalty = mult_frac(wb_thresh / 8, prop_events(&dom->vm_dirties, &current->dirties),
                                prop_total(&dom->vm_dirties));
    return max(wb_thresh - penalty, wb_thresh / 2);
}

static cause_t why_over(const stall_t *stall) {
    const dirty_throttle_control_t *dtc = &stall->dtc;
    return dtc->dirty > dtc->thresh
               ? cause_comparing(RULE_OVER_LIMIT, dtc->wb->device, dtc->dirty * PAGE_SIZE,
                                 dtc->thresh * PAGE_SIZE)
               : cause_comparing(RULE_OVER_TASK_LIMIT, dtc->wb->device, dtc->wb_dirty * PAGE_SIZE,
                                 stall->task_thresh * PAGE_SIZE);
}

bool stall_look(process_t *process, bdi_writeback_t *wb, stall_t *stall) {
    const dirty_throttle_control_t *dtc = &stall->dtc;
    throttle_look(&stall->dtc, process, wb);
    if (below_freerun(dtc))
        return false;
    stall->task_thresh = task_dirty_limit(task_of(process), dtc->wb_thresh);
    stall->over = dtc->wb_dirty > stall->task_thresh || dtc->dirty > dtc->thresh;
    if (stall->over) {
        wb->dirty_exceeded = true;
        process->pause_cause = why_over(stall);
    }
    return true;
}

step_t stall_write(process_t *process, stall_t *stall) {
    BEGIN_BARE(&process->thread);
    process->writes_back = true;
    AWAIT(writeback_inodes_wb(&process->thread, stall->dtc.wb, stall->quota, &stall->written));
    process->writes_back = false;
    END;
}

// Each nap is twice as long as the last, up to a tenth of a second.
step_t stall_nap(process_t *process, stall_t *stall) {
    BEGIN_BARE(&process->thread);
    reckoning_begin(process, &stall->dtc, stall->pages_dirtied);
    AWAIT(io_schedule_timeout(process, stall->nap_ticks, why_over(stall)));
    stall->nap_ticks = min(2 * stall->nap_ticks, HZ / 10);
    END;
}

void stall_end(const stall_t *stall) {
    if (stall->clear_exceeded)
        stall->dtc.wb->dirty_exceeded = false;
    wake_flusher_if_over_background(stall->dtc.wb, &stall->dtc);
}

// The writer only sleeps: for its pages over its allowed speed. Neither version allows for the time
// that it spent between calls, and neither has a shortest pause, which is what Righi noticed.
#include "kernels/linux/ioless.h"

#include "kernels/linux/bandwidth.h"
#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/throttle.h"

view_reckoning_t *ioless_reckon(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied,
                                round_t *round) {
    dirty_throttle_control_t *dtc = &round->dtc;
    throttle_look(dtc, process, wb);
    if (below_freerun(dtc)) {
        process->allowed_bytes_s = NONE;
        return NULL;
    }
    round->over = dtc->wb_dirty > dtc->wb_thresh || dtc->dirty > dtc->thresh;
    if (round->over)
        wb->dirty_exceeded = true;
    wb_update_from_writer(dtc, task_of(process)->start_time);
    if (!wb->running)
        wb_wakeup(wb);
    dtc->pos_ratio = dom->version->controller->position_ratio(dtc);
    view_reckoning_t *sum = reckoning_begin(process, dtc, pages_dirtied);
    round->task_ratelimit = sum->task_ratelimit;
    process->allowed_bytes_s = sum->task_ratelimit * PAGE_SIZE;
    return sum;
}

void ioless_leave(process_t *process, const round_t *round, int64_t allowance) {
    if (!round->over)
        round->dtc.wb->dirty_exceeded = false;
    task_of(process)->nr_dirtied = 0;
    task_of(process)->nr_dirtied_pause = allowance;
    wake_flusher_if_over_background(round->dtc.wb, &round->dtc);
}

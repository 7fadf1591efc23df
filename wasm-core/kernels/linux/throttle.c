// Looking, sleeping and keeping the record that the screen explains a pause from.
#include "kernels/linux/throttle.h"

#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/timer.h"
#include "kernels/linux/tracepoints.h"

void throttle_look(dirty_throttle_control_t *dtc, const process_t *process, bdi_writeback_t *wb) {
    wb_dirty_limits(dtc, wb, ROOT_GROUP, process->thread.priority == PRIO_REALTIME);
    dtc->thread = &process->thread;
    trace_global_dirty_state(dtc);
}

bool below_freerun(const dirty_throttle_control_t *dtc) {
    return dtc->dirty <= dirty_freerun_ceiling(dtc->thresh, dtc->bg_thresh);
}

cause_t why_throttled(const dirty_throttle_control_t *dtc) {
    int32_t device = dtc->wb->device;
    int64_t limit = hard_dirty_limit(dtc);
    bool machine = dtc->group == ROOT_GROUP;
    if (dtc->dirty >= limit)
        return cause_comparing(machine ? RULE_OVER_LIMIT : RULE_OVER_GROUP_LIMIT, device,
                               dtc->dirty * PAGE_SIZE, limit * PAGE_SIZE);
    if (is_strict(dtc->wb))
        return cause_comparing(RULE_OVER_SHARE, device, dtc->wb_dirty * PAGE_SIZE,
                               dirty_freerun_ceiling(dtc->wb_thresh, dtc->wb_bg_thresh) *
                                   PAGE_SIZE);
    return cause_comparing(machine ? RULE_OVER_FREERUN : RULE_OVER_GROUP_FREERUN, device,
                           dtc->dirty * PAGE_SIZE,
                           dirty_freerun_ceiling(dtc->thresh, dtc->bg_thresh) * PAGE_SIZE);
}

view_reckoning_t *reckoning_begin(process_t *process, const dirty_throttle_control_t *dtc,
                                  int64_t pages_dirtied) {
    const task_struct_t *current = task_of(process);
    dom->reckoning = (view_reckoning_t){
        .thread = process->thread.id,
        .group = dtc->group,
        .at_ns = now_ns(),
        .dirty = dtc->dirty,
        .pos_ratio = dtc->pos_ratio,
        .dirty_ratelimit = dtc->wb->dirty_ratelimit,
        .task_ratelimit = times_ratio(dtc->wb->dirty_ratelimit, dtc->pos_ratio),
        .dirtied = pages_dirtied,
        .paused = jiffies() - current->start_time,
    };
    return &dom->reckoning;
}

INLINE step_t io_schedule_timeout(process_t *process, int64_t pause, cause_t cause) {
    task_struct_t *current = task_of(process);
    BEGIN_BARE(&process->thread);
    copy_struct(&current->reckoning, &dom->reckoning);
    current->reckoning.pause = pause;
    dom->zero_pauses += pause == 0;
    if (pause > 0)
        process_note_pause(process, jiffies_to_ns(pause), cause);
    process->pause_ns = jiffies_to_ns(pause);
    process->pause_cause = cause;
    process->killable = dom->version->write_is_killable;
    if (!process->killable || !process->killed)
        AWAIT(sleep_until(&process->thread, THREAD_PAUSED, timer_fires_ns(pause), cause));
    process->killable = false;
    END;
}

void wake_flusher_if_over_background(bdi_writeback_t *wb, const dirty_throttle_control_t *dtc) {
    if (dtc->reclaimable > dtc->bg_thresh && !wb->running)
        wb_wakeup(wb);
}

// The fields of include/trace/events/writeback.h, in its order and units.
// src/analysis/tracepoints.ts has their names.
#include "kernels/linux/tracepoints.h"

#include "kernels/linux/thresholds.h"
#include "machine/sched.h"
#include "sim/trace.h"

#define KBPS(pages_s) ((pages_s)*PAGE_SIZE / 1024)
#define MS(ticks) ((ticks)*1000 / HZ)

static void emit(tracepoint_t tracepoint, const dirty_throttle_control_t *dtc,
                 const int64_t *fields, size_t bytes) {
    const thread_t *thread = dtc->thread;
    trace_point(thread->id, tracepoint, thread->cpu ? thread->cpu->id : 0, dtc->wb->device, fields,
                (int)(bytes / sizeof *fields));
}

void trace_global_dirty_state(const dirty_throttle_control_t *dtc) {
    if (!trace_points_watched() || !dom->version->traces_dirty_state)
        return;
    int64_t unstable = 0;
    int64_t written = 0;
    for_each_queue (queue)
        unstable += queue->commit.unstable_bytes / PAGE_SIZE;
    for_each_wb (wb)
        written += wb->written;
    const int64_t fields[] = {nr_reclaimable(), cache->tally.writeback / PAGE_SIZE,
                              unstable,         dtc->bg_thresh,
                              dtc->thresh,      dom->dirty_limit,
                              dom->nr_dirtied,  written};
    emit(TRACEPOINT_GLOBAL_DIRTY_STATE, dtc, fields, sizeof fields);
}

void trace_writeback_dirty_throttle(const dirty_throttle_control_t *dtc, int64_t pause) {
    if (trace_points_watched())
        emit(TRACEPOINT_WRITEBACK_DIRTY_THROTTLE, dtc, &(int64_t){MS(pause)}, sizeof(int64_t));
}

void trace_balance_dirty_pages(const process_t *process, const dirty_throttle_control_t *dtc,
                               const view_reckoning_t *sum, int64_t pause) {
    const task_struct_t *current = task_of(process);
    if (!trace_points_watched())
        return;
    int64_t setpoint = (dom->dirty_limit + dirty_freerun_ceiling(dtc->thresh, dtc->bg_thresh)) / 2;
    const int64_t fields[] = {dom->dirty_limit,
                              setpoint,
                              dtc->dirty,
                              mult_frac(setpoint, dtc->wb_thresh, dtc->thresh + 1),
                              dtc->wb_dirty,
                              KBPS(sum->dirty_ratelimit),
                              KBPS(sum->task_ratelimit),
                              sum->dirtied,
                              current->nr_dirtied_pause,
                              MS(sum->paused),
                              MS(pause),
                              MS(sum->period),
                              MS(sum->think)};
    emit(TRACEPOINT_BALANCE_DIRTY_PAGES, dtc, fields, sizeof fields);
}

void trace_bdi_dirty_ratelimit(const dirty_throttle_control_t *dtc, int64_t dirty_rate,
                               int64_t task_ratelimit) {
    const bdi_writeback_t *wb = dtc->wb;
    if (!trace_points_watched())
        return;
    const int64_t fields[] = {KBPS(wb->write_bandwidth), KBPS(wb->avg_write_bandwidth),
                              KBPS(dirty_rate),          KBPS(wb->dirty_ratelimit),
                              KBPS(task_ratelimit),      KBPS(wb->balanced_dirty_ratelimit)};
    emit(TRACEPOINT_BDI_DIRTY_RATELIMIT, dtc, fields, sizeof fields);
}

// The tracepoints of include/trace/events/writeback.h, in its units. The parts that have them
// declare their fields, in src/scenario/parts/.
#include "kernels/linux/tracepoints.h"

#include "kernels/linux/thresholds.h"
#include "machine/sched.h"
#include "sim/trace.h"

#define KBPS(pages_s) ((pages_s)*PAGE_SIZE / 1024)
#define MS(ticks) ((ticks)*1000 / HZ)

static void emit(tracepoint_t tracepoint, const dirty_throttle_control_t *dtc, const void *fields,
                 size_t bytes) {
    const thread_t *thread = dtc->thread;
    trace_point(thread->id, tracepoint, thread->cpu ? thread->cpu->id : 0, dtc->wb->device, fields,
                (int)(bytes / sizeof(int64_t)));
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
    const tracepoint_global_dirty_state_t fields = {
        .dirty = nr_reclaimable(),
        .writeback = cache->tally.writeback / PAGE_SIZE,
        .unstable = unstable,
        .bg_thresh = dtc->bg_thresh,
        .thresh = dtc->thresh,
        .limit = global_wb_domain.dirty_limit,
        .dirtied = dom->nr_dirtied,
        .written = written,
    };
    emit(TRACEPOINT_GLOBAL_DIRTY_STATE, dtc, &fields, sizeof fields);
}

void trace_writeback_dirty_throttle(const dirty_throttle_control_t *dtc, int64_t pause) {
    if (!trace_points_watched())
        return;
    const tracepoint_writeback_dirty_throttle_t fields = {.pause = MS(pause)};
    emit(TRACEPOINT_WRITEBACK_DIRTY_THROTTLE, dtc, &fields, sizeof fields);
}

void trace_balance_dirty_pages(const process_t *process, const dirty_throttle_control_t *dtc,
                               const view_reckoning_t *sum, int64_t pause) {
    const task_struct_t *current = task_of(process);
    if (!trace_points_watched())
        return;
    int64_t setpoint =
        (global_wb_domain.dirty_limit + dirty_freerun_ceiling(dtc->thresh, dtc->bg_thresh)) / 2;
    const tracepoint_balance_dirty_pages_t fields = {
        .limit = global_wb_domain.dirty_limit,
        .setpoint = setpoint,
        .dirty = dtc->dirty,
        .bdi_setpoint = mult_frac(setpoint, dtc->wb_thresh, dtc->thresh + 1),
        .bdi_dirty = dtc->wb_dirty,
        .dirty_ratelimit = KBPS(sum->dirty_ratelimit),
        .task_ratelimit = KBPS(sum->task_ratelimit),
        .dirtied = sum->dirtied,
        .dirtied_pause = current->nr_dirtied_pause,
        .paused = MS(sum->paused),
        .pause = MS(pause),
        .period = MS(sum->period),
        .think = MS(sum->think),
    };
    emit(TRACEPOINT_BALANCE_DIRTY_PAGES, dtc, &fields, sizeof fields);
}

void trace_bdi_dirty_ratelimit(const dirty_throttle_control_t *dtc, int64_t dirty_rate,
                               int64_t task_ratelimit) {
    const bdi_writeback_t *wb = dtc->wb;
    if (!trace_points_watched())
        return;
    const tracepoint_bdi_dirty_ratelimit_t fields = {
        .write_bw = KBPS(wb->write_bandwidth),
        .awrite_bw = KBPS(wb->avg_write_bandwidth),
        .dirty_rate = KBPS(dirty_rate),
        .dirty_ratelimit = KBPS(wb->dirty_ratelimit),
        .task_ratelimit = KBPS(task_ratelimit),
        .balanced_dirty_ratelimit = KBPS(wb->balanced_dirty_ratelimit),
    };
    emit(TRACEPOINT_BDI_DIRTY_RATELIMIT, dtc, &fields, sizeof fields);
}

// One row for the charts. Counters are cumulative, so any two rows give the rates between them.
#include "mm/risk_age.h"
#include "observe/observe.h"
#include "sim/output.h"

static sample_lane_t lane_of(const watched_t *watched) {
    const thread_t *thread = watched->thread;
    return (sample_lane_t){
        .allowed_bytes_s = watched->worker ? watched->worker->process.allowed_bytes_s : NONE,
        .moved_bytes = thread->counters.total.values[COUNTER_BYTES_MOVED],
        .running_ns = thread_time_in(thread, THREAD_RUNNING),
        .runnable_ns = thread_time_in(thread, THREAD_RUNNABLE),
        .paused_ns = thread_time_in(thread, THREAD_PAUSED),
        .io_ns = thread_time_in(thread, THREAD_WAITING_IO),
        .lock_ns =
            thread_time_in(thread, THREAD_WAITING_LOCK) + thread_time_in(thread, THREAD_SPINNING),
    };
}

// Time spent on storing what had been completed before: by a drive's cache, or in COMMITs.
static int64_t storing_ns(const queue_t *queue) {
    if (queue->device.medium)
        return device_busy_ns(queue->device.medium, OP_WRITE);
    return queue->commit.busy_ns +
           (queue->commit.bytes > 0 ? now_ns() - queue->commit.began_ns : 0);
}

void observe_sample(void) {
    int64_t level = cache_level();
    int64_t oldest_ns = oldest_risk_ns();
    *output_row(sample_head_t) = (sample_head_t){
        .at_ns = now_ns(),
        .level_bytes = level,
        .writeback_bytes = cache->tally.writeback,
        .least_bytes = min(level_watch.least, level),
        .most_bytes = max(level_watch.most, level),
        .written_bytes = process_stats->copied_in_bytes,
        .longest_pause_ns = pause_watch_ns,
        .longest_stall_ns = stall_watch_ns,
        .at_risk_bytes = cache->tally.at_risk,
        .risk_age_ns = oldest_ns == NONE ? 0 : now_ns() - oldest_ns,
    };
    level_watch = (level_watch_t){level, level};
    pause_watch_ns = stall_watch_ns = 0;

    kernel_marks(output_claim(MARK_COUNT * sizeof(int64_t)));

    for_each_queue (queue)
        *output_row(sample_device_t) = (sample_device_t){
            .written_bytes = queue_progress_bytes(queue, OP_WRITE),
            .read_bytes = queue_progress_bytes(queue, OP_READ),
            .writes = queue->device.counters.total.values[DEVICE_COMMANDS + OP_WRITE],
            .erasing_ns = device_erasing_ns(device_drives(&queue->device)),
            .committing_ns = storing_ns(queue),
            .estimate_bytes_s = kernel()->bandwidth ? kernel()->bandwidth(queue->device.id) : NONE,
            .writing_ns = device_busy_ns(&queue->device, OP_WRITE),
            .reading_ns = device_busy_ns(&queue->device, OP_READ),
        };
    const watch_list_t *watched = watched_threads();
    for (int32_t lane = 0; lane < watched->length; lane++)
        *output_row(sample_lane_t) = lane_of(&watched->threads[lane]);
    sample_groups();
}

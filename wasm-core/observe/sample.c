// One row for the charts. Counters are cumulative, so any two rows give the rates between them.
#include "observe/observe.h"
#include "sim/output.h"

static sample_lane_t lane_of(const thread_t *thread) {
    return (sample_lane_t){
        .running_ns = thread_time_in(thread, THREAD_RUNNING),
        .runnable_ns = thread_time_in(thread, THREAD_RUNNABLE),
        .paused_ns = thread_time_in(thread, THREAD_PAUSED),
        .io_ns = thread_time_in(thread, THREAD_WAITING_IO),
        .lock_ns =
            thread_time_in(thread, THREAD_WAITING_LOCK) + thread_time_in(thread, THREAD_SPINNING),
    };
}

void observe_sample(void) {
    int64_t level = tally_level(&cache->tally);
    *output_row(sample_head_t) = (sample_head_t){
        .at_ns = now_ns(),
        .level_bytes = level,
        .least_bytes = min(level_watch.least, level),
        .most_bytes = max(level_watch.most, level),
        .written_bytes = process_stats->copied_in_bytes,
        .longest_pause_ns = pause_watch_ns,
    };
    level_watch = (level_watch_t){level, level};
    pause_watch_ns = 0;

    int64_t marks[MARK_COUNT] = {0};
    if (kernel()->marks)
        kernel()->marks(marks);
    for (mark_t mark = 0; mark < MARK_COUNT; mark++)
        *output_row(int64_t) = kernel()->marks ? marks[mark] : NONE;

    for (const queue_t *queue = queues; queue < queues + settings->nr_devices; queue++)
        *output_row(sample_device_t) = (sample_device_t){
            .written_bytes = queue_progress_bytes(queue, OP_WRITE),
            .read_bytes = queue_progress_bytes(queue, OP_READ),
            .writing_ns = device_busy_ns(&queue->device, OP_WRITE),
            .reading_ns = device_busy_ns(&queue->device, OP_READ),
        };
    for (int32_t lane = 0; lane < watched_threads()->length; lane++)
        *output_row(sample_lane_t) = lane_of(watched_threads()->threads[lane].thread);
}

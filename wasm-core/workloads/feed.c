// The sender goes at the link's speed while there is room, and stops when the buffer is full. Time
// lost that way cannot be made up, so a stalled write() costs throughput even if the next is quick.
#include "workloads/feed.h"

#include "machine/wait.h"

int64_t feed_bytes(const worker_t *worker) {
    const task_settings_t *config = worker->task->settings;
    if (worker->started_ns == NONE || now_ns() <= worker->feed_empty_ns)
        return 0;
    return min(mult_frac(now_ns() - worker->feed_empty_ns, config->feed_bytes_s, NS_PER_S),
               config->feed_buffer_bytes);
}

int64_t feed_missed_bytes(const worker_t *worker) {
    const task_settings_t *config = worker->task->settings;
    if (config->feed_bytes_s == 0 || worker->started_ns == NONE)
        return 0;
    int64_t full_ns =
        worker->feed_empty_ns + per_second(config->feed_buffer_bytes, config->feed_bytes_s);
    int64_t still_ns = worker->finished_ns == NONE ? max(now_ns() - full_ns, 0) : 0;
    return mult_frac(worker->feed_stopped_ns + still_ns, config->feed_bytes_s, NS_PER_S);
}

step_t feed_read(worker_t *worker, int64_t bytes) {
    const task_settings_t *config = worker->task->settings;
    thread_t *thread = &worker->process.thread;
    BEGIN_BARE(thread);
    // The buffer is as full as if it had last been empty at `feed_empty_ns`.
    int64_t full_since_ns = now_ns() - per_second(config->feed_buffer_bytes, config->feed_bytes_s);
    worker->feed_stopped_ns += max(full_since_ns - worker->feed_empty_ns, 0);
    worker->feed_empty_ns =
        max(worker->feed_empty_ns, full_since_ns) + per_second(bytes, config->feed_bytes_s);
    if (worker->feed_empty_ns > now_ns())
        AWAIT(sleep_until(thread, THREAD_SLEEPING, worker->feed_empty_ns, cause_of(RULE_FEED)));
    END;
}

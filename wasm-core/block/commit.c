// The client must keep an unstable page until a COMMIT has made the server write it to its disk.
// That is costly, so it asks for many at once, and they then all come free in the same instant.
//
// Unstable pages count as in flight here. Linux counts them apart, and adds them to the dirty ones
// when it decides whether to write.
#include "block/commit.h"

#include "sim/trace.h"

void commit_hold(queue_t *queue, io_t *io) {
    list_add_tail(&queue->commit.unstable, &io->link);
    queue->commit.unstable_bytes += io->sectors * SECTOR_SIZE;
}

static void committed(event_t *event) {
    queue_t *queue = container_of(event, queue_t, commit.done);
    commit_t *commit = &queue->commit;
    trace_emit(TRACE_COMMIT_END, queue->device.id, commit->bytes, 0, 0);
    commit->unstable_bytes -= commit->bytes;
    commit->count++;
    commit->busy_ns += now_ns() - commit->began_ns;
    while (commit->bytes > 0) {
        io_t *io = list_first(&commit->unstable, io_t, link);
        list_del(&commit->unstable, &io->link);
        commit->bytes -= io->sectors * SECTOR_SIZE;
        if (io->stored)
            io->stored(io);
        io_complete(io);
    }
    commit_consider(queue);
}

void commit_consider(queue_t *queue) {
    const device_settings_t *config = queue->device.settings;
    commit_t *commit = &queue->commit;
    bool more_coming = queue->held[OP_WRITE] > 0 && !queue->plugged;
    if (commit->unstable_bytes == 0 || event_pending(&commit->done) ||
        (more_coming && commit->unstable_bytes < config->commit_size_bytes))
        return;
    list_for_each (io, &commit->unstable, io_t, link) {
        if (commit->bytes >= config->commit_size_bytes)
            break;
        commit->bytes += io->sectors * SECTOR_SIZE;
    }
    int64_t duration_ns = config->commit_time_ns + per_second(commit->bytes, config->rate_bytes_s);
    commit->began_ns = now_ns();
    commit->done.fire = committed;
    event_schedule(&commit->done, now_ns() + duration_ns);
    trace_emit(TRACE_COMMIT_START, queue->device.id, commit->bytes, duration_ns, 0);
}

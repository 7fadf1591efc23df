// What a task does: it writes, reads or copies block after block, in order or at random, flat out
// or at a pace, and may fsync, compute and sleep in between. That covers dd, cp, a simple editor
// and a database that hops about its file. It may delete what it has written. Leaves out opening
// files.
#include "workloads/worker.h"

#include "cache/layout.h"
#include "machine/sched.h"
#include "sim/trace.h"
#include "workloads/calls.h"
#include "workloads/feed.h"
#include "workloads/script.h"

// The stretch of a file within which a task stays. A writer with no bound fills its whole zone.
static int64_t span_of(const file_t *file) {
    return file->wanted_bytes == NEVER ? max(file->zone_bytes, 1) : file->wanted_bytes;
}

typedef struct {
    int64_t offset, source_offset, bytes;
} transfer_t;

static bool coprime(int64_t a, int64_t b) {
    while (b > 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a == 1;
}

// Every round visits each position once.
static bool choose_position(const worker_t *worker, transfer_t *next) {
    const task_settings_t *config = worker->task->settings;
    int64_t hop = config->hop;
    while (!coprime(hop, config->positions))
        hop++;
    next->offset = worker->calls * hop % config->positions * config->stride_bytes;
    next->bytes = config->write_size_bytes;
    return file_fits(worker->stream->file, next->offset + next->bytes);
}

// Picks the next block. False if it would not fit on the device.
static bool choose_block(worker_t *worker, transfer_t *next) {
    const task_settings_t *config = worker->task->settings;
    stream_t *stream = worker->stream;
    if (task_files(config) > 1 && stream->position >= span_of(stream->file)) {
        stream->file = stream->file->packed ? list_entry(stream->file->link.next, file_t, link)
                                            : stream->first;
        stream->position = 0;
    }
    int64_t span = span_of(stream->file);
    bool appending = stream->file->wanted_bytes == NEVER && !stream->file->preexisting;
    if (config->pattern == PATTERN_RANDOM)
        next->offset = random_below(&worker->random, max(span / task_call_bytes(config), 1)) *
                       task_call_bytes(config);
    else
        next->offset = appending ? stream->position : stream->position % span;
    next->bytes =
        appending ? task_call_bytes(config) : min(task_call_bytes(config), span - next->offset);
    if (config->size_bytes > 0)
        next->bytes = min(next->bytes, config->size_bytes - worker->moved_bytes);
    stream->position = next->offset + next->bytes;
    if (!file_fits(stream->file, next->offset + next->bytes))
        return false;
    if (!stream->source)
        return true;
    // An endless source starts again when it runs out.
    next->source_offset = next->offset % span_of(stream->source);
    if (next->source_offset + next->bytes > span_of(stream->source))
        next->source_offset = 0;
    return file_fits(stream->source, next->source_offset + next->bytes);
}

// When the next call is due. A task that has fallen behind catches up.
static int64_t paced_ns(const worker_t *worker) {
    const task_settings_t *config = worker->task->settings;
    if (config->pace_bytes_s == 0)
        return 0;
    return worker->due_ns +
           per_second(worker->moved_bytes - worker->planted_bytes, config->pace_bytes_s);
}

static bool has_more(const worker_t *worker) {
    const task_settings_t *config = worker->task->settings;
    int64_t size_bytes = task_size_bytes(config);
    bool overdue = task_uses_blocks(config) && config->run_for_ns > 0 &&
                   max(now_ns(), paced_ns(worker)) >= worker->due_ns + config->run_for_ns;
    return !worker->process.killed && !overdue &&
           (size_bytes == 0 || worker->moved_bytes < size_bytes);
}

static bool deletes(const task_settings_t *config) {
    return config->delete_every > 0 && (config->type == TASK_WRITE || config->type == TASK_COPY);
}

static call_t sync_call(const task_settings_t *config) {
    return config->sync_call == SYNC_CALL_FDATASYNC ? CALL_FDATASYNC : CALL_FSYNC;
}

static call_t last_call(const task_settings_t *config) {
    const call_t calls[FINISH_CHOICE_COUNT] = {[FINISH_FSYNC] = sync_call(config),
                                               [FINISH_SYNC] = CALL_SYNC,
                                               [FINISH_UNMOUNT] = CALL_UNMOUNT,
                                               [FINISH_CLOSE] = CALL_CLOSE};
    return calls[config->finish];
}

// What has to come before a block can be written.
static step_t fetch(worker_t *worker, const transfer_t *next) {
    const task_settings_t *config = worker->task->settings;
    const stream_t *stream = worker->stream;
    BEGIN_BARE(&worker->process.thread);
    if (config->type == TASK_SEEK)
        AWAIT(system_call(worker, CALL_READ, stream->file, next->offset, next->bytes));
    if (stream->source)
        AWAIT(system_call(worker, CALL_READ, stream->source, next->source_offset, next->bytes));
    if (config->type == TASK_WRITE && config->feed_bytes_s > 0)
        AWAIT(feed_read(worker, next->bytes));
    END;
}

static step_t move_data(worker_t *worker) {
    const task_settings_t *config = worker->task->settings;
    const stream_t *stream = worker->stream;
    const process_t *process = &worker->process;
    thread_t *thread = &worker->process.thread;
    bool writing = process->main_call == CALL_WRITE;
    transfer_t *next = NULL;
    BEGIN(thread, next);
    while (has_more(worker)) {
        if (paced_ns(worker) > now_ns())
            AWAIT(sleep_until(thread, THREAD_SLEEPING, paced_ns(worker), cause_of(RULE_PACE)));
        if (!(config->type == TASK_SEEK ? choose_position(worker, next)
                                        : choose_block(worker, next)))
            SUSPEND(); // For good: the run has been stopped.
        if (!process->killed)
            AWAIT(fetch(worker, next));
        if (process->killed)
            return DONE;
        AWAIT(system_call(worker, process->main_call, stream->file, next->offset, next->bytes));
        worker->moved_bytes += process->call_bytes;
        worker->calls++;
        if (process->killed)
            return DONE;
        if (!writing && config->invalidate &&
            worker->moved_bytes % span_of(stream->file) < next->bytes)
            file_drop_clean(stream->file, 0, file_blocks(stream->file));
        if (!has_more(worker))
            trace_emit(TRACE_CALLS_DONE, thread->id, process->task, 0, 0);
        if (writing && config->fsync_every > 0 && worker->calls % config->fsync_every == 0)
            AWAIT(system_call(worker, sync_call(config), stream->file, 0, 0));
        if (has_more(worker) && worker->calls % config->think_every == 0)
            AWAIT(rest(worker));
        if (deletes(config) && worker->calls % config->delete_every == 0 && !process->killed)
            AWAIT(system_call(worker, CALL_UNLINK, stream->file, 0, 0));
    }
    if (writing && config->finish != FINISH_EXIT && !process->killed)
        AWAIT(system_call(worker, last_call(config), stream->file, 0, 0));
    END;
}

step_t worker_main(thread_t *thread) {
    worker_t *worker = container_of(thread, worker_t, process.thread);
    BEGIN_BARE(thread);
    worker->started_ns = worker->feed_empty_ns = now_ns();
    trace_emit(TRACE_TASK_START, thread->id, worker->process.task, 0, 0);
    if (kernel()->fork)
        kernel()->fork(&worker->process);
    while (!worker->stream && !worker->process.killed)
        AWAIT(rest(worker));
    if (worker->stream)
        AWAIT(worker->stream->files ? script_run(worker) : move_data(worker));
    if (kernel()->exit)
        kernel()->exit(&worker->process);
    worker->finished_ns = now_ns();
    trace_emit(TRACE_TASK_EXIT, thread->id, worker->process.task, 0, 0);
    workload_worker_exited(worker);
    END;
}

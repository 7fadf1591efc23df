// What a task does: it writes, reads or copies block after block, in order or at random, flat out
// or at a pace, and may fsync, compute and sleep in between. That covers dd, cp, a simple editor
// and a database that hops about its file. It may delete what it has written. Leaves out opening
// and closing files.
#include "workloads/worker.h"

#include "block/write_cache.h"
#include "cache/layout.h"
#include "machine/sched.h"
#include "sim/arena.h"
#include "sim/trace.h"
#include "workloads/feed.h"

#define LATENCY_PRECISION 5

static step_t unmount(process_t *process) {
    int32_t *device = NULL;
    BEGIN(&process->thread, device);
    AWAIT(kernel()->sync(process));
    for (; *device < settings->nr_devices; ++*device)
        AWAIT(write_cache_flush(&process->thread, &queues[*device], RULE_SYNC));
    END;
}

static step_t dispatch(process_t *process, call_t call, file_t *file, int64_t offset,
                       int64_t bytes) {
    if (call == CALL_WRITE)
        return kernel()->write(process, file, offset, bytes);
    if (call == CALL_READ)
        return kernel()->read(process, file, offset, bytes);
    if (call == CALL_UNLINK)
        return kernel()->unlink(process, file);
    if (call == CALL_FSYNC)
        return kernel()->fsync(process, file);
    return call == CALL_SYNC ? kernel()->sync(process) : unmount(process);
}

static void call_begins(process_t *process, call_t call, int64_t offset, int64_t bytes) {
    process->thread.in_kernel = true;
    process->call = call;
    process->call_since_ns = now_ns();
    process->call_bytes = bytes;
    process->call_done_bytes = 0;
    trace_emit(TRACE_CALL_START, process->thread.id, call, offset, bytes);
}

static void call_returns(worker_t *worker) {
    process_t *process = &worker->process;
    histogram_t **latencies = &worker->task->latencies[process->call];
    if (!*latencies) {
        *latencies = arena_new(histogram_t, 1);
        (*latencies)->precision = LATENCY_PRECISION;
    }
    int64_t duration_ns = now_ns() - process->call_since_ns;
    histogram_add(*latencies, duration_ns);
    if (process->call == CALL_WRITE)
        process->call_bytes = process->call_done_bytes; // Less, if a signal cut it short.
    trace_emit(TRACE_CALL_END, process->thread.id, process->call, duration_ns, process->call_bytes);
    if (process->call == CALL_WRITE)
        workload->written_bytes += process->call_bytes;
    process->call = CALL_NONE;
    process->thread.in_kernel = false;
}

static step_t system_call(worker_t *worker, call_t call, file_t *file, int64_t offset,
                          int64_t bytes) {
    thread_t *thread = &worker->process.thread;
    BEGIN_BARE(thread);
    call_begins(&worker->process, call, offset, bytes);
    if (bytes > 0)
        AWAIT(cpu_burn(thread, FN_SYSTEM_CALL, settings->machine.syscall_time_ns));
    AWAIT(dispatch(&worker->process, call, file, offset, bytes));
    call_returns(worker);
    AWAIT(cond_resched(thread));
    END;
}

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

static step_t rest(worker_t *worker) {
    const task_settings_t *config = worker->task->settings;
    thread_t *thread = &worker->process.thread;
    BEGIN_BARE(thread);
    AWAIT(cpu_burn(thread, FN_USER, config->compute_ns));
    if (config->think_ns > 0 && !worker->process.killed)
        AWAIT(sleep_until(thread, THREAD_SLEEPING, now_ns() + config->think_ns,
                          cause_of(RULE_THINK)));
    END;
}

// When the next call is due. A task that has fallen behind catches up.
static int64_t paced_ns(const worker_t *worker) {
    const task_settings_t *config = worker->task->settings;
    if (config->pace_bytes_s == 0)
        return 0;
    int64_t start_ns = config->start_ns + worker->process.copy * config->stagger_ns;
    return start_ns + per_second(worker->moved_bytes - worker->planted_bytes, config->pace_bytes_s);
}

static bool has_more(const worker_t *worker) {
    int64_t size_bytes = task_size_bytes(worker->task->settings);
    return !worker->process.killed && (size_bytes == 0 || worker->moved_bytes < size_bytes);
}

static bool deletes(const task_settings_t *config) {
    return config->delete_every > 0 && (config->type == TASK_WRITE || config->type == TASK_COPY);
}

static const call_t last_calls[FINISH_CHOICE_COUNT] = {
    [FINISH_FSYNC] = CALL_FSYNC, [FINISH_SYNC] = CALL_SYNC, [FINISH_UNMOUNT] = CALL_UNMOUNT};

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
        if (!has_more(worker))
            trace_emit(TRACE_CALLS_DONE, thread->id, process->task, 0, 0);
        if (writing && config->fsync_every > 0 && worker->calls % config->fsync_every == 0)
            AWAIT(system_call(worker, CALL_FSYNC, stream->file, 0, 0));
        if (has_more(worker) && worker->calls % config->think_every == 0)
            AWAIT(rest(worker));
        if (deletes(config) && worker->calls % config->delete_every == 0 && !process->killed)
            AWAIT(system_call(worker, CALL_UNLINK, stream->file, 0, 0));
    }
    if (writing && config->finish != FINISH_EXIT && !process->killed)
        AWAIT(system_call(worker, last_calls[config->finish], stream->file, 0, 0));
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
        AWAIT(move_data(worker));
    if (kernel()->exit)
        kernel()->exit(&worker->process);
    worker->finished_ns = now_ns();
    trace_emit(TRACE_TASK_EXIT, thread->id, worker->process.task, 0, 0);
    if (worker->stream && task_size_bytes(worker->task->settings) > 0)
        workload->all_done = --workload->unfinished == 0;
    workload_consider_ending();
    END;
}

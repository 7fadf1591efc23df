// What a task does: it writes, reads or copies block after block, in order or at random, flat out
// or at a pace, and may fsync, compute and sleep in between. That covers dd, cp, a simple editor
// and a database that hops about its file, and fio's jobs. It may delete what it has written.
// pattern.c chooses the blocks. Leaves out opening files.
#include "workloads/worker.h"

#include "machine/sched.h"
#include "mm/page_alloc.h"
#include "sim/trace.h"
#include "workloads/calls.h"
#include "workloads/feed.h"
#include "workloads/iozone.h"
#include "workloads/pattern.h"
#include "workloads/script.h"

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
           (size_bytes == 0 || worker_done_bytes(worker) < size_bytes);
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
    if (config->type == TASK_WRITE && config->feed_bytes_s > 0 && next->call == CALL_WRITE)
        AWAIT(feed_read(worker, next->bytes));
    END;
}

static bool fsyncs_on_close(const task_settings_t *config) {
    return config->type == TASK_WRITE && config->fsync_on_close;
}

static bool acts_between_passes(const task_settings_t *config) {
    return config->type == TASK_WRITE && (config->fsync_on_close || config->invalidate);
}

static bool rests(const task_settings_t *config) {
    return config->compute_ns > 0 || config->think_ns > 0;
}

// What comes between two passes over a file.
static step_t start_over(worker_t *worker) {
    const task_settings_t *config = worker->task->settings;
    file_t *file = worker->stream->file;
    BEGIN_BARE(&worker->process.thread);
    if (fsyncs_on_close(config))
        AWAIT(system_call(worker, CALL_FSYNC, file, 0, 0));
    if (config->type == TASK_WRITE && config->invalidate && !worker->process.killed)
        AWAIT(system_call(worker, CALL_FADVISE, file, 0, 0));
    END;
}

static step_t finish(worker_t *worker) {
    const task_settings_t *config = worker->task->settings;
    const process_t *process = &worker->process;
    struct {
        file_t *file;
    } *f = NULL;
    BEGIN(&worker->process.thread, f);
    if (fsyncs_on_close(config) && !process->killed)
        AWAIT(system_call(worker, CALL_FSYNC, worker->stream->file, 0, 0));
    if (process->main_call == CALL_WRITE && config->finish != FINISH_EXIT && !process->killed)
        AWAIT(system_call(worker, last_call(config), worker->stream->file, 0, 0));
    if (config->type != TASK_WRITE || !config->unlink)
        return DONE;
    for (f->file = worker->stream->first; f->file && !process->killed;
         f->file = next_packed_file(f->file))
        AWAIT(system_call(worker, CALL_UNLINK, f->file, 0, 0));
    END;
}

static step_t move_data(worker_t *worker) {
    const task_settings_t *config = worker->task->settings;
    const stream_t *stream = worker->stream;
    const process_t *process = &worker->process;
    thread_t *thread = &worker->process.thread;
    transfer_t *next = NULL;
    BEGIN(thread, next);
    while (has_more(worker)) {
        if (paced_ns(worker) > now_ns())
            AWAIT(sleep_until(thread, THREAD_SLEEPING, paced_ns(worker), cause_of(RULE_PACE)));
        if (!choose_transfer(worker, next))
            SUSPEND(); // For good: the run has been stopped.
        if (!process->killed)
            AWAIT(fetch(worker, next));
        if (process->killed)
            return DONE;
        AWAIT(system_call(worker, next->call, stream->file, next->offset, next->bytes));
        if (next->call == process->main_call) {
            worker->moved_bytes += process->call_bytes;
            worker->calls++;
        } else {
            worker->read_bytes += process->call_bytes;
            worker->reads++;
        }
        if (process->killed)
            return DONE;
        // A reader has nothing to write back, so its fadvise() takes no time.
        if (config->type == TASK_READ && config->invalidate && ends_a_pass(worker, next))
            file_drop_clean(stream->file, 0, file_blocks(stream->file));
        if (!has_more(worker))
            trace_emit(TRACE_CALLS_DONE, thread->id, process->task, 0, 0);
        if (next->call == CALL_WRITE && config->fsync_every > 0 &&
            worker->calls % config->fsync_every == 0)
            AWAIT(system_call(worker, sync_call(config), stream->file, 0, 0));
        if (acts_between_passes(config) && has_more(worker) && ends_a_pass(worker, next))
            AWAIT(start_over(worker));
        if (rests(config) && has_more(worker) &&
            (worker->calls + worker->reads) % config->think_every == 0)
            AWAIT(rest(worker));
        if (next->call == CALL_WRITE && deletes(config) &&
            worker->calls % config->delete_every == 0 && !process->killed)
            AWAIT(system_call(worker, CALL_UNLINK, stream->file, 0, 0));
    }
    AWAIT(finish(worker));
    END;
}

static step_t make_calls(worker_t *worker) {
    if (worker->task->settings->type == TASK_IOZONE)
        return iozone_run(worker);
    return worker->stream->files ? script_run(worker) : move_data(worker);
}

step_t worker_main(thread_t *thread) {
    worker_t *worker = container_of(thread, worker_t, process.thread);
    BEGIN_BARE(thread);
    worker->started_ns = worker->feed_empty_ns = now_ns();
    trace_emit(TRACE_TASK_START, thread->id, worker->process.task, 0, 0);
    if (kernel()->fork)
        kernel()->fork(&worker->process);
    AWAIT(alloc_heap(thread, worker->task->settings->memory_bytes, &worker->heap_bytes));
    while (!worker->stream && !worker->process.killed)
        AWAIT(rest(worker));
    if (worker->stream)
        AWAIT(make_calls(worker));
    AWAIT(wait_for_calls_in_flight(worker));
    if (kernel()->exit)
        kernel()->exit(&worker->process);
    free_heap(thread, worker->heap_bytes);
    worker->finished_ns = now_ns();
    trace_emit(TRACE_TASK_EXIT, thread->id, worker->process.task, 0, 0);
    workload_worker_exited(worker);
    END;
}

// Sets up the tasks of a scenario. worker.c has what they then do.
#include "workloads/tasks.h"

#include "machine/power.h"
#include "machine/sched.h"
#include "mm/reclaim.h"
#include "sim/arena.h"
#include "workloads/aio.h"
#include "workloads/script.h"
#include "workloads/worker.h"

workload_t *workload;

static int64_t files_per_copy(int32_t task) {
    const task_settings_t *config = &settings->tasks[task];
    if (config->type == TASK_SCRIPT)
        return script_nr_files(task);
    return config->type == TASK_COPY ? 2 : task_files(config);
}

int64_t workload_nr_files(void) {
    int64_t files = 0;
    for (int32_t id = 0; id < settings->nr_tasks; id++)
        files += settings->tasks[id].count * files_per_copy(id);
    return files;
}

static bool has_own_devices(const task_settings_t *config) {
    return config->own_device && !task_shares_file(config) && config->type != TASK_THINK;
}

int64_t workload_nr_own_devices(void) {
    int64_t devices = 0;
    for (int32_t id = 0; id < settings->nr_tasks; id++)
        devices +=
            has_own_devices(&settings->tasks[id]) ? max(settings->tasks[id].count - 1, 0) : 0;
    return devices;
}

static file_t *open_file(const process_t *process, int64_t device, bool preexisting) {
    const task_settings_t *config = &settings->tasks[process->task];
    int64_t wanted_bytes = config->file_size_bytes;
    if (config->type == TASK_SEEK)
        wanted_bytes = (config->positions - 1) * config->stride_bytes + config->write_size_bytes;
    if (config->type == TASK_IOZONE)
        wanted_bytes = config->largest_file_bytes;
    if (wanted_bytes == 0 && task_files(config) > 1)
        wanted_bytes = config->block_bytes;
    if (wanted_bytes == 0 && config->size_bytes > 0)
        wanted_bytes = config->size_bytes * (config->shared_file ? config->count : 1);
    file_t *file = file_create(&queues[device], PAGE_SIZE, wanted_bytes > 0 ? wanted_bytes : NEVER,
                               preexisting);
    file->task = process->task;
    file->copy = process->copy;
    mem_cgroup_adopt(file, (int32_t)config->group);
    file->same_contents = config->same_contents;
    file->rewritten = task_rewrites(config);
    vfs_create(file);
    return file;
}

static stream_t *open_stream(const worker_t *worker) {
    const task_settings_t *config = worker->task->settings;
    if (config->type == TASK_THINK)
        return NULL;
    if (task_shares_file(config) && worker->process.copy > 0)
        return worker->task->workers[0].stream;
    stream_t *stream = arena_new(stream_t, 1);
    bool own = has_own_devices(config) && worker->process.copy > 0;
    int64_t device = own ? workload->next_own_device++ : config->device;
    if (config->type == TASK_SCRIPT)
        return script_open(stream, &worker->process, &queues[device]);
    bool preexisting = config->type == TASK_READ || task_rewrites(config);
    stream->file = open_file(&worker->process, device, preexisting);
    stream->first = stream->file;
    for (int64_t more = task_files(config) - 1; more > 0; more--) {
        cache->files.at[cache->files.length - 1]->packed = true;
        open_file(&worker->process, stream->file->queue->device.id, preexisting);
    }
    if (config->type == TASK_COPY)
        stream->source = open_file(&worker->process, config->source, true);
    return stream;
}

static bool has_an_end(const task_settings_t *config) {
    if (config->type == TASK_THINK || config->type == TASK_SCRIPT || config->type == TASK_IOZONE)
        return config->type != TASK_THINK;
    return task_size_bytes(config) > 0 || (task_uses_blocks(config) && config->run_for_ns > 0);
}

// The lowest phase above this one in which any task runs, or NEVER.
static int64_t phase_after(int64_t phase) {
    int64_t next = NEVER;
    for (const task_settings_t *config = settings->tasks;
         config < settings->tasks + settings->nr_tasks; config++)
        if (config->count > 0 && config->phase > phase)
            next = min(next, config->phase);
    return next;
}

static void begin_next_phase(void) {
    workload->phase = phase_after(workload->phase);
    for_each_task (task) {
        const task_settings_t *config = task->settings;
        for (worker_t *worker = task->workers;
             config->phase == workload->phase && worker < task->workers + config->count; worker++) {
            worker->due_ns =
                now_ns() + config->start_ns + worker->process.copy * config->stagger_ns;
            workload->left_in_phase++;
            thread_release(&worker->process.thread,
                           worker->process.killed ? now_ns() : worker->due_ns);
        }
    }
}

void workload_worker_exited(const worker_t *worker) {
    if (--workload->left_in_phase == 0)
        begin_next_phase();
    if (has_an_end(worker->task->settings))
        workload->all_done = --workload->unfinished == 0;
    workload_consider_ending();
}

static void create_worker(int32_t task_id, int32_t copy) {
    static const int32_t priorities[PRIORITY_CHOICE_COUNT] = {[PRIORITY_NORMAL] = PRIO_USER,
                                                              [PRIORITY_REALTIME] = PRIO_REALTIME,
                                                              [PRIORITY_IDLE] = PRIO_IDLE};
    task_t *task = &workload->tasks[task_id];
    const task_settings_t *config = task->settings;
    worker_t *worker = &task->workers[copy];
    worker->process.task = task_id;
    worker->process.copy = copy;
    worker->process.main_call = config->type == TASK_READ ? CALL_READ : CALL_WRITE;
    worker->process.allowed_bytes_s = NONE;
    worker->process.thread.group = (int32_t)config->group;
    worker->task = task;
    worker->stream = open_stream(worker);
    worker->random = random_stream(settings->run.seed, (int64_t)task_id * TASKS_MAX + copy);
    worker->started_ns = worker->finished_ns = NONE;
    workload->unfinished += has_an_end(config);
    worker->process.o_sync = config->o_sync && config->type != TASK_SEEK;
    worker->process.o_direct = config->o_direct && config->type != TASK_SEEK;
    aio_setup(worker);
    worker->process.thread.io_idle = config->io_priority == IO_PRIORITY_IDLE;
    worker->process.thread.time_by_cause = task->time_by_cause[0];
    worker->process.thread.device = worker->stream ? worker->stream->file->queue->device.id : NONE;
    thread_start(&worker->process.thread, worker_main, priorities[config->priority], true, NONE);
}

// A power cut after the last task has finished is a fair question, so the run waits for it.
static void end_run(event_t *event) {
    (void)event;
    if (power_cut_is_ahead())
        workload->until = UNTIL_DURATION;
    else
        clock_stop(STATUS_ENDED);
}

void workload_consider_ending(void) {
    if (!workload->all_done || workload->until == UNTIL_DURATION || event_pending(&workload->end) ||
        (workload->until == UNTIL_DURABLE && cache->tally.at_risk > 0))
        return;
    if (settings->run.linger_ns == 0)
        end_run(&workload->end);
    else
        event_schedule(&workload->end, now_ns() + settings->run.linger_ns);
}

void workload_create(void) {
    workload = arena_new(workload_t, 1);
    workload->until = (until_choice_t)settings->run.until;
    workload->end.fire = end_run;
    workload->next_own_device = settings->nr_devices - (int32_t)workload_nr_own_devices();
    cache->all_durable = workload_consider_ending;
    workload->tasks = arena_new(task_t, settings->nr_tasks);
    for (int32_t id = 0; id < settings->nr_tasks; id++) {
        task_t *task = &workload->tasks[id];
        task->settings = &settings->tasks[id];
        task->workers = arena_new(worker_t, task->settings->count);
        for (int32_t copy = 0; copy < task->settings->count; copy++)
            create_worker(id, copy);
        task->killed_ns = NONE;
        if (task->settings->signal == SIGNAL_KILL)
            task_kill(task);
    }
    workload->phase = NONE;
    begin_next_phase();
}

// In its own code a task dies at once. In the kernel it has to reach a point where that is allowed.
void task_kill(task_t *task) {
    if (task->killed_ns != NONE)
        return;
    task->killed_ns = now_ns();
    for_each_worker (worker, task) {
        thread_t *thread = &worker->process.thread;
        worker->process.killed = true;
        if (!thread->in_kernel)
            cpu_burn_cancel(thread);
        if (!thread->in_kernel || worker->process.killable)
            wake_early(thread);
    }
}

void workload_warm_cache(void) {
    bool any_seeks = false;
    for_each_task (task)
        any_seeks |= task->settings->type == TASK_SEEK;
    if (any_seeks) // There may be a million files to look through.
        for_each_file (file, &cache->files)
            if (file->kind == BUFFER_DATA && settings->tasks[file->task].type == TASK_SEEK &&
                file_blocks(file) > 0)
                file_set_flags(file, 0, file_blocks(file), EXTENT_CACHED);
    reclaim_clean_blocks();
}

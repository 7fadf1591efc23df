// Each copy has files of its own, each as large as the script will need. On a file system with
// names the first is the directory that it runs in, and the others come to be when they are opened.
#include "workloads/script.h"

#include "fs/layout.h"
#include "mm/memcontrol.h"
#include "workloads/calls.h"
#include "workloads/names.h"

#define CALL_BYTES_MAX (INT64_C(1) << 30)
#define OFFSET_MAX (INT64_C(1) << 41)
#define SLEEP_MAX_NS (86400 * NS_PER_S)

typedef struct {
    list_t steps;
    int64_t nr_files, written_bytes;
    int64_t *file_bytes;
} script_t;

static struct scripts {
    int64_t nr_steps;
    script_t *of_task;
} * scripts;

void scripts_create(void) {
    scripts = arena_new(struct scripts, 1);
    scripts->of_task = arena_new(script_t, settings->nr_tasks);
}

static bool has_range(int64_t call) {
    return call == CALL_WRITE || call == CALL_READ || call == CALL_TRIM;
}

static refusal_t add_step(script_t *script, int64_t call, int64_t amount) {
    int64_t most = call == CALL_NONE ? SLEEP_MAX_NS : has_range(call) * CALL_BYTES_MAX;
    if (call >= CALL_COUNT || amount < has_range(call) || amount > most)
        return REFUSAL_OUT_OF_RANGE;
    if (++scripts->nr_steps > SCRIPT_STEPS_MAX)
        return REFUSAL_TOO_LARGE;
    script_step_t *step = arena_new(script_step_t, 1);
    *step = (script_step_t){.call = (call_t)call, .amount = amount};
    list_add_tail(&script->steps, &step->link);
    script->written_bytes += call == CALL_WRITE ? amount : 0;
    return REFUSAL_NONE;
}

refusal_t script_order(const order_t *order) {
    if (order->at_ns != NONE || order->index < 0 || order->index >= settings->nr_tasks ||
        order->setting < 0)
        return REFUSAL_BAD_ORDER;
    script_t *script = &scripts->of_task[order->index];
    if (order->action == ACTION_STEP)
        return add_step(script, order->setting, order->value);
    script_step_t *step = list_last(&script->steps, script_step_t, link);
    bool is_name = order->action == ACTION_STEP_NAME;
    if (!step || order->setting > SCRIPT_STEPS_MAX || order->value < 0 ||
        order->value > (is_name ? SCRIPT_STEPS_MAX : OFFSET_MAX) ||
        (is_name && step->nr_paths == 2))
        return REFUSAL_OUT_OF_RANGE;
    if (order->action == ACTION_STEP_GIVEN) {
        script->written_bytes -= step->call == CALL_WRITE && !step->given ? step->amount : 0;
        step->given = true;
    } else if (is_name) {
        step->paths[step->nr_paths].name = (int32_t)order->setting;
        step->paths[step->nr_paths++].directory = (int32_t)order->value;
    } else {
        step->file = (int32_t)order->setting;
        step->offset = order->value;
    }
    script->nr_files = max(script->nr_files, (is_name ? order->value : step->file) + 1);
    return REFUSAL_NONE;
}

int64_t script_nr_files(int32_t task) {
    return max(scripts->of_task[task].nr_files, 1);
}

int64_t script_written_bytes(int32_t task) {
    return scripts->of_task[task].written_bytes;
}

static const int64_t *file_sizes(int32_t task) {
    script_t *script = &scripts->of_task[task];
    if (!script->file_bytes) {
        script->file_bytes = arena_new(int64_t, script_nr_files(task));
        list_for_each (step, &script->steps, script_step_t, link)
            if (has_range(step->call) || step->call == CALL_TRUNCATE)
                script->file_bytes[step->file] =
                    max(script->file_bytes[step->file], step->offset + step->amount);
    }
    return script->file_bytes;
}

stream_t *script_open(stream_t *stream, const process_t *process, queue_t *queue) {
    stream->files = arena_new(file_t *, script_nr_files(process->task));
    for (int64_t number = 0; number < script_nr_files(process->task); number++) {
        file_t *file =
            file_create(queue, PAGE_SIZE, max(file_sizes(process->task)[number], 1), false);
        file->task = process->task;
        file->copy = process->copy;
        mem_cgroup_adopt(file, process->thread.group);
        file->number = (int32_t)number;
        file->named = sb_on(queue)->fs->names != NULL;
        vfs_create(file);
        stream->files[number] = file;
    }
    stream->file = stream->first = stream->files[0];
    if (stream->file->named) {
        stream->file->kind = BUFFER_DIRECTORY;
        list_for_each (step, &scripts->of_task[process->task].steps, script_step_t, link)
            if (step->call == CALL_MKDIR)
                stream->files[step->file]->kind = BUFFER_DIRECTORY;
    }
    return stream;
}

void scripts_give_files(void) {
    for_each_task (task)
        for_each_worker (worker, task)
            if (worker->stream && worker->stream->file->named)
                names_give(worker->stream, &scripts->of_task[worker->process.task].steps);
}

static step_t take_step(worker_t *worker, const script_step_t *step) {
    thread_t *thread = &worker->process.thread;
    file_t *file = worker->stream->files[step->file];
    BEGIN_BARE(thread);
    if (step->call == CALL_NONE) {
        AWAIT(sleep_until(thread, THREAD_SLEEPING, now_ns() + step->amount, cause_of(RULE_THINK)));
        return DONE;
    }
    if (has_range(step->call) && !file_fits(file, step->offset + step->amount))
        SUSPEND(); // For good: the run has been stopped.
    worker->stream->file = file;
    AWAIT(system_call(worker, step->call, file, step->offset, step->amount));
    worker->moved_bytes += step->call == CALL_WRITE ? worker->process.call_bytes : 0;
    END;
}

step_t script_run(worker_t *worker) {
    const process_t *process = &worker->process;
    BEGIN_BARE(&worker->process.thread);
    for (worker->step = list_first(&scripts->of_task[process->task].steps, script_step_t, link);
         worker->step && !process->killed;
         worker->step = list_entry(worker->step->link.next, script_step_t, link)) {
        if (worker->step->given)
            continue;
        worker->steps_begun++;
        AWAIT(take_step(worker, worker->step));
        if (worker->stream->file->named)
            names_step_done(worker);
        if (!process->killed)
            AWAIT(rest(worker));
    }
    END;
}

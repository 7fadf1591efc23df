// The View: the machine, its tasks, threads and locks. The stage draws nothing else.
#include "machine/sched.h"
#include "mm/durable.h"
#include "mm/risk_age.h"
#include "observe/observe.h"
#include "sim/output.h"
#include "workloads/feed.h"
#include "workloads/iozone.h"
#include "workloads/script.h"

#define LOCKS_MAX 64
#define COPIES_PER_WORD 12 // The reader holds a word in a double.

static void view_machine(void) {
    *output_add(view_machine_t) = (view_machine_t){
        .now_ns = now_ns(),
        .status = sim_clock->status,
        .memory_bytes = settings->machine.dirtyable_bytes,
        .level_bytes = cache_level(),
        .dirty_bytes = cache->tally.dirty,
        .writeback_bytes = cache->tally.writeback,
        .clean_bytes = cache->tally.clean,
        .at_risk_bytes = cache->tally.at_risk,
        .at_risk_since_ns = oldest_risk_ns(),
        .lost_bytes = durable_lost_bytes(),
    };
    int64_t marks[MARK_COUNT];
    kernel_marks(marks);
    for (mark_t mark = 0; mark < MARK_COUNT; mark++)
        if (marks[mark] != NONE)
            *output_add(view_mark_t) = (view_mark_t){mark, marks[mark]};
}

static void view_task(int32_t id) {
    const task_t *task = &workload->tasks[id];
    view_task_t *view = output_add(view_task_t);
    view->task = id;
    view->copies = task->settings->count;
    view->total_bytes = (task->settings->type == TASK_SCRIPT ? script_written_bytes(id)
                                                             : task_size_bytes(task->settings)) *
                        view->copies;
    view->killed_ns = task->killed_ns;
    view->pauses = process_stats->task_pauses[id];
    for_each_worker (worker, task) {
        const thread_t *thread = &worker->process.thread;
        view->started += thread->wait.state != THREAD_UNBORN;
        view->finished += thread->wait.state == THREAD_FINISHED;
        view->paused += thread->wait.state == THREAD_PAUSED;
        view->writing_back += worker->process.writes_back;
        view->moved_bytes += thread->counters.total.values[COUNTER_BYTES_MOVED];
        view->recent_bytes_s += recent_per_second(&thread->counters, COUNTER_BYTES_MOVED);
    }
}

// Four bits for each copy: its state, with "finished" the same as "unborn", and one for writing
// back.
static void view_copies(const task_t *task) {
    view_copies_t *view = NULL;
    for (int32_t copy = 0; copy < task->settings->count; copy++) {
        const process_t *process = &task->workers[copy].process;
        int64_t state = process->thread.wait.state % THREAD_FINISHED + 8 * process->writes_back;
        if (copy % COPIES_PER_WORD == 0)
            view = output_add(view_copies_t);
        view->states |= state << (copy % COPIES_PER_WORD * 4);
    }
}

static void add_worker(view_thread_t *view, const worker_t *worker) {
    const process_t *process = &worker->process;
    view->task = process->task;
    view->copy = process->copy;
    view->call = process->call;
    view->call_since_ns = process->call_since_ns;
    view->call_bytes = process->call_bytes;
    view->call_done_bytes = process->call_done_bytes;
    view->pause_ns = process->pause_ns;
    view->pause_rule = process->pause_cause.rule;
    view->pause_value = process->pause_cause.value;
    view->pause_limit = process->pause_cause.limit;
    view->allowed_bytes_s = process->allowed_bytes_s;
    view->writes_back = process->writes_back;
    view->step = worker->steps_begun;
    view->missed_bytes = feed_missed_bytes(worker);
    view->feed_bytes = feed_bytes(worker);
    view->recent_bytes_s = recent_per_second(&process->thread.counters, COUNTER_BYTES_MOVED);
    if (kernel()->describe_process)
        kernel()->describe_process(process);
    iozone_describe(worker);
}

static void view_thread(const watched_t *watched) {
    const thread_t *thread = watched->thread;
    const wait_t *wait = &thread->wait;
    view_thread_t *view = output_add(view_thread_t);
    *view = (view_thread_t){
        .thread = thread->id,
        .task = NONE,
        .role = thread->role,
        .device = thread->device,
        .group = thread->group,
        .state = wait->state,
        .since_ns = wait->since_ns,
        .until_ns = wait->until_ns,
        .cpu = thread->cpu ? thread->cpu->id : NONE,
        CAUSE_FIELDS(wait->cause),
        .waits_on_device = wait->state == THREAD_WAITING_IO ? wait->cause.object : NONE,
        .allowed_bytes_s = NONE,
        .slept_ns = thread_time_in(thread, THREAD_SLEEPING),
        .recent_ns = recent_span_ns(&thread->counters),
        .recent_running_ns = thread_recent_time_in(thread, THREAD_RUNNING),
        .recent_runnable_ns = thread_recent_time_in(thread, THREAD_RUNNABLE),
        .recent_paused_ns = thread_recent_time_in(thread, THREAD_PAUSED),
        .recent_io_ns = thread_recent_time_in(thread, THREAD_WAITING_IO),
        .recent_lock_ns = thread_recent_time_in(thread, THREAD_WAITING_LOCK),
        .recent_spin_ns = thread_recent_time_in(thread, THREAD_SPINNING),
        .function = thread->function,
    };
    if (watched->worker)
        add_worker(view, watched->worker);
}

// Only locks that somebody is waiting for.
static void view_locks(void) {
    int shown = 0;
    list_for_each (lock, &locks->held, lock_t, held)
        if (!list_empty(&lock->waiters) && shown++ < LOCKS_MAX)
            *output_add(view_lock_t) =
                (view_lock_t){lock->lock_class, lock->owner->id, lock->waiters.length};
}

void observe_view(int32_t focus_task) {
    view_machine();
    observe_groups();
    for (int32_t id = 0; id < settings->nr_tasks; id++)
        view_task(id);
    for (int32_t lane = 0; lane < watched_threads()->length; lane++)
        view_thread(&watched_threads()->threads[lane]);
    if (focus_task >= 0 && focus_task < settings->nr_tasks)
        view_copies(&workload->tasks[focus_task]);
    view_locks();
    observe_waits();
    for (int32_t id = 0; id < settings->nr_devices; id++)
        observe_device(&queues[id]);
    for_each_queue (queue)
        if (sb_on(queue)->fs->describe)
            sb_on(queue)->fs->describe(sb_on(queue));
    if (kernel()->describe)
        kernel()->describe(focus_task);
}

// Chooses the threads that are shown one by one.
#include "machine/sched.h"
#include "observe/observe.h"

static watch_list_t watched;
static int32_t chosen; // How many there are without a pick.

const watch_list_t *watched_threads(void) {
    return &watched;
}

static int64_t workers_within(int64_t copies_each) {
    int64_t workers = 0;
    for (int32_t id = 0; id < settings->nr_tasks; id++)
        workers += min(settings->tasks[id].count, copies_each);
    return workers;
}

void watched_threads_choose(void) {
    int64_t copies_each = WATCHED_WORKERS_MAX;
    while (copies_each > 1 && workers_within(copies_each) > WATCHED_WORKERS_MAX)
        copies_each--;
    watched.length = 0;
    for_each_task (task) {
        int64_t copies =
            min(min(task->settings->count, copies_each), WATCHED_WORKERS_MAX - watched.length);
        for (const worker_t *worker = task->workers; worker < task->workers + copies; worker++)
            watched.threads[watched.length++] = (watched_t){&worker->process.thread, worker};
    }
    list_for_each (daemon, &sched->daemons, thread_t, daemon)
        if (watched.length < WATCHED_MAX - 1) // One place is kept for a pick.
            watched.threads[watched.length++] = (watched_t){daemon, NULL};
    chosen = watched.length;
}

void watched_threads_pick(int32_t thread) {
    watched.length = chosen;
    for (int32_t lane = 0; lane < chosen; lane++)
        if (watched.threads[lane].thread->id == thread)
            return;
    for (const task_t *task = workload->tasks;
         thread >= 0 && task < workload->tasks + settings->nr_tasks; task++) {
        if (thread < task->settings->count)
            watched.threads[watched.length++] =
                (watched_t){&task->workers[thread].process.thread, &task->workers[thread]};
        thread -= (int32_t)task->settings->count;
    }
}

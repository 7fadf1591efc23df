// Who waits for whom, or for which request. The inspector follows these links to the root cause.
// Also what each thread and device keeps doing, for when single waits pass too fast to be seen.
#include "block/batch.h"
#include "machine/sched.h"
#include "observe/observe.h"
#include "sim/output.h"

#define LINKS_MAX 6

typedef struct {
    const thread_t *thread;
    const request_t *request;
} obstacle_t;

// If a device has several, one that is at work comes first.
static const thread_t *daemon_with(role_t role, int32_t device) {
    const thread_t *found = NULL;
    list_for_each (daemon, &sched->daemons, thread_t, daemon) {
        bool serves = daemon->role == role && (daemon->device == device || daemon->device == NONE);
        if (serves && (!found || found->wait.cause.rule == RULE_NO_WORK))
            found = daemon;
    }
    return found;
}

static const thread_t *thread_numbered(int32_t id) {
    list_for_each (daemon, &sched->daemons, thread_t, daemon)
        if (daemon->id == id)
            return daemon;
    for_each_task (task)
        for_each_worker (worker, task)
            if (worker->process.thread.id == id)
                return &worker->process.thread;
    return NULL;
}

static const thread_t *holder_of_wanted_lock(const thread_t *thread) {
    list_for_each (lock, &locks->held, lock_t, held)
        list_for_each (waiter, &lock->waiters, thread_t, queued)
            if (waiter == thread)
                return lock->owner;
    return NULL;
}

typedef bool io_test_t(const io_t *io, const thread_t *thread);

static bool has_awaited_block(const io_t *io, const thread_t *thread) {
    return io->file == thread->awaited_file && thread->awaited_block >= io->first &&
           thread->awaited_block < io->first + io->count;
}

static bool is_own_batch(const io_t *io, const thread_t *thread) {
    return io->batch && io->submitter == thread;
}

static bool is_any(const io_t *io, const thread_t *thread) {
    return io && thread;
}

static obstacle_t request_with(const queue_t *queue, io_test_t *test, const thread_t *thread) {
    const list_t *lists[] = {&queue->in_service, &queue->waiting[OP_READ],
                             &queue->waiting[OP_WRITE]};
    for (int index = 0; index < 3; index++)
        list_for_each (request, lists[index], request_t, link)
            list_for_each (io, &request->ios, io_t, link)
                if (test(io, thread))
                    return (obstacle_t){.request = request};
    return (obstacle_t){0};
}

// The flusher of its own group, if that is at work on the device.
static const thread_t *flusher_for(const thread_t *thread, int32_t device) {
    list_for_each (daemon, &sched->daemons, thread_t, daemon)
        if (daemon->role == ROLE_FLUSHER && daemon->device == device &&
            daemon->group == thread->group && daemon->wait.cause.rule != RULE_NO_WORK)
            return daemon;
    return daemon_with(ROLE_FLUSHER, device);
}

// A thread that is held back for the level's sake waits, in the end, for whoever brings it down.
static obstacle_t whoever_cleans(const thread_t *thread, role_t role, int32_t device) {
    const thread_t *daemon =
        role == ROLE_FLUSHER ? flusher_for(thread, device) : daemon_with(role, device);
    if (daemon && daemon != thread && daemon->wait.cause.rule != RULE_NO_WORK)
        return (obstacle_t){.thread = daemon};
    return device == NONE ? (obstacle_t){0} : request_with(&queues[device], is_any, thread);
}

static obstacle_t obstacle_of(const thread_t *thread) {
    const cause_t *cause = &thread->wait.cause;
    switch (cause->rule) {
    case RULE_LOCK_HELD: {
        const thread_t *holder = holder_of_wanted_lock(thread);
        bool in_flight = holder && holder->id == NONE;
        return in_flight ? request_with(thread->awaited_file->queue, has_awaited_block, thread)
                         : (obstacle_t){.thread = holder};
    }
    case RULE_PAGE_WRITEBACK:
    case RULE_PAGE_READ:
        return request_with(thread->awaited_file->queue, has_awaited_block, thread);
    case RULE_CACHE_FLUSH:
    case RULE_DIRECT_IO:
    case RULE_JOURNAL_WRITE:
    case RULE_TRIM:
        return request_with(&queues[cause->object], is_own_batch, thread);
    case RULE_QUEUE_FULL:
    case RULE_WBT:
    case RULE_BUFFERS_LOCKED:
    case RULE_QUEUED_SECTORS:
    case RULE_NO_BUFFERS:
    case RULE_COMPLETIONS:
        return cause->object == NONE ? (obstacle_t){0}
                                     : request_with(&queues[cause->object], is_any, thread);
    case RULE_JOURNAL_COMMIT:
    case RULE_SHADOW_BUFFER:
    case RULE_TRANSACTION_LOCKED:
    case RULE_TRANSACTION_FULL:
    case RULE_LOG_SPACE:
        return (obstacle_t){.thread = daemon_with(ROLE_JOURNAL, cause->object)};
    case RULE_OPEN_HANDLE:
        return (obstacle_t){.thread = thread_numbered(cause->actor)};
    case RULE_OVER_HIGH:
        return whoever_cleans(thread, ROLE_BUFDAEMON, thread->device);
    case RULE_OVER_FREERUN:
    case RULE_OVER_LIMIT:
    case RULE_OVER_SHARE:
    case RULE_OVER_TASK_LIMIT:
    case RULE_OVER_GROUP_FREERUN:
    case RULE_OVER_GROUP_LIMIT:
    case RULE_GROUP_FULL:
    case RULE_DIRECT_RECLAIM:
    case RULE_MEMORY_FULL:
    case RULE_POLICY_PAUSE:
    case RULE_INODE_SYNC:
    case RULE_SYNC_JOB:
        return whoever_cleans(thread, ROLE_FLUSHER, cause->object);
    default:
        return (obstacle_t){0};
    }
}

static bool is_watched(const thread_t *thread) {
    for (int32_t lane = 0; lane < watched_threads()->length; lane++)
        if (watched_threads()->threads[lane].thread == thread)
            return true;
    return false;
}

// Returns the thread that it waits for, if any.
static const thread_t *view_wait(const thread_t *thread) {
    const process_t *process =
        thread->role == ROLE_TASK ? container_of(thread, process_t, thread) : NULL;
    obstacle_t obstacle = obstacle_of(thread);
    *output_add(view_wait_t) = (view_wait_t){
        .thread = thread->id,
        .role = thread->role,
        .device = thread->device,
        .state = thread->wait.state,
        .since_ns = thread->wait.since_ns,
        .until_ns = thread->wait.until_ns,
        CAUSE_FIELDS(thread->wait.cause),
        .work = thread->wait.cause.parent,
        .call = process ? process->call : CALL_NONE,
        .call_since_ns = process ? process->call_since_ns : NONE,
        .next = obstacle.thread ? obstacle.thread->id : NONE,
        .request = obstacle.request ? obstacle.request->id : NONE,
    };
    if (obstacle.request)
        observe_request(obstacle.request, true);
    return obstacle.thread;
}

#define HABIT_FIELDS(habit)                                                                        \
    CAUSE_FIELDS((habit)->cause), .began_ns = (habit)->began_ns, .ended_ns = (habit)->ended_ns,    \
                                  .lately_ns = (habit)->ns,                                        \
                                  .usual_ns = habit_usual(habit, (habit)->ns)

static void view_habits(const thread_t *thread) {
    const habits_t *habits = &thread->habits;
    for (const habit_t *habit = habits->ranked; habit < habits->ranked + habits->length; habit++)
        *output_add(view_habit_t) = (view_habit_t){.thread = thread->id,
                                                   .state = habit->sort.what,
                                                   .call = habit->sort.detail,
                                                   .work = habit->cause.parent,
                                                   HABIT_FIELDS(habit)};
}

static void view_traffic(const queue_t *queue) {
    const habits_t *habits = &queue->habits;
    for (const habit_t *habit = habits->ranked; habit < habits->ranked + habits->length; habit++)
        *output_add(view_traffic_t) = (view_traffic_t){.device = queue->device.id,
                                                       .op = habit->sort.what,
                                                       .kind = habit->sort.detail,
                                                       .bytes = habit_usual(habit, habit->bytes),
                                                       HABIT_FIELDS(habit)};
}

void observe_waits(void) {
    for (int32_t id = 0; id < settings->nr_devices; id++)
        view_traffic(&queues[id]);
    for (int32_t lane = 0; lane < watched_threads()->length; lane++) {
        view_habits(watched_threads()->threads[lane].thread);
        const thread_t *next = view_wait(watched_threads()->threads[lane].thread);
        for (int links = 0; next && !is_watched(next) && links < LINKS_MAX; links++)
            next = view_wait(next);
    }
}

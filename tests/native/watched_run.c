// The checks thin out as a run goes on, so that many different machines can be tried.
#include "watched_run.h"

#include "block/qos/qos.h"
#include "invariants.h"
#include "rig.h"

#define EVENTS_AT_ONCE_PER_THREAD 2000

// Whether some task waits for another thread or for a device, while none of them is doing anything.
static bool looks_stuck(void) {
    for_each_queue (queue) {
        view_device_t view = {.capped_until_ns = NONE};
        QOS_CALL(queue, describe, &view);
        if (queue->device.in_service > 0 || event_pending(&queue->commit.done) ||
            view.capped_until_ns != NONE)
            return false;
    }
    list_for_each (daemon, &sched->daemons, thread_t, daemon)
        if (daemon->wait.state == THREAD_RUNNING)
            return false;
    bool waiting = false;
    for (int32_t id = 0; id < settings->nr_tasks; id++) {
        for (int32_t copy = 0; copy < settings->tasks[id].count; copy++) {
            thread_state_t state = thread_of(id, copy)->wait.state;
            if (state == THREAD_RUNNING || state == THREAD_PAUSED)
                return false;
            waiting |= state == THREAD_RUNNABLE || state == THREAD_SPINNING ||
                       state == THREAD_WAITING_IO || state == THREAD_WAITING_LOCK;
        }
    }
    return waiting;
}

void run_and_check(int64_t events) {
    // A timer may be all that ends a wait: a flusher's wake-up, or a daemon's next look.
    int64_t patience_ns =
        10 * SECONDS + sched->nr_threads * settings->machine.flusher_wake_per_task_ns;
    // The checks visit every thread and file, so on a large machine they are made less often.
    int32_t stride = 1 + (sched->nr_threads + cache->files.length) / 16;
    int64_t busy_at_ns = 0;
    int64_t at_once = 0;
    while (engine_status() == STATUS_RUNNING && (engine_events() < events || at_once > 0)) {
        int64_t before_ns = now_ns();
        bool busy_until_next = clock_next_ns() > now_ns() && !looks_stuck();
        engine_advance(NEVER, 1);
        busy_at_ns = busy_until_next ? now_ns() : busy_at_ns;
        CHECK_BETWEEN(now_ns() - busy_at_ns, 0, patience_ns);
        at_once = now_ns() == before_ns ? at_once + 1 : 0;
        CHECK_BETWEEN(at_once, 0, (int64_t)EVENTS_AT_ONCE_PER_THREAD * sched->nr_threads);
        if (engine_events() % (stride + engine_events() / 25) == 0)
            check_invariants();
    }
    check_invariants();
    check_profile_adds_up();
    CHECK(engine_view(0) > 0 && engine_sample() > 0 && engine_report() > 0);
}

bool first_task_did_its_work(void) {
    if (settings->tasks->type == TASK_THINK)
        return thread_cpu_ns(thread_of(0, 0)) > 0;
    const int64_t *commands = &queues->device.counters.total.values[DEVICE_COMMANDS];
    return worker_of(0, 0)->moved_bytes > 0 && commands[OP_READ] + commands[OP_WRITE] > 0;
}

// Timed sleeps and wait queues.
#include "machine/wait.h"

#include "machine/sched.h"

static void fall_asleep(thread_t *thread, thread_state_t state, int64_t wake_ns, cause_t cause) {
    SIM_ASSERT(thread->spinlocks_held == 0);
    thread_set_state(thread, state, wake_ns, cause);
    sched_block(thread);
}

INLINE step_t sleep_until(thread_t *thread, thread_state_t state, int64_t wake_ns, cause_t cause) {
    BEGIN_BARE(thread);
    fall_asleep(thread, state, wake_ns, cause);
    event_schedule(&thread->alarm, wake_ns);
    SUSPEND();
    END;
}

step_t sleep_at_most(thread_t *thread, thread_state_t state, int64_t wake_ns, cause_t cause) {
    BEGIN_BARE(thread);
    fall_asleep(thread, state, NONE, cause);
    event_schedule(&thread->alarm, wake_ns);
    SUSPEND();
    END;
}

void wake_early(thread_t *thread) {
    if (thread->wait.state != THREAD_RUNNING && event_pending(&thread->alarm))
        event_schedule(&thread->alarm, now_ns());
}

INLINE step_t sleep_on(thread_t *thread, wait_queue_t *queue, thread_state_t state, cause_t cause) {
    BEGIN_BARE(thread);
    fall_asleep(thread, state, NONE, cause);
    list_add_tail(queue, &thread->queued);
    SUSPEND();
    END;
}

thread_t *wake_up_one(wait_queue_t *queue) {
    thread_t *thread = list_first(queue, thread_t, queued);
    if (thread) {
        list_del(queue, &thread->queued);
        sched_wake(thread);
    }
    return thread;
}

void wake_up_all(wait_queue_t *queue) {
    while (!list_empty(queue))
        wake_up_one(queue);
}

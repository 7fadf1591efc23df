// The one place where a thread changes state, so its times always add up to the elapsed time.
#include "machine/thread.h"

#include "machine/profile.h"
#include "sim/trace.h"

_Static_assert(COUNTER_BYTES_MOVED < RECENT_COUNTERS, "a thread needs more counters");

int thread_time_cause(const thread_t *thread) {
    switch (thread->wait.state) {
    case THREAD_UNBORN:
    case THREAD_FINISHED:
        return NONE;
    case THREAD_RUNNING:
        return TIME_RUNNING;
    case THREAD_RUNNABLE:
        return TIME_RUNNABLE;
    default:
        return (int)thread->wait.cause.rule;
    }
}

void thread_set_state(thread_t *thread, thread_state_t state, int64_t until_ns, cause_t cause) {
    wait_t *wait = &thread->wait;
    profile_enter(thread, thread->function);
    recent_add(&thread->counters, wait->state, now_ns() - wait->since_ns);
    if (thread->time_by_cause && thread_time_cause(thread) != NONE)
        thread->time_by_cause[thread_time_cause(thread)] += now_ns() - wait->since_ns;
    habit_sort_t sort = {.what = (int16_t)wait->state,
                         .detail = (int16_t)(wait->cause.rule == RULE_NONE ? 0 : thread->call)};
    habits_note(&thread->habits, sort, wait->cause, wait->since_ns, 0);
    *wait = (wait_t){state, now_ns(), until_ns, cause};
    trace_emit(TRACE_THREAD_STATE, thread->id, state, cause.rule,
               until_ns == NONE ? NONE : until_ns - now_ns());
}

static int64_t unaccounted_ns(const thread_t *thread, thread_state_t state) {
    return thread->wait.state == state ? now_ns() - thread->wait.since_ns : 0;
}

int64_t thread_time_in(const thread_t *thread, thread_state_t state) {
    return thread->counters.total.values[state] + unaccounted_ns(thread, state);
}

int64_t thread_recent_time_in(const thread_t *thread, thread_state_t state) {
    int64_t time_ns = recent_growth(&thread->counters, state) + unaccounted_ns(thread, state);
    return min(time_ns, recent_span_ns(&thread->counters));
}

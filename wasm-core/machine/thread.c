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

// What only a state that has lasted adds to.
static void account_for_state(thread_t *thread) {
    const wait_t *wait = &thread->wait;
    profile_enter(thread, thread->function);
    int cause = thread->time_by_cause ? thread_time_cause(thread) : NONE;
    if (cause != NONE)
        thread->time_by_cause[cause] += now_ns() - wait->since_ns;
    habit_sort_t sort = {.what = (int16_t)wait->state,
                         .detail = (int16_t)(wait->cause.rule == RULE_NONE ? 0 : thread->call)};
    habits_note(&thread->habits, sort, &wait->cause, wait->since_ns, 0);
}

static ONE_COPY void leave_state(thread_t *thread, thread_state_t next, rule_t rule,
                                 int64_t until_ns) {
    int64_t spent_ns = now_ns() - thread->wait.since_ns;
    if (spent_ns > 0)
        account_for_state(thread);
    trace_emit(TRACE_THREAD_STATE, thread->id, next, rule,
               until_ns == NONE ? NONE : until_ns - now_ns());
    recent_add(&thread->counters, thread->wait.state, spent_ns);
}

// Within its caller, so that the cause is put straight in its place.
INLINE void thread_set_state(thread_t *thread, thread_state_t state, int64_t until_ns,
                             cause_t cause) {
    leave_state(thread, state, cause.rule, until_ns);
    thread->wait = (wait_t){state, now_ns(), until_ns, cause};
}

int64_t thread_recent_time_in(const thread_t *thread, thread_state_t state) {
    int64_t time_ns =
        recent_growth(&thread->counters, state) + thread_unaccounted_ns(thread, state);
    return min(time_ns, recent_span_ns(&thread->counters));
}

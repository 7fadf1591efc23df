// Bills a thread's time on a CPU to the function that it is in.
#include "machine/profile.h"

#include "sim/arena.h"

report_function_t *profile;

void profile_create(void) {
    profile = arena_new(report_function_t, FUNCTION_COUNT);
}

static int64_t unbilled_ns(const thread_t *thread) {
    bool on_cpu = thread->wait.state == THREAD_RUNNING || thread->wait.state == THREAD_SPINNING;
    return on_cpu && thread->needs_cpu ? now_ns() - thread->billed_ns : 0;
}

void profile_add(report_function_t *totals, const thread_t *thread) {
    int64_t switching_ns = min(unbilled_ns(thread), thread->switch_owed_ns);
    report_function_t *own = &totals[thread->function];
    totals[FN_CONTEXT_SWITCH].running_ns += switching_ns;
    *(thread->wait.state == THREAD_SPINNING ? &own->spinning_ns : &own->running_ns) +=
        unbilled_ns(thread) - switching_ns;
}

INLINE void profile_enter(thread_t *thread, function_t function) {
    if (thread->billed_ns < now_ns()) {
        profile_add(profile, thread);
        thread->switch_owed_ns = max(thread->switch_owed_ns - unbilled_ns(thread), 0);
        thread->billed_ns = now_ns();
    }
    thread->function = function;
}

// Bills a thread's time on a CPU to the function that it is in.
#include "machine/profile.h"

#include "sim/arena.h"

report_function_t *profile;

void profile_create(void) {
    profile = arena_new(report_function_t, FUNCTION_COUNT);
}

// Returns how much of that time went on switching to the thread.
static INLINE int64_t bill(report_function_t *totals, const thread_t *thread) {
    thread_state_t state = thread->wait.state;
    if (!thread->needs_cpu || (state != THREAD_RUNNING && state != THREAD_SPINNING))
        return 0;
    int64_t unbilled_ns = now_ns() - thread->billed_ns;
    int64_t switching_ns = min(unbilled_ns, thread->switch_owed_ns);
    report_function_t *own = &totals[thread->function];
    totals[FN_CONTEXT_SWITCH].running_ns += switching_ns;
    *(state == THREAD_SPINNING ? &own->spinning_ns : &own->running_ns) +=
        unbilled_ns - switching_ns;
    return switching_ns;
}

void profile_add(report_function_t *totals, const thread_t *thread) {
    bill(totals, thread);
}

INLINE void profile_enter(thread_t *thread, function_t function) {
    if (thread->billed_ns < now_ns()) {
        thread->switch_owed_ns -= bill(profile, thread);
        thread->billed_ns = now_ns();
    }
    thread->function = function;
}

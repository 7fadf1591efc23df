// A simulated thread: a coroutine, what it is doing now, and where its time has gone.
//
// Models a task or a kernel daemon. Leaves out affinity.
#pragma once

#include "sim/cause.h"
#include "sim/clock.h"
#include "sim/coroutine.h"
#include "sim/habits.h"
#include "sim/list.h"
#include "sim/recent.h"

// Lower is better, as in the kernels.
enum {
    PRIO_REALTIME = 50,
    PRIO_DAEMON = 84,
    PRIO_DRIVER = 92,
    PRIO_SYNCER = 116,
    PRIO_USER = 120,
    PRIO_IDLE = 200
};

// A thread's counters are its time in each thread_state_t, and then this.
enum {
    COUNTER_BYTES_MOVED = THREAD_STATE_COUNT
};

// A table of times by cause has a place for each rule, and then these.
enum {
    TIME_RUNNING = RULE_COUNT,
    TIME_RUNNABLE,
    TIME_CAUSES
};

// What a thread is doing, since when and why. Time is accounted when this changes.
typedef struct {
    thread_state_t state;
    int64_t since_ns;
    int64_t until_ns; // When it asked to be woken, or NONE.
    cause_t cause;
} wait_t;

typedef struct thread {
    int32_t id;
    int32_t priority;
    role_t role;
    int32_t device; // The one that it writes to or serves, or NONE.
    int32_t group;  // Its cgroup, or the one that a flusher serves. 0 is the root.
    step_t (*main)(struct thread *thread);
    bool needs_cpu; // False for a daemon whose own CPU time is not modelled.
    bool in_kernel;
    bool need_resched; // Its slice ran out while it could not be preempted.
    int32_t spinlocks_held;
    struct cpu *cpu;      // While it is running or spinning.
    int64_t burn_left_ns; // CPU time owed to a cpu_burn() that was preempted.
    function_t function;  // Where it is, for the profile, or where it asked for a lock.
    int64_t billed_ns, switch_owed_ns;
    int32_t lock_times; // How many acquisitions the one that it waits for stands for.
    wait_t wait;
    const struct file
        *awaited_file; // The block that it last waited for, so that its request can be found.
    int64_t awaited_block;
    int64_t fsync_began_ns; // Of its latest call. Only the View needs it.
    bool io_idle;           // Its requests give way to all others.
    int64_t *time_by_cause; // Shared by a task's copies. NULL for a daemon.
    recent_t counters;
    habits_t habits;
    call_t call;                // The one that its waits are part of.
    int64_t requests[OP_COUNT]; // That it has made of devices: ru_inblock and ru_oublock.
    link_t daemon;              // On sched->daemons.
    event_t alarm;              // Ends a burn or a timed sleep.
    link_t queued;              // On the run queue or on one wait queue.
    frames_t frames;
} thread_t;

// Accounts for the state that ends, and traces the one that begins.
void thread_set_state(thread_t *thread, thread_state_t state, int64_t until_ns, cause_t cause);

// The place of its present state in a table of times by cause, or NONE outside its life.
int thread_time_cause(const thread_t *thread);

static inline int64_t thread_unaccounted_ns(const thread_t *thread, thread_state_t state) {
    return thread->wait.state == state ? now_ns() - thread->wait.since_ns : 0;
}

// Total time in a state, up to this instant.
static inline int64_t thread_time_in(const thread_t *thread, thread_state_t state) {
    return thread->counters.total.values[state] + thread_unaccounted_ns(thread, state);
}

static inline int64_t thread_cpu_ns(const thread_t *thread) {
    return thread->needs_cpu
               ? thread_time_in(thread, THREAD_RUNNING) + thread_time_in(thread, THREAD_SPINNING)
               : 0;
}

// What remains of a timed sleep, or of a burn, even one that has been preempted.
static inline int64_t thread_time_left_ns(const thread_t *thread) {
    return event_pending(&thread->alarm) ? event_due_ns(&thread->alarm) - now_ns()
                                         : thread->burn_left_ns;
}

// Time in a state over the recent past.
int64_t thread_recent_time_in(const thread_t *thread, thread_state_t state);

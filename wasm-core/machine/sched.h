// CPUs, and who gets them.
//
// Models one run queue for all CPUs, ordered by priority. A better priority preempts a worse one;
// equals take turns of one time slice. A thread that holds or awaits a spinlock is never
// preempted, and one inside the kernel only if the kernel allows it, always or at an interrupt.
// Leaves out fairness by virtual runtime, per-CPU queues, load balancing and the cost of each
// interrupt.
#pragma once

#include "machine/thread.h"

typedef struct cpu {
    int32_t id;
    thread_t *current;
    const thread_t *last; // Whose state it holds.
    int64_t since_ns;     // When `current` got the CPU.
    event_t slice;        // Pending only while others are in line.
} cpu_t;

typedef struct {
    int32_t nr_cpus, nr_threads;
    cpu_t *cpus;
    list_t run_queue;
    event_t dispatch;
    bool preempt_in_kernel, preempt_on_interrupt;
    bool interrupted; // Until the CPUs have next been handed out.
    bool dispatching; // A thread runs within dispatch().
    list_t daemons;
    int64_t context_switches;
} sched_t;

ARENA_FIXED(sched_t, sched, ARENA_SCHED, ARENA_CACHE);

void sched_create(void);

// The thread first runs at `start_ns`. If that is NONE, thread_release() says when.
void thread_start(thread_t *thread, step_t (*main)(thread_t *), int32_t priority, bool needs_cpu,
                  int64_t start_ns);

void thread_release(thread_t *thread, int64_t start_ns);

// A thread of the kernel's own. It first runs at this instant.
void daemon_start(thread_t *thread, step_t (*main)(thread_t *), role_t role, int32_t device,
                  int32_t priority, bool needs_cpu);

// An interrupt thread has run, so each CPU goes to the best thread, whatever it was doing.
void sched_interrupt(void);

// How long some work takes on this machine's CPUs.
int64_t cpu_time_ns(int64_t work_ns);

// Uses a CPU for this much work, not counting any time spent preempted.
step_t cpu_burn(thread_t *thread, function_t function, int64_t duration_ns);

// The same, but if nothing else happens meanwhile the thread is not suspended, which is quicker.
// Its callers' arguments are then not evaluated again, so none of them may change across it.
step_t cpu_burn_through(thread_t *thread, function_t function, int64_t duration_ns);

// Ends a burn that is under way, or preempted.
void cpu_burn_cancel(thread_t *thread);

// Gives up the CPU if the thread would have been preempted by now, had that been allowed.
step_t cond_resched(thread_t *thread);

// For machine/wait.c: takes a thread that has blocked off its CPU, and puts a woken one in line.
void sched_block(thread_t *thread);
void sched_wake(thread_t *thread);

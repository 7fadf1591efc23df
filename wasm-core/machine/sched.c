// The scheduler. Code between two waits takes no simulated time, so a thread on a CPU is always
// suspended in a burn or a spin when anything else happens.
#include "machine/sched.h"

#include "machine/profile.h"
#include "sim/stride.h"

static thread_t *next_in_line(void) {
    return list_first(&sched->run_queue, thread_t, queued);
}

static int32_t priority_at(link_t *link) {
    return list_entry(link, thread_t, queued)->priority;
}

// CPUs are handed out after everything else due at this instant, so that threads woken by the same
// tick are all in line first.
static void request_dispatch(void) {
    if (!list_empty(&sched->run_queue) && !event_pending(&sched->dispatch))
        event_schedule(&sched->dispatch, now_ns());
}

static void enqueue(thread_t *thread, bool ahead_of_equals) {
    link_t *prev = NULL;
    if (ahead_of_equals) {
        for (link_t *at = sched->run_queue.head; at && priority_at(at) < thread->priority;
             at = at->next)
            prev = at;
    } else {
        for (prev = sched->run_queue.tail; prev && priority_at(prev) > thread->priority;)
            prev = prev->prev;
    }
    list_add_after(&sched->run_queue, prev, &thread->queued);
    thread_set_state(thread, THREAD_RUNNABLE, NONE, cause_of(RULE_NONE));
    request_dispatch();
}

INLINE void sched_block(thread_t *thread) {
    thread->need_resched = false;
    if (!thread->cpu)
        return;
    event_cancel(&thread->cpu->slice);
    thread->cpu->current = NULL;
    thread->cpu = NULL;
    request_dispatch();
}

static void resume(thread_t *thread) {
    frames_rewind(&thread->frames);
    if (thread->main(thread) == DONE) {
        thread_set_state(thread, THREAD_FINISHED, NONE, cause_of(RULE_NONE));
        sched_block(thread);
    }
}

void sched_wake(thread_t *thread) {
    if (thread->needs_cpu) {
        enqueue(thread, settings->machine.wake_order == WAKE_ORDER_FIRST);
    } else {
        thread_set_state(thread, THREAD_RUNNING, NONE, cause_of(RULE_NONE));
        event_schedule(&thread->alarm, now_ns());
    }
}

static bool preemptible(const thread_t *thread) {
    return thread->wait.state == THREAD_RUNNING && thread->spinlocks_held == 0 &&
           (!thread->in_kernel || sched->preempt_in_kernel ||
            (sched->interrupted && sched->preempt_on_interrupt));
}

// A thread that has used its slice goes behind its equals. One that has not keeps its turn.
static void preempt(thread_t *thread) {
    bool slice_used = thread->need_resched;
    thread->burn_left_ns = max(event_due_ns(&thread->alarm) - now_ns(), 0);
    event_cancel(&thread->alarm);
    sched_block(thread);
    enqueue(thread, !slice_used);
}

static void give_cpu(cpu_t *cpu, thread_t *thread) {
    list_del(&sched->run_queue, &thread->queued);
    cpu->current = thread;
    cpu->since_ns = now_ns();
    thread->cpu = cpu;
    thread_set_state(thread, THREAD_RUNNING, NONE, cause_of(RULE_NONE));
    int64_t owed_ns = thread->burn_left_ns;
    thread->burn_left_ns = 0;
    if (cpu->last != thread) {
        cpu->last = thread;
        sched->context_switches++;
        owed_ns += cpu_time_ns(settings->machine.switch_time_ns);
        thread->switch_owed_ns += cpu_time_ns(settings->machine.switch_time_ns);
    }
    if (owed_ns > 0)
        event_schedule(&thread->alarm, now_ns() + owed_ns);
    else
        resume(thread);
}

// An idle CPU, or else the one with the worst thread that this one may preempt.
static cpu_t *cpu_for(const thread_t *thread) {
    cpu_t *best = NULL;
    int32_t worst_priority = thread->priority;
    for (cpu_t *cpu = sched->cpus; cpu < sched->cpus + sched->nr_cpus; cpu++) {
        if (!cpu->current)
            return cpu;
        const thread_t *holder = cpu->current;
        bool is_worst_so_far = holder->priority > worst_priority;
        bool turn_is_over = holder->need_resched && holder->priority == thread->priority;
        if ((is_worst_so_far || (turn_is_over && !best)) && preemptible(holder)) {
            best = cpu;
            worst_priority = holder->priority;
        }
    }
    return best;
}

static void arm_slice(cpu_t *cpu) {
    int64_t slice_ns = settings->machine.timeslice_ns;
    int64_t slices_used = (now_ns() - cpu->since_ns) / slice_ns;
    event_schedule(&cpu->slice, cpu->since_ns + (slices_used + 1) * slice_ns);
}

static void dispatch(event_t *event) {
    for (thread_t *next = next_in_line(); next; next = next_in_line()) {
        cpu_t *cpu = cpu_for(next);
        if (!cpu)
            break;
        if (cpu->current)
            preempt(cpu->current);
        // The interrupt is over once a CPU has changed hands. It must not reach what then begins.
        sched->interrupted = false;
        sched->dispatching = true;
        give_cpu(cpu, next);
        if (!sched->dispatching) // It was the last in line, and has run on into later events.
            return;
        sched->dispatching = false;
    }
    sched->interrupted = false;
    event_cancel(event); // The loop has served any request that it caused itself.
    if (list_empty(&sched->run_queue))
        return;
    for (cpu_t *cpu = sched->cpus; cpu < sched->cpus + sched->nr_cpus; cpu++)
        if (!event_pending(&cpu->slice))
            arm_slice(cpu);
}

static void slice_ends(event_t *event) {
    thread_t *current = container_of(event, cpu_t, slice)->current;
    const thread_t *next = next_in_line();
    if (!next || next->priority > current->priority)
        return;
    current->need_resched = true;
    if (preemptible(current))
        preempt(current);
}

static void alarm_rings(event_t *event) {
    thread_t *thread = container_of(event, thread_t, alarm);
    if (thread->wait.state == THREAD_RUNNING) {
        resume(thread);
    } else {
        sched_wake(thread);
        sched_interrupt();
    }
}

void sched_interrupt(void) {
    sched->interrupted = !list_empty(&sched->run_queue);
    request_dispatch();
}

int64_t cpu_time_ns(int64_t work_ns) {
    const machine_settings_t *machine = &settings->machine;
    int64_t speed = machine->cpu_speed * (100 - machine->background_load);
    return speed == 10000 || work_ns == 0 ? work_ns : max(mult_frac(work_ns, 10000, speed), 1);
}

void sched_create(void) {
    profile_create();
    sched->nr_cpus = (int32_t)settings->machine.cpus;
    sched->cpus = arena_new(cpu_t, sched->nr_cpus);
    sched->dispatch.fire = dispatch;
    for (int32_t id = 0; id < sched->nr_cpus; id++)
        sched->cpus[id] = (cpu_t){.id = id, .slice.fire = slice_ends};
}

void thread_start(thread_t *thread, step_t (*main)(thread_t *), int32_t priority, bool needs_cpu,
                  int64_t start_ns) {
    thread->id = sched->nr_threads++;
    thread->main = main;
    thread->priority = priority;
    thread->needs_cpu = needs_cpu;
    thread->wait = (wait_t){THREAD_UNBORN, now_ns(), NONE, cause_of(RULE_NONE)};
    thread->billed_ns = now_ns();
    thread->alarm.fire = alarm_rings;
    if (start_ns != NONE)
        thread_release(thread, start_ns);
}

void thread_release(thread_t *thread, int64_t start_ns) {
    thread->wait.until_ns = start_ns;
    event_schedule(&thread->alarm, start_ns);
}

void daemon_start(thread_t *thread, step_t (*main)(thread_t *), role_t role, int32_t device,
                  int32_t priority, bool needs_cpu) {
    thread->role = role;
    thread->device = device;
    thread->in_kernel = true;
    list_add_tail(&sched->daemons, &thread->daemon);
    thread_start(thread, main, priority, needs_cpu, now_ns());
}

step_t cpu_burn(thread_t *thread, function_t function, int64_t duration_ns) {
    BEGIN_BARE(thread);
    if (duration_ns > 0) {
        profile_enter(thread, function);
        event_schedule(&thread->alarm, now_ns() + cpu_time_ns(duration_ns));
        SUSPEND();
    }
    END;
}

// Not while dispatch() has yet to see to others at this instant.
static bool run_on(thread_t *thread, function_t function, int64_t duration_ns) {
    int64_t end_ns = now_ns() + cpu_time_ns(duration_ns);
    profile_enter(thread, function);
    if ((sched->dispatching && !list_empty(&sched->run_queue)) || !skip_to(end_ns)) {
        event_schedule(&thread->alarm, end_ns);
        return false;
    }
    sched->dispatching = false;
    return true;
}

INLINE step_t cpu_burn_through(thread_t *thread, function_t function, int64_t duration_ns) {
    BEGIN_BARE(thread);
    if (duration_ns > 0 && !run_on(thread, function, duration_ns))
        SUSPEND();
    END;
}

void cpu_burn_cancel(thread_t *thread) {
    thread->burn_left_ns = 0;
    if (thread->wait.state == THREAD_RUNNING && event_pending(&thread->alarm))
        event_schedule(&thread->alarm, now_ns());
}

step_t cond_resched(thread_t *thread) {
    BEGIN_BARE(thread);
    const thread_t *next = next_in_line();
    bool is_outranked = next && next->priority < thread->priority;
    bool turn_is_over = next && next->priority == thread->priority && thread->need_resched;
    if ((is_outranked || turn_is_over) && thread->cpu && thread->spinlocks_held == 0) {
        preempt(thread);
        SUSPEND();
    }
    END;
}

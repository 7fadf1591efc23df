// The lock meter and the profile. Both include what is going on at this instant, so the difference
// of two reports is exact for the time between them.
#include "machine/profile.h"
#include "machine/sched.h"
#include "observe/observe.h"
#include "sim/output.h"

void observe_locks(void) {
    report_lock_t stats[LOCK_CLASS_COUNT][FUNCTION_COUNT];
    __builtin_memcpy(stats, locks->stats, sizeof stats);
    list_for_each (lock, &locks->held, lock_t, held) {
        stats[lock->lock_class][lock->site].holding_ns += now_ns() - lock->granted_ns;
        list_for_each (waiter, &lock->waiters, thread_t, queued)
            stats[lock->lock_class][waiter->function].waiting_ns +=
                now_ns() - waiter->wait.since_ns;
    }
    for (lock_class_t lock_class = 0; lock_class < LOCK_CLASS_COUNT; lock_class++) {
        for (function_t site = 0; site < FUNCTION_COUNT; site++) {
            report_lock_t *row = &stats[lock_class][site];
            row->lock_class = lock_class;
            row->site = site;
            if (row->acquisitions > 0 || row->waiting_ns > 0)
                *output_add(report_lock_t) = *row;
        }
    }
}

void observe_profile(void) {
    report_function_t totals[FUNCTION_COUNT];
    __builtin_memcpy(totals, profile, sizeof totals);
    for (const cpu_t *cpu = sched->cpus; cpu < sched->cpus + sched->nr_cpus; cpu++)
        if (cpu->current)
            profile_add(totals, cpu->current);
    for (function_t function = 0; function < FUNCTION_COUNT; function++) {
        totals[function].function = function;
        if (totals[function].running_ns + totals[function].spinning_ns > 0)
            *output_add(report_function_t) = totals[function];
    }
}

// Cache-line bouncing. A line that one CPU has written has to travel before another can use it.
//
// A throttled writer reads the machine's page counts and its device's, and updates the proportions.
// Whoever moves a file between the flusher's lists writes to the lock, the file and its neighbour.
// Those lines are at hand only on the CPU that used them last. The scheduler here keeps no task on
// one CPU, as Linux's would, so the threads are dealt out to the CPUs in turn for this purpose.
// Leaves out what the kernel's code pushes out of the caches, which slows the program itself.
#include "kernels/linux/cache_lines.h"

#include "machine/sched.h"
#include "sim/output.h"

static const int64_t lines_of[SHARED_COUNT] = {[SHARED_COUNTERS] = 8, [SHARED_LISTS] = 3};

// Brings the lines to the thread's CPU, and returns how long that takes.
static int64_t fetch(const thread_t *thread, shared_t what, int64_t times) {
    int64_t cpu = thread->id % settings->machine.cpus;
    int64_t lines = cpu == dom->line_cpus[what] ? 0 : lines_of[what] * times;
    dom->line_cpus[what] = cpu;
    dom->lines_fetched += lines;
    return lines * settings->machine.bounce_time_ns;
}

step_t global_page_state(thread_t *thread) {
    int64_t *work_ns = NULL;
    BEGIN(thread, work_ns);
    *work_ns = fetch(thread, SHARED_COUNTERS, 1);
    AWAIT(cpu_burn(thread, FN_GLOBAL_PAGE_STATE, *work_ns));
    END;
}

step_t move_inodes(thread_t *thread, function_t function, int64_t inodes) {
    int64_t *work_ns = NULL;
    BEGIN(thread, work_ns);
    *work_ns = inodes * settings->machine.list_lock_hold_ns + fetch(thread, SHARED_LISTS, inodes);
    AWAIT(cpu_burn(thread, function, *work_ns));
    END;
}

void cache_lines_describe(void) {
    if (settings->machine.bounce_time_ns > 0)
        *output_add(view_cache_lines_t) =
            (view_cache_lines_t){.counters_cpu = dom->line_cpus[SHARED_COUNTERS],
                                 .lists_cpu = dom->line_cpus[SHARED_LISTS],
                                 .fetched = dom->lines_fetched};
}

// balance_dirty_pages_ratelimited() of mm/page-writeback.c.
//
// Looking at the thresholds after every page would be costly, so pages are counted first. 3.0 and
// 3.1 count for each CPU. Later kernels count for each task, and keep the CPU's count to catch many
// tasks that each stay under their own allowance.
#include "kernels/linux/ratelimit.h"

#include "kernels/linux/proportions.h"
#include "kernels/linux/timer.h"
#include "machine/sched.h"

static per_cpu_t *this_cpu(const process_t *process) {
    return &dom->cpus[process->thread.cpu->id];
}

static int64_t cpu_pages_left(const process_t *process, const bdi_writeback_t *wb) {
    int64_t allowance = wb->dirty_exceeded ? EXCEEDED_PAGES : dom->ratelimit_pages;
    return allowance - this_cpu(process)->bdp_ratelimits;
}

// The task's part in recent dirtying is noted too, since that will lower its limit.
static void count_for_cpu(process_t *process, int64_t pages) {
    this_cpu(process)->bdp_ratelimits += pages;
    prop_add(&dom->vm_dirties, &task_of(process)->dirties, pages);
}

static int64_t pass_cpu_gate(process_t *process, const bdi_writeback_t *wb) {
    if (cpu_pages_left(process, wb) > 0)
        return NONE;
    int64_t pages = this_cpu(process)->bdp_ratelimits;
    this_cpu(process)->bdp_ratelimits = 0;
    return pages;
}

TOTAL(gate_t, gate_per_cpu, {
    .pages_left = cpu_pages_left,
    .count = count_for_cpu,
    .pass = pass_cpu_gate,
});

static int64_t task_allowance(const task_struct_t *current, const bdi_writeback_t *wb) {
    return wb->dirty_exceeded ? min(current->nr_dirtied_pause, EXCEEDED_PAGES)
                              : current->nr_dirtied_pause;
}

static int64_t task_pages_left(const process_t *process, const bdi_writeback_t *wb) {
    const task_struct_t *current = task_of(process);
    const per_cpu_t *cpu = this_cpu(process);
    int64_t by_task = task_allowance(current, wb) - current->nr_dirtied - cpu->dirty_throttle_leaks;
    return min(by_task, dom->ratelimit_pages - cpu->bdp_ratelimits);
}

static void count_for_task(process_t *process, int64_t pages) {
    this_cpu(process)->bdp_ratelimits += pages;
    task_of(process)->nr_dirtied += pages;
}

static int64_t pass_task_gate(process_t *process, const bdi_writeback_t *wb) {
    task_struct_t *current = task_of(process);
    per_cpu_t *cpu = this_cpu(process);
    int64_t allowance = task_allowance(current, wb);
    if (current->nr_dirtied >= allowance || cpu->bdp_ratelimits >= dom->ratelimit_pages) {
        cpu->bdp_ratelimits = 0;
        return current->nr_dirtied;
    }
    // Pages that an exited task left unpaid become this one's.
    int64_t inherited = min(cpu->dirty_throttle_leaks, allowance - current->nr_dirtied);
    cpu->dirty_throttle_leaks -= inherited;
    current->nr_dirtied += inherited;
    return current->nr_dirtied >= allowance ? current->nr_dirtied : NONE;
}

TOTAL(gate_t, gate_per_task_and_cpu, {
    .pages_left = task_pages_left,
    .count = count_for_task,
    .pass = pass_task_gate,
});

void account_pages_dirtied(process_t *process, bdi_writeback_t *wb, int64_t pages) {
    wb->dirtied += pages;
    dom->nr_dirtied += pages;
    dom->version->gate->count(process, pages);
}

step_t balance_dirty_pages_ratelimited(process_t *process, bdi_writeback_t *wb) {
    task_struct_t *current = task_of(process);
    struct {
        int64_t pages_dirtied, began_ns;
    } *f = NULL;
    BEGIN(&process->thread, f);
    if ((f->pages_dirtied = dom->version->gate->pass(process, wb)) != NONE) {
        f->began_ns = now_ns();
        current->start_time = jiffies();
        dom->balance_calls++;
        AWAIT(dom->version->balance_dirty_pages(process, wb, f->pages_dirtied));
        process_note_stall(now_ns() - f->began_ns);
    }
    END;
}

void dirty_throttle_leak(process_t *process) {
    if (dom->version->leaks_at_exit)
        this_cpu(process)->dirty_throttle_leaks += task_of(process)->nr_dirtied;
}

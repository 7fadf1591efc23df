// balance_dirty_pages_ratelimited() of mm/page-writeback.c.
//
// Looking at the thresholds after every page would be costly, so pages are counted first. 3.0 and
// 3.1 count for each CPU, the posted patch for each task, and later kernels do both.
#include "kernels/linux/ratelimit.h"

#include "kernels/linux/balance_dirty_pages.h"
#include "kernels/linux/proportions.h"
#include "kernels/linux/timer.h"
#include "machine/sched.h"

#define EXCEEDED_PAGES 8

static per_cpu_t *this_cpu(const process_t *process) {
    return &dom->cpus[process->thread.cpu->id];
}

static int64_t task_allowance(const task_struct_t *current, const bdi_writeback_t *wb) {
    if (generation() < GENERATION_POSTED)
        return INT32_MAX;
    if (generation() == GENERATION_POSTED)
        return wb->dirty_exceeded ? EXCEEDED_PAGES : max(current->nr_dirtied_pause, 1);
    return wb->dirty_exceeded ? min(current->nr_dirtied_pause, EXCEEDED_PAGES)
                              : current->nr_dirtied_pause;
}

static int64_t cpu_allowance(const bdi_writeback_t *wb) {
    if (generation() == GENERATION_POSTED)
        return NEVER;
    return generation() < GENERATION_POSTED && wb->dirty_exceeded ? EXCEEDED_PAGES
                                                                  : dom->ratelimit_pages;
}

int64_t pages_before_gate(const process_t *process, const bdi_writeback_t *wb) {
    const task_struct_t *current = process->kernel_data;
    const per_cpu_t *cpu = this_cpu(process);
    int64_t by_task = task_allowance(current, wb) - current->nr_dirtied - cpu->dirty_throttle_leaks;
    return max(min(by_task, cpu_allowance(wb) - cpu->bdp_ratelimits), 1);
}

void account_pages_dirtied(process_t *process, bdi_writeback_t *wb, int64_t pages) {
    task_struct_t *current = process->kernel_data;
    this_cpu(process)->bdp_ratelimits += pages;
    wb->dirtied += pages;
    dom->nr_dirtied += pages;
    if (generation() < GENERATION_POSTED)
        prop_add(&dom->vm_dirties, &current->dirties, pages);
    else
        current->nr_dirtied += pages;
}

// The pages to answer for if the gate fires, and else NONE. The CPU's counter catches many tasks
// that each stay under their own allowance.
static int64_t pass_gate(process_t *process, const bdi_writeback_t *wb) {
    task_struct_t *current = process->kernel_data;
    per_cpu_t *cpu = this_cpu(process);
    int64_t ratelimit = task_allowance(current, wb);
    if (current->nr_dirtied >= ratelimit || cpu->bdp_ratelimits >= cpu_allowance(wb)) {
        int64_t pages =
            generation() < GENERATION_POSTED ? cpu->bdp_ratelimits : current->nr_dirtied;
        cpu->bdp_ratelimits = 0;
        return pages;
    }
    int64_t inherited = min(cpu->dirty_throttle_leaks, ratelimit - current->nr_dirtied);
    cpu->dirty_throttle_leaks -= inherited;
    current->nr_dirtied += inherited;
    return current->nr_dirtied >= ratelimit ? current->nr_dirtied : NONE;
}

static step_t balance_dirty_pages(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied) {
    switch (generation()) {
    case GENERATION_3_0:
    case GENERATION_3_1:
        return balance_dirty_pages_3_0(process, wb, pages_dirtied);
    case GENERATION_POSTED:
        return settings->run.wait_for_completions
                   ? wait_for_completions(process, wb, pages_dirtied)
                   : balance_dirty_pages_posted(process, wb, pages_dirtied);
    case GENERATION_3_2:
        return balance_dirty_pages_3_2(process, wb, pages_dirtied);
    default:
        return balance_dirty_pages_6_1(process, wb, pages_dirtied);
    }
}

step_t balance_dirty_pages_ratelimited(process_t *process, bdi_writeback_t *wb) {
    task_struct_t *current = process->kernel_data;
    struct {
        int64_t pages_dirtied, began_ns;
    } *f = NULL;
    BEGIN(&process->thread, f);
    if ((f->pages_dirtied = pass_gate(process, wb)) != NONE) {
        f->began_ns = now_ns();
        current->start_time = jiffies();
        dom->balance_calls++;
        AWAIT(balance_dirty_pages(process, wb, f->pages_dirtied));
        process_note_stall(now_ns() - f->began_ns);
    }
    END;
}

void dirty_throttle_leak(process_t *process) {
    const task_struct_t *current = process->kernel_data;
    if (generation() == GENERATION_6_1)
        this_cpu(process)->dirty_throttle_leaks += current->nr_dirtied;
}

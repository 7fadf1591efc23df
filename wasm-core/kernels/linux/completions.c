// Our reading of the design that Wu Fengguang's post rejects. No kernel was released with it.
//
// A writer that finds the level above the setpoint waits until as many pages of its device have
// completed as it has dirtied. Writers are served in order. That needs no estimate, and on a steady
// device it is smooth; but when completions come in bursts, so do the writers.
// Leaves out the other objection: the error of per-CPU counters on a large machine.
#include "kernels/linux/completions.h"

#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/throttle.h"

// Pages can also vanish without completing, so a waiter looks for itself now and then.
#define LOOK_AGAIN_NS (5 * NS_PER_S)

static bool must_wait(const dirty_throttle_control_t *dtc) {
    return dtc->dirty > dom->version->controller->setpoint(dtc) && dtc->wb_dirty > 0;
}

static void release(bdi_writeback_t *wb, task_struct_t *waiter) {
    list_del(&wb->completion_waiters, &waiter->waiting);
    waiter->pages_owed = 0;
    wake_early(waiter->thread);
}

void distribute_completions(const inode_t *inode, int64_t pages) {
    bdi_writeback_t *wb = inode->wb;
    bool drained = wb_reclaimable(wb) + wb_in_flight(wb) == 0;
    for (task_struct_t *first = NULL;
         (first = list_first(&wb->completion_waiters, task_struct_t, waiting));) {
        int64_t paid = min(pages, first->pages_owed);
        pages -= paid;
        first->pages_owed -= paid;
        if (first->pages_owed > 0 && !drained)
            break;
        release(wb, first);
    }
}

step_t wait_for_completions(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied) {
    task_struct_t *current = task_of(process);
    struct {
        dirty_throttle_control_t dtc;
    } *f = NULL;
    BEGIN(&process->thread, f);
    throttle_look(&f->dtc, process, wb);
    wake_flusher_if_over_background(wb, &f->dtc);
    if (must_wait(&f->dtc)) {
        current->pages_owed = pages_dirtied;
        list_add_tail(&wb->completion_waiters, &current->waiting);
        while (current->pages_owed > 0) {
            AWAIT(sleep_at_most(
                &process->thread, THREAD_WAITING_IO, now_ns() + LOOK_AGAIN_NS,
                cause_comparing(RULE_COMPLETIONS, wb->device, pages_dirtied * PAGE_SIZE, 0)));
            throttle_look(&f->dtc, process, wb);
            if (current->pages_owed > 0 && (!must_wait(&f->dtc) || wb_in_flight(wb) == 0))
                release(wb, current);
        }
    }
    current->nr_dirtied = 0;
    current->nr_dirtied_pause = dirty_poll_interval(f->dtc.dirty, f->dtc.thresh);
    END;
}

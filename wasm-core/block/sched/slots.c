// get_request() of Linux's older block layer. Reads and writes have a number of slots each.
// Submitters wait in line, and a slot is kept for each one that is woken.
#include "block/sched/scheduler.h"

static bool is_free(const queue_t *queue, op_t op) {
    int64_t taken = queue->held[op] + queue->promised[op] + queue->pending_free[op];
    return taken < queue->device.settings->queue_slots;
}

cause_t queue_full(const queue_t *queue, int64_t held, rule_t work) {
    int64_t slots = queue->device.settings->queue_slots;
    return cause_during(work, cause_comparing(RULE_QUEUE_FULL, queue->device.id, held, slots));
}

static step_t wait(thread_t *thread, queue_t *queue, op_t op, rule_t work) {
    BEGIN_BARE(thread);
    AWAIT(sleep_on(thread, &queue->submitters[op], THREAD_WAITING_IO,
                   queue_full(queue, queue->held[op], work)));
    queue->promised[op]--;
    // The thread may find that it no longer needs the slot. Then the next in line must get it.
    if (!list_empty(&queue->submitters[op]))
        queue_run_soon(queue);
    END;
}

static void put(queue_t *queue, op_t op) {
    if (++queue->pending_free[op] >= queue->batch_requests)
        queue->pending_free[op] = 0;
}

static void wake_submitters(queue_t *queue) {
    unrolled_for (op_t op = 0; op < OP_COUNT; op++)
        while (!list_empty(&queue->submitters[op]) && is_free(queue, op)) {
            wake_up_one(&queue->submitters[op]);
            queue->promised[op]++;
        }
}

TOTAL(slots_t, slots_per_direction, {
    .is_free = is_free,
    .wait = wait,
    .put = put,
    .wake_submitters = wake_submitters,
});

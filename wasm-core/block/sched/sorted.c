// The idea of Linux's deadline scheduler, with its default numbers: sweep upward by sector in
// batches, favour reads because somebody is waiting for them, and start a batch at any request that
// has waited too long. A flush goes first. Unlike the kernel it wraps round to the lowest sector.
#include "block/sched/scheduler.h"

#define FIFO_BATCH 16
#define WRITES_STARVED 2 // Batches of reads that may go before one of writes.
static const int64_t expire_ns[OP_COUNT] = {[OP_READ] = 500 * NS_PER_MS, [OP_WRITE] = 5 * NS_PER_S};

typedef struct {
    op_t op; // Of the batch under way.
    int32_t batched, writes_starved;
    int64_t next_sector;
} sweep_t;

static op_t choose_direction(const queue_t *queue, sweep_t *sweep) {
    bool writes_wait = oldest_request(queue, OP_WRITE) != NULL;
    bool writes_are_due = writes_wait && sweep->writes_starved >= WRITES_STARVED;
    if (writes_are_due || !oldest_request(queue, OP_READ)) {
        sweep->writes_starved = 0;
        return OP_WRITE;
    }
    if (writes_wait)
        sweep->writes_starved++;
    return OP_READ;
}

static request_t *start_batch(const queue_t *queue, sweep_t *sweep) {
    sweep->op = choose_direction(queue, sweep);
    sweep->batched = 0;
    request_t *oldest = oldest_request(queue, sweep->op);
    if (now_ns() - oldest->queued_ns >= expire_ns[sweep->op])
        return oldest;
    request_t *ahead = lowest_request_from(queue, sweep->op, sweep->next_sector);
    return ahead ? ahead : lowest_request_from(queue, sweep->op, 0);
}

static request_t *dispatch(queue_t *queue) {
    sweep_t *sweep = queue->scheduler_state;
    if (queue->nr_urgent > 0)
        return first_urgent(queue);
    request_t *request = NULL;
    if (sweep->batched < FIFO_BATCH)
        request = lowest_request_from(queue, sweep->op, sweep->next_sector);
    if (!request)
        request = start_batch(queue, sweep);
    sweep->batched++;
    sweep->next_sector = request->command.sector + request->command.sectors;
    return request;
}

TOTAL(scheduler_t, sorted_scheduler, {
    .state_bytes = sizeof(sweep_t),
    .slots = &slots_per_direction,
    .dispatch = dispatch,
    .choose_ahead = NULL,
    .keeps_order = false,
    .shares_flushes = false,
});

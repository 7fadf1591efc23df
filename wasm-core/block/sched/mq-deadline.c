// __dd_dispatch_request() of block/mq-deadline.c in Linux 6.12, with its default numbers.
//
// It goes on upward from the last request in the same direction, for up to a batch. Then it favours
// reads, since somebody is waiting for them, but not three times running. A write gets no favour
// for being synchronous. A flush is not sorted and goes first, and the write that follows it
// goes next. Leaves out that each class of priority has batches of its own.
#include "block/sched/tags.h"

#define FIFO_BATCH 16
#define WRITES_STARVED 2
#define READ_EXPIRE_NS (500 * NS_PER_MS)
#define WRITE_EXPIRE_NS (5 * NS_PER_S)

typedef struct {
    op_t last_dir;
    int64_t latest_pos[OP_COUNT];
    int32_t batching;  // Requests in this batch.
    int32_t starved;   // Batches of reads since writes began to wait.
    request_t *chosen; // While the drive is full, the one that goes next.
} deadline_data_t;

static request_t *next_upward(const queue_t *queue, const deadline_data_t *dd, op_t dir) {
    return lowest_request_from(queue, dir, dd->latest_pos[dir]);
}

static op_t next_direction(const queue_t *queue, deadline_data_t *dd) {
    if (!oldest_request(queue, OP_WRITE))
        return OP_READ;
    if (oldest_request(queue, OP_READ) && dd->starved++ < WRITES_STARVED)
        return OP_READ;
    dd->starved = 0;
    return OP_WRITE;
}

// A batch starts at the oldest request if that has expired, or if nothing lies above.
static request_t *first_of_batch(const queue_t *queue, const deadline_data_t *dd, op_t dir) {
    request_t *oldest = oldest_request(queue, dir);
    request_t *above = next_upward(queue, dd, dir);
    int64_t expire_ns = dir == OP_READ ? READ_EXPIRE_NS : WRITE_EXPIRE_NS;
    return !above || now_ns() - oldest->queued_ns >= expire_ns ? oldest : above;
}

static request_t *choose(const queue_t *queue, deadline_data_t *dd) {
    if (queue->nr_urgent > 0)
        return first_urgent(queue);
    request_t *request = dd->batching < FIFO_BATCH ? next_upward(queue, dd, dd->last_dir) : NULL;
    if (!request) {
        dd->last_dir = next_direction(queue, dd);
        dd->batching = 0;
        request = first_of_batch(queue, dd, dd->last_dir);
    }
    dd->batching++;
    dd->latest_pos[dd->last_dir] = request->command.sector;
    return request;
}

static request_t *waiting_flush(const queue_t *queue) {
    request_t *leader = queue->flush.leader;
    return leader && leader->command.issued_ns == NONE ? leader : NULL;
}

// The kernel takes a request from the scheduler before it finds that the drive has no room for it.
static void choose_ahead(queue_t *queue) {
    deadline_data_t *dd = queue->scheduler_state;
    if (!dd->chosen && !waiting_flush(queue))
        dd->chosen = choose(queue, dd);
}

static request_t *dispatch(queue_t *queue) {
    deadline_data_t *dd = queue->scheduler_state;
    if (waiting_flush(queue))
        return waiting_flush(queue);
    request_t *request = dd->chosen ? dd->chosen : choose(queue, dd);
    dd->chosen = NULL;
    return request;
}

TOTAL(scheduler_t, mq_deadline_scheduler, {
    .state_bytes = sizeof(deadline_data_t),
    .slots = &tags_woken_singly,
    .dispatch = dispatch,
    .choose_ahead = choose_ahead,
    .keeps_order = false,
    .shares_flushes = true,
});

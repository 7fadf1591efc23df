// Two orders of service. `fifo` is order of arrival. `sorted` follows the idea of Linux's deadline
// scheduler, with its default numbers: sweep upward by sector in batches, favour reads because
// somebody is waiting for them, and start a batch at any request that has waited too long.
// It sends a flush first. Under either, idle requests give way to all others until they are old.
// Leaves out the real-time class, and unlike the kernel it wraps round to the lowest sector.
#include "block/elevator.h"

#define FIFO_BATCH 16
#define WRITES_STARVED 2 // Batches of reads that may go before one of writes.
static const int64_t expire_ns[OP_COUNT] = {[OP_READ] = 500 * NS_PER_MS, [OP_WRITE] = 5 * NS_PER_S};

#define PRIO_AGING_EXPIRE_NS (10 * NS_PER_S)

static bool gives_way(const queue_t *queue, const request_t *request) {
    return request->idle &&
           queue->nr_idle < queue->waiting[OP_READ].length + queue->waiting[OP_WRITE].length &&
           now_ns() - request->queued_ns < PRIO_AGING_EXPIRE_NS;
}

static request_t *oldest(const queue_t *queue, op_t op) {
    list_for_each (request, &queue->waiting[op], request_t, link)
        if (!gives_way(queue, request))
            return request;
    return NULL;
}

static request_t *first_flush(const queue_t *queue) {
    list_for_each (request, &queue->waiting[OP_WRITE], request_t, link)
        if (command_is_flush(&request->command))
            return request;
    return NULL;
}

static request_t *first_come(const queue_t *queue) {
    request_t *read = oldest(queue, OP_READ);
    request_t *write = oldest(queue, OP_WRITE);
    return !read || (write && write->id < read->id) ? write : read;
}

static request_t *lowest_from(const queue_t *queue, op_t op, int64_t sector) {
    request_t *best = NULL;
    list_for_each (request, &queue->waiting[op], request_t, link) {
        if (gives_way(queue, request))
            continue;
        if (request->command.sector == sector)
            return request;
        if (request->command.sector > sector &&
            (!best || request->command.sector < best->command.sector))
            best = request;
    }
    return best;
}

static request_t *start_batch(queue_t *queue) {
    elevator_t *elevator = &queue->elevator;
    bool writes_wait = oldest(queue, OP_WRITE) != NULL;
    bool reads_go =
        oldest(queue, OP_READ) && (!writes_wait || elevator->writes_starved < WRITES_STARVED);
    elevator->op = reads_go ? OP_READ : OP_WRITE;
    elevator->writes_starved = reads_go ? elevator->writes_starved + writes_wait : 0;
    elevator->batched = 0;

    request_t *request = oldest(queue, elevator->op);
    if (now_ns() - request->queued_ns >= expire_ns[elevator->op])
        return request;
    request = lowest_from(queue, elevator->op, elevator->next_sector);
    return request ? request : lowest_from(queue, elevator->op, 0);
}

request_t *elevator_next(queue_t *queue) {
    request_t *request = first_come(queue);
    if (!request || queue->device.settings->scheduler == SCHEDULER_FIFO)
        return request;
    if (queue->nr_flushes > 0)
        return first_flush(queue);
    elevator_t *elevator = &queue->elevator;
    request = elevator->batched < FIFO_BATCH
                  ? lowest_from(queue, elevator->op, elevator->next_sector)
                  : NULL;
    if (!request)
        request = start_batch(queue);
    elevator->batched++;
    elevator->next_sector = request->command.sector + request->command.sectors;
    return request;
}

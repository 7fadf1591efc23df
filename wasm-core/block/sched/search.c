// Searches among the waiting requests. Leaves out the real-time class of I/O priority.
#include "block/sched/scheduler.h"

#define PRIO_AGING_EXPIRE_NS (10 * NS_PER_S)

static bool gives_way(const queue_t *queue, const request_t *request) {
    bool others_wait = queue->nr_idle < queue_nr_waiting(queue);
    return request->idle && others_wait && now_ns() - request->queued_ns < PRIO_AGING_EXPIRE_NS;
}

request_t *oldest_request(const queue_t *queue, op_t op) {
    list_for_each (request, &queue->waiting[op], request_t, link)
        if (!gives_way(queue, request))
            return request;
    return NULL;
}

request_t *first_come(const queue_t *queue) {
    request_t *read = oldest_request(queue, OP_READ);
    request_t *write = oldest_request(queue, OP_WRITE);
    return !read || (write && write->id < read->id) ? write : read;
}

request_t *lowest_request_from(const queue_t *queue, op_t op, int64_t sector) {
    request_t *best = NULL;
    uint64_t least = INT64_MAX; // Unsigned, what lies below the sector is further away than that.
    list_for_each (request, &queue->waiting[op], request_t, link) {
        uint64_t distance = (uint64_t)(request->command.sector - sector);
        if (distance >= least || gives_way(queue, request))
            continue;
        if (distance == 0)
            return request;
        best = request;
        least = distance;
    }
    return best;
}

request_t *first_urgent(const queue_t *queue) {
    list_for_each (request, &queue->waiting[OP_WRITE], request_t, link)
        if (request->urgent)
            return request;
    return NULL;
}

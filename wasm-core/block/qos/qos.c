// The registry of throttles, and the questions that are put to all those of a queue.
#include "block/qos/qos.h"

#include "block/qos/io-max.h"

void cap_attach(queue_t *queue);
void wbt_attach(queue_t *queue, timer_fires_t *timer_fires_ns);

// In the order in which an I/O meets them.
void throttles_attach(queue_t *queue) {
    cap_attach(queue);
}

void throttles_attach_timed(queue_t *queue, timer_fires_t *timer_fires_ns) {
    io_max_attach(queue, timer_fires_ns);
    wbt_attach(queue, timer_fires_ns);
}

void *qos_add(queue_t *queue, const qos_ops_t *ops, size_t state_bytes) {
    qos_t *qos = arena_alloc(state_bytes);
    qos->ops = ops;
    qos->queue = queue;
    list_add_tail(&queue->throttles, &qos->link);
    queue->throttles_submitters |= ops->defer || ops->throttle;
    return qos;
}

bool qos_defers(const queue_t *queue, const io_t *io) {
    list_for_each (qos, &queue->throttles, qos_t, link)
        if (qos->ops->defer && qos->ops->defer(qos, io))
            return true;
    return false;
}

bool qos_may_issue(const queue_t *queue) {
    list_for_each (qos, &queue->throttles, qos_t, link)
        if (qos->ops->may_issue && !qos->ops->may_issue(qos))
            return false;
    return true;
}

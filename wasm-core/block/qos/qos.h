// Queue throttles, after Linux's rq_qos: parts that hold I/O back although the queue has room.
//
// A throttle may act at any of the points that an I/O passes between submit_io() and its
// completion. Each has a file here and a line in qos.c.
#pragma once

#include "block/queue.h"
#include "sim/table.h"

// One throttle on one queue. Its own state starts with this.
typedef struct {
    const struct qos_ops *ops;
    queue_t *queue;
    link_t link;
} qos_t;

// In the order in which they are called. Each may be NULL.
typedef struct qos_ops {
    // True if it keeps a copy of the I/O, and lets the submitter go on as if that had been queued.
    // A thread of its own must later give the copy to submit_io(), marked as `deferred`.
    bool (*defer)(qos_t *qos, const io_t *io);
    // May put the submitter to sleep, before it looks for a slot. One of the next two follows.
    step_t (*throttle)(qos_t *qos, thread_t *thread, const io_t *io);
    void (*track)(qos_t *qos, request_t *request); // The I/O has become a new request.
    void (*cleanup)(qos_t *qos, const io_t *io);   // It was merged or withdrawn after all.
    // Whether the device may have its next request now. If not, it must run the queue later.
    bool (*may_issue)(qos_t *qos);
    void (*issue)(qos_t *qos, const request_t *request);
    void (*done)(qos_t *qos, const request_t *request);
    void (*describe)(qos_t *qos, view_device_t *view); // Its part of the View. It only looks.
} qos_ops_t;

// Gives a new queue the throttles that its settings ask for.
void throttles_attach(queue_t *queue);

// When a kernel's timer fires, if it is set now for so many ticks.
typedef int64_t timer_fires_t(int64_t ticks);

// Gives it those of Linux too, which count in ticks.
void throttles_attach_timed(queue_t *queue, timer_fires_t *timer_fires_ns);

static inline int64_t ticks_in(int64_t ns) {
    return ns * settings->machine.hz / NS_PER_S;
}

// Adds one after those that the queue has, and returns its zeroed state.
void *qos_add(queue_t *queue, const qos_ops_t *ops, size_t state_bytes);

bool qos_defers(const queue_t *queue, const io_t *io);
bool qos_may_issue(const queue_t *queue);

// Calls one operation of each throttle that has it.
#define QOS_CALL(queue, operation, argument)                                                       \
    list_for_each (qos_, &(queue)->throttles, qos_t, link)                                         \
        if (qos_->ops->operation)                                                                  \
    qos_->ops->operation(qos_, argument)

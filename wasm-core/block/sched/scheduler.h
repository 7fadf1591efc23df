// An I/O scheduler: it chooses which waiting request a device serves next, and has a way of handing
// out the queue's slots. Each has a file here and a declaration in src/scenario/parts/.
#pragma once

#include "block/queue.h"
#include "sim/table.h"

// The queue itself counts the slots that are held.
typedef struct {
    bool (*is_free)(const queue_t *queue, op_t op);
    // Sleeps until it is worth looking again. `work` is why the thread wants a slot.
    step_t (*wait)(thread_t *thread, queue_t *queue, op_t op, rule_t work);
    void (*put)(queue_t *queue, op_t op);    // A request has completed.
    void (*wake_submitters)(queue_t *queue); // Called each time that the queue is run.
} slots_t;

typedef struct scheduler {
    size_t state_bytes; // Of queue->scheduler_state.
    const slots_t *slots;
    // Some request is waiting. The queue takes the one that is returned off its list.
    request_t *(*dispatch)(queue_t *queue);
    // Called while the drive is full and some request is waiting. May be NULL.
    void (*choose_ahead)(queue_t *queue);
    bool keeps_order;    // Requests leave in order of arrival.
    bool shares_flushes; // One flush serves all who wait for one: see block/flush.c.
} scheduler_t;

// Gives a new queue the scheduler that its settings name.
void scheduler_attach(queue_t *queue);

extern const slots_t slots_per_direction;

// The cause of a wait for a slot, when so many are held.
cause_t queue_full(const queue_t *queue, int64_t held, rule_t work);

// What schedulers look for among the waiting requests. Each is NULL if there is none. A request of
// the idle class is not seen while any other waits, unless it has grown old.
request_t *oldest_request(const queue_t *queue, op_t op);
request_t *first_come(const queue_t *queue);
request_t *lowest_request_from(const queue_t *queue, op_t op, int64_t sector);
request_t *first_urgent(const queue_t *queue);

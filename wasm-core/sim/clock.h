// Simulated time and the queue of things that will happen.
//
// Time jumps from one event to the next. Events due at the same nanosecond fire in the order in
// which they were scheduled, so scheduling one for "now" means "after all that is already due".
#pragma once

#include "abi/records.h"
#include "sim/arena.h"

// Embed one in whatever it is about; the handler finds its way back with container_of().
typedef struct event {
    void (*fire)(struct event *event);
    int32_t slot; // Its place in the heap, counted from 1. 0 while it is not scheduled.
} event_t;

typedef struct {
    int64_t at_ns;
    int64_t sequence;
    event_t *event;
} appointment_t;

typedef struct {
    int64_t now_ns;
    int64_t fired, scheduled;
    status_t status;
    appointment_t *heap;
    int32_t length, capacity;
    bool top_is_spent; // heap[1] is the event that is being fired.
} sim_clock_t;

ARENA_FIXED(sim_clock_t, sim_clock, ARENA_CLOCK, ARENA_HASH);

void clock_create(void);

static inline int64_t now_ns(void) {
    return sim_clock->now_ns;
}

static inline bool event_pending(const event_t *event) {
    return event->slot != 0;
}

// When it will fire, or NONE.
int64_t event_due_ns(const event_t *event);

// Scheduling a pending event moves it.
void event_schedule(event_t *event, int64_t at_ns);
// Likewise, but it comes after all else in its instant, even what has yet to be scheduled.
void event_schedule_last(event_t *event, int64_t at_ns);
void event_cancel(event_t *event);

// When the next event is due, not counting one that is being fired. Vacant slots say NEVER.
static inline int64_t clock_next_ns(void) {
    const appointment_t *heap = sim_clock->heap;
    return sim_clock->top_is_spent ? min(heap[2].at_ns, heap[3].at_ns) : heap[1].at_ns;
}

void clock_fire_next(void);

// Ends the run after the current event. The first reason given stands.
void clock_stop(status_t why);

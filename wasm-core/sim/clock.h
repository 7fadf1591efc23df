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
    struct event *prev, *next; // In its run. `next` is NULL while it is not scheduled.
    int32_t slot;              // If it heads its run, its place in the heap, counted from 1.
    int64_t at_ns, sequence;
} event_t;

typedef struct {
    int64_t now_ns;
    int64_t fired, scheduled;
    status_t status;
    event_t **heap;
    int32_t length, capacity;
    event_t *finger; // The newest of the newest run. The next to be scheduled may follow it.
    event_t never;   // Ends every run.
} sim_clock_t;

ARENA_FIXED(sim_clock_t, sim_clock, ARENA_CLOCK, ARENA_HASH);

void clock_create(void);

static inline int64_t now_ns(void) {
    return sim_clock->now_ns;
}

static inline bool event_pending(const event_t *event) {
    return event->next != NULL;
}

// When it will fire, or NONE.
static inline int64_t event_due_ns(const event_t *event) {
    return event_pending(event) ? event->at_ns : NONE;
}

// Scheduling a pending event moves it.
void event_schedule(event_t *event, int64_t at_ns);
// Likewise, but it comes after all else in its instant, even what has yet to be scheduled.
void event_schedule_last(event_t *event, int64_t at_ns);
void event_cancel(event_t *event);

// When the next event is due, or NEVER.
static inline int64_t clock_next_ns(void) {
    return sim_clock->heap[1]->at_ns;
}

void clock_fire_next(void);

// Ends the run after the current event. The first reason given stands.
void clock_stop(status_t why);

// The event queue: sorted runs of events, and a binary heap of the runs' heads.
//
// Most machines have a handful of events pending, which make one run. A thousand sleepers make a
// few, since they mostly wake in the order in which they lay down. At worst each event is a run of
// its own, and this is a plain heap.
#include "sim/clock.h"

// How far into the earliest run a place is sought.
#define STEPS_MAX 6

#define never (&sim_clock->never)

// Vacant slots hold `never`. One always follows the last, so that an only child has a sibling.
static SELDOM void make_heap(int32_t capacity) {
    event_t *const *old = sim_clock->heap;
    sim_clock->capacity = capacity;
    sim_clock->heap = arena_new(event_t *, capacity);
    for (int32_t slot = 1; slot < capacity; slot++)
        sim_clock->heap[slot] = slot <= sim_clock->length ? old[slot] : never;
}

void clock_create(void) {
    *never = (event_t){.at_ns = NEVER, .sequence = NEVER};
    sim_clock->finger = never;
    make_heap(32);
}

// It has no branch, because a processor could not predict one.
static bool earlier(const event_t *a, const event_t *b) {
    return (uint64_t)a->at_ns < (uint64_t)b->at_ns + (a->sequence < b->sequence);
}

static void put(int32_t slot, event_t *head) {
    sim_clock->heap[slot] = head;
    head->slot = slot;
}

// Fills the vacant slot, moving the vacancy up or down until the run belongs there.
static ONE_COPY void settle(int32_t slot, event_t *head) {
    event_t *const *heap = sim_clock->heap;
    for (; slot > 1 && earlier(head, heap[slot / 2]); slot /= 2)
        put(slot, heap[slot / 2]);
    for (int32_t child = 2 * slot; child <= sim_clock->length; slot = child, child *= 2) {
        child += earlier(heap[child + 1], heap[child]);
        if (!earlier(heap[child], head))
            break;
        put(slot, heap[child]);
    }
    put(slot, head);
}

static SELDOM void end_run(int32_t slot) {
    event_t *last = sim_clock->heap[sim_clock->length];
    sim_clock->heap[sim_clock->length--] = never;
    if (slot <= sim_clock->length)
        settle(slot, last);
}

static INLINE void take_out(event_t *event) {
    event_t *prev = event->prev;
    event_t *next = event->next;
    event->next = NULL;
    next->prev = prev;
    if (sim_clock->finger == event)
        sim_clock->finger = never;
    if (prev)
        prev->next = next;
    else if (next == never)
        end_run(event->slot);
    else if (sim_clock->length == 1)
        put(1, next);
    else
        settle(event->slot, next);
}

// With no `prev`, the event is a head.
static void link_between(event_t *prev, event_t *event, event_t *next) {
    event->prev = prev;
    event->next = next;
    next->prev = event;
    if (prev)
        prev->next = event;
}

static SELDOM void begin_run(event_t *event) {
    sim_clock->finger = event;
    link_between(NULL, event, never);
    if (sim_clock->length + 2 >= sim_clock->capacity)
        make_heap(2 * sim_clock->capacity);
    settle(++sim_clock->length, event);
}

static INLINE void place(event_t *event, int64_t at_ns, int64_t sequence) {
    SIM_ASSERT(at_ns >= now_ns());
    event_cancel(event);
    event->at_ns = at_ns;
    event->sequence = sequence;
    event_t *next = sim_clock->heap[1];
    if (earlier(event, next)) {
        link_between(NULL, event, next);
        sim_clock->length += next == never;
        put(1, event);
        return;
    }
    event_t *finger = sim_clock->finger;
    if (earlier(finger, event) && earlier(event, finger->next)) {
        link_between(finger, event, finger->next);
        sim_clock->finger = event;
        return;
    }
    unrolled_for (int step = 0; step < STEPS_MAX; step++) {
        event_t *prev = next;
        next = next->next;
        if (earlier(event, next)) {
            link_between(prev, event, next);
            return;
        }
    }
    begin_run(event);
}

ONE_COPY void event_schedule(event_t *event, int64_t at_ns) {
    place(event, at_ns, sim_clock->scheduled++);
}

void event_schedule_last(event_t *event, int64_t at_ns) {
    place(event, at_ns, NEVER - 1);
}

static ONE_COPY void cancel(event_t *event) {
    take_out(event);
}

void event_cancel(event_t *event) {
    if (event_pending(event))
        cancel(event);
}

void clock_fire_next(void) {
    event_t *event = sim_clock->heap[1];
    SIM_ASSERT(event->at_ns >= now_ns());
    take_out(event);
    sim_clock->now_ns = event->at_ns;
    sim_clock->fired++;
    event->fire(event);
}

void clock_stop(status_t why) {
    if (sim_clock->status == STATUS_RUNNING)
        sim_clock->status = why;
}

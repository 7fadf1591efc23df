// The event queue is a binary heap, ordered by time and then by order of scheduling.
//
// Most events schedule another. So the appointment that is being fired stays at the top, where
// nothing can pass it, and the first new one takes its place: one walk down the heap, not two.
#include "sim/clock.h"

static const appointment_t vacant = {.at_ns = NEVER, .sequence = NEVER};

// A vacant slot always follows the last, so that an only child seems to have a later sibling.
static SELDOM void make_heap(int32_t capacity) {
    const appointment_t *old = sim_clock->heap;
    sim_clock->capacity = capacity;
    sim_clock->heap = arena_new(appointment_t, capacity);
    for (int32_t slot = 1; slot < capacity; slot++)
        sim_clock->heap[slot] = slot <= sim_clock->length ? old[slot] : vacant;
}

void clock_create(void) {
    make_heap(32);
}

// It has no branch, because a processor could not predict one.
static bool earlier(const appointment_t *a, const appointment_t *b) {
    return (uint64_t)a->at_ns < (uint64_t)b->at_ns + (a->sequence < b->sequence);
}

static void put(int32_t slot, appointment_t appointment) {
    sim_clock->heap[slot] = appointment;
    appointment.event->slot = slot;
}

// Fills the vacant slot, moving the vacancy up or down until the appointment belongs there.
static void settle(int32_t slot, int64_t at_ns, int64_t sequence, event_t *event) {
    const appointment_t appointment = {at_ns, sequence, event};
    const appointment_t *heap = sim_clock->heap;
    for (; slot > 1 && earlier(&appointment, &heap[slot / 2]); slot /= 2)
        put(slot, heap[slot / 2]);
    for (int32_t child = 2 * slot; child <= sim_clock->length; slot = child, child *= 2) {
        child += earlier(&heap[child + 1], &heap[child]);
        if (!earlier(&heap[child], &appointment))
            break;
        put(slot, heap[child]);
    }
    put(slot, appointment);
}

static int32_t add_slot(void) {
    if (sim_clock->top_is_spent) {
        sim_clock->top_is_spent = false;
        return 1;
    }
    if (sim_clock->length + 2 >= sim_clock->capacity)
        make_heap(2 * sim_clock->capacity);
    return ++sim_clock->length;
}

int64_t event_due_ns(const event_t *event) {
    return event_pending(event) ? sim_clock->heap[event->slot].at_ns : NONE;
}

void event_schedule(event_t *event, int64_t at_ns) {
    SIM_ASSERT(at_ns >= now_ns());
    int32_t slot = event_pending(event) ? event->slot : add_slot();
    settle(slot, at_ns, sim_clock->scheduled++, event);
}

void event_schedule_last(event_t *event, int64_t at_ns) {
    SIM_ASSERT(at_ns >= now_ns());
    settle(event_pending(event) ? event->slot : add_slot(), at_ns, NEVER, event);
}

static void remove_slot(int32_t slot) {
    appointment_t last = sim_clock->heap[sim_clock->length];
    sim_clock->heap[sim_clock->length--] = vacant;
    if (slot <= sim_clock->length)
        settle(slot, last.at_ns, last.sequence, last.event);
}

void event_cancel(event_t *event) {
    if (!event_pending(event))
        return;
    remove_slot(event->slot);
    event->slot = 0;
}

void clock_fire_next(void) {
    appointment_t next = sim_clock->heap[1];
    SIM_ASSERT(next.at_ns >= now_ns());
    next.event->slot = 0;
    sim_clock->top_is_spent = true;
    sim_clock->now_ns = next.at_ns;
    sim_clock->fired++;
    next.event->fire(next.event);
    if (sim_clock->top_is_spent)
        remove_slot(1);
    sim_clock->top_is_spent = false;
}

void clock_stop(status_t why) {
    if (sim_clock->status == STATUS_RUNNING)
        sim_clock->status = why;
}

// The engine's event queue with nothing to simulate: each event only schedules itself again.
// No scenario can fire events faster than this.
#include "bare_queue.h"

#include "sim/arena.h"
#include "sim/clock.h"

#define PENDING 8

static void again(event_t *event) {
    event_schedule(event, now_ns() + 1 + (sim_clock->fired * 40503 & 1023));
}

void bare_queue(int32_t events) {
    arena_reset();
    clock_create();
    for (int i = 0; i < PENDING; i++) {
        event_t *event = arena_new(event_t, 1);
        event->fire = again;
        event_schedule(event, i);
    }
    while (sim_clock->fired < events)
        clock_fire_next();
}

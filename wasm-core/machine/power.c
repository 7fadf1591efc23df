// Ends the run at the planned moment. What that loses is in mm/durable.c.
#include "machine/power.h"

#include "sim/arena.h"
#include "sim/clock.h"
#include "sim/trace.h"

static event_t *cut;

static void power_fails(event_t *event) {
    event_cancel(event);
    trace_emit(TRACE_POWER_CUT, 0, 0, 0, 0);
    sim_clock->status = STATUS_POWER_CUT;
}

void power_create(void) {
    cut = arena_new(event_t, 1);
    cut->fire = power_fails;
}

void power_plan_cut(int64_t at_ns) {
    if (!event_pending(cut) || at_ns < event_due_ns(cut))
        event_schedule_last(cut, at_ns);
}

bool power_cut_is_ahead(void) {
    return event_due_ns(cut) > now_ns();
}

void power_run_stopped(void) {
    if (event_due_ns(cut) == now_ns())
        power_fails(cut);
}

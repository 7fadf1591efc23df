// How far the engine has been asked to run in one go. It is outside the arena: where strides end
// makes no difference to a run.
#pragma once

#include "sim/arena.h"
#include "sim/clock.h"
#include "sim/output.h"
#include "sim/settings.h"
#include "sim/trace.h"

// One event can add many records, so they are handed over long before their buffers are full.
#define TRACE_BATCH (TRACE_CAPACITY / 8)
#define OUTPUT_BATCH (OUTPUT_WORDS / 8)

typedef struct {
    int64_t skip_until_ns; // 0 between events, and while a watcher must see every event.
    int64_t last_event;
    size_t state_budget_bytes;
} stride_t;

extern stride_t stride;

static inline bool stride_is_full(void) {
    return sim_clock->fired >= stride.last_event || trace_watch.length >= TRACE_BATCH ||
           output.length >= OUTPUT_BATCH;
}

// The budget that has run out, or else STATUS_RUNNING.
static inline status_t budget_spent(void) {
    if (sim_clock->fired >= settings->run.event_budget)
        return STATUS_EVENT_BUDGET;
    return arena_used() > stride.state_budget_bytes ? STATUS_MEMORY_BUDGET : STATUS_RUNNING;
}

// For a handler whose last act would be to schedule itself. If that event would be the very next to
// fire, the clock moves on to it and counts it, and the handler just carries on.
bool skip_to(int64_t at_ns);

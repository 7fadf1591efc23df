// Jiffies, and when a timer really fires.
#pragma once

#include "kernels/linux/version.h"

// It starts high, so that a stamp near 0 is long ago.
#define INITIAL_JIFFIES (INT64_C(1) << 32)

static inline int64_t jiffies(void) {
    return INITIAL_JIFFIES + now_ns() * HZ / NS_PER_S;
}

static inline int64_t jiffies_to_ns(int64_t ticks) {
    int64_t tick_ns = (int32_t)NS_PER_S / (int32_t)HZ;
    if (tick_ns * HZ == NS_PER_S)
        return ticks * tick_ns;
    return ticks / HZ * NS_PER_S + div_round_up(ticks % HZ * NS_PER_S, HZ);
}

static inline int64_t centisecs_to_jiffies(int64_t centisecs) {
    return div_round_up(centisecs * HZ, 100);
}

// The time at which a timer fires if it is set now for this many ticks.
PURE int64_t timer_fires_ns(int64_t ticks);

// In older kernels that is the very tick, or the next if that is this one.
int64_t expires_on_its_tick(int64_t ticks);

// On today's timer wheel a timer is never early, so it is at least one tick late. A distant one is
// rounded up to the coarser slots of an outer wheel.
int64_t expires_after_its_slot(int64_t ticks);

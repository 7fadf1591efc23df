// lib/proportions.c: each member's share of recent events, as kernels up to 3.2 kept it.
//
// Shares age by events and not by time: after every `period` of them, all counts are halved. So a
// share starts at nothing, and needs several periods to come near the whole.
#pragma once

#include "kernels/linux/state.h"

static inline int64_t prop_events(const prop_t *prop, const prop_local_t *member) {
    int64_t events = member->events >> min(prop->periods - member->periods, 62);
    return prop->shift >= member->shift ? events << (prop->shift - member->shift)
                                        : events >> (member->shift - prop->shift);
}

static inline int64_t prop_total(const prop_t *prop) {
    return (INT64_C(1) << prop->shift) + prop->count;
}

static inline void prop_add(prop_t *prop, prop_local_t *member, int64_t events) {
    while (events > 0) {
        int64_t room = (INT64_C(1) << prop->shift) - prop->count;
        int64_t now = min(events, room);
        *member = (prop_local_t){prop_events(prop, member) + now, prop->periods, prop->shift};
        prop->count = now == room ? 0 : prop->count + now;
        prop->periods += now == room;
        events -= now;
    }
}

// The period is the power of two at or above the threshold.
static inline void prop_change_shift(prop_t *prop, int64_t thresh) {
    int shift = 1 + ilog2(thresh - 1);
    prop->count = shift >= prop->shift ? prop->count << (shift - prop->shift)
                                       : prop->count >> (prop->shift - shift);
    prop->shift = shift;
}

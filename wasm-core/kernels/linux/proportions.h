// lib/proportions.c: each member's share of recent events, as kernels up to 3.2 kept it.
//
// Shares age by events and not by time: after every `period` of them, all counts are halved. So a
// share starts at nothing, and needs several periods to come near the whole.
#pragma once

#include "kernels/linux/version.h"

// A count that was made under one length of period, as it stands under another.
static inline int64_t prop_rescale(int64_t count, int from_shift, int to_shift) {
    return to_shift >= from_shift ? count << (to_shift - from_shift)
                                  : count >> (from_shift - to_shift);
}

// A member's count is halved only when it is read: once for each period that it has missed.
static inline int64_t prop_events(const prop_t *prop, const prop_local_t *member) {
    int64_t halvings = min(prop->periods - member->periods, 62);
    return prop_rescale(member->events >> halvings, member->shift, prop->shift);
}

static inline int64_t prop_total(const prop_t *prop) {
    return (INT64_C(1) << prop->shift) + prop->count;
}

static inline void prop_add(prop_t *prop, prop_local_t *member, int64_t events) {
    while (events > 0) {
        int64_t room = (INT64_C(1) << prop->shift) - prop->count;
        int64_t added = min(events, room);
        *member = (prop_local_t){prop_events(prop, member) + added, prop->periods, prop->shift};
        events -= added;
        prop->count += added;
        if (added == room) {
            prop->count = 0;
            prop->periods++;
        }
    }
}

// The period is the power of two at or above the threshold.
static inline void prop_change_shift(prop_t *prop, int64_t thresh) {
    int shift = 1 + ilog2(thresh - 1);
    prop->count = prop_rescale(prop->count, prop->shift, shift);
    prop->shift = shift;
}

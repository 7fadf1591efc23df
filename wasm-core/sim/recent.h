// Counters that can also say how much they grew lately: over the last half second to one second,
// or since they last came back to life. The View uses this for rates. No decision depends on it.
#pragma once

#include "sim/clock.h"

#define RECENT_COUNTERS 10
#define RECENT_EPOCH_NS (500 * NS_PER_MS)

typedef struct {
    int64_t at_ns;
    int64_t values[RECENT_COUNTERS];
} reading_t;

typedef struct {
    reading_t total, newer, older;
} recent_t;

// Adds an amount that built up since the last addition.
static inline void recent_add(recent_t *recent, int counter, int64_t amount) {
    bool was_quiet = now_ns() - recent->total.at_ns > 2 * RECENT_EPOCH_NS;
    recent->total.values[counter] += amount;
    recent->total.at_ns = now_ns();
    if (now_ns() - recent->newer.at_ns >= RECENT_EPOCH_NS) {
        recent->older = was_quiet ? recent->total : recent->newer;
        recent->newer = recent->total;
    }
}

// Starts a counter at a value that is not recent growth.
static inline void counter_preset(recent_t *recent, int counter, int64_t value) {
    recent->total.values[counter] = recent->newer.values[counter] = recent->older.values[counter] =
        value;
}

// The reading that "lately" is measured from.
static inline const reading_t *recent_start(const recent_t *recent) {
    if (now_ns() - recent->total.at_ns > 2 * RECENT_EPOCH_NS)
        return &recent->total;
    return now_ns() - recent->newer.at_ns >= RECENT_EPOCH_NS ? &recent->newer : &recent->older;
}

static inline int64_t recent_span_ns(const recent_t *recent) {
    return now_ns() - recent_start(recent)->at_ns;
}

static inline int64_t recent_growth(const recent_t *recent, int counter) {
    return recent->total.values[counter] - recent_start(recent)->values[counter];
}

static inline int64_t recent_per_second(const recent_t *recent, int counter) {
    return per_second(recent_growth(recent, counter), max(recent_span_ns(recent), 1));
}

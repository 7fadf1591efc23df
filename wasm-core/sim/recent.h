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

// Makes the present totals the newer reading. The last addition before them was at `last_ns`.
void recent_begin_epoch(recent_t *recent, int64_t last_ns);

// Adds an amount that built up since the last addition.
static inline void recent_add(recent_t *recent, int counter, int64_t amount) {
    int64_t last_ns = recent->total.at_ns;
    int64_t at_ns = recent->total.at_ns = now_ns();
    recent->total.values[counter] += amount;
    if (at_ns - recent->newer.at_ns >= RECENT_EPOCH_NS)
        recent_begin_epoch(recent, last_ns);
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

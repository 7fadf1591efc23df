// The counts are in a ring that reaches from the oldest grain in use to the newest.
#include "cache/risk_age.h"

#include "sim/arena.h"

typedef struct {
    int64_t blocks, since_ns;
} grain_t;

static struct ages {
    int64_t grain_ns, first, end, capacity;
    grain_t *ring;
} * ages;

void risk_ages_create(int64_t grain_ns) {
    ages = arena_new(struct ages, 1);
    ages->grain_ns = grain_ns;
}

static grain_t *grain_at(int64_t number) {
    return &ages->ring[number & (ages->capacity - 1)];
}

static void reach(int64_t number) {
    if (ages->first == ages->end)
        ages->first = ages->end = number;
    if (number - ages->first >= ages->capacity) {
        int64_t capacity = roundup_pow_of_two(number - ages->first + 64);
        grain_t *ring = arena_new(grain_t, capacity);
        for (int64_t at = ages->first; at < ages->end; at++)
            ring[at & (capacity - 1)] = *grain_at(at);
        ages->ring = ring;
        ages->capacity = capacity;
    }
    ages->end = max(ages->end, number + 1);
}

void risk_ages_count(int64_t since_ns, int64_t blocks) {
    int64_t number = since_ns / ages->grain_ns;
    reach(number);
    grain_t *grain = grain_at(number);
    SIM_ASSERT(number >= ages->first && grain->blocks + blocks >= 0);
    grain->since_ns = grain->blocks == 0 ? since_ns : min(grain->since_ns, since_ns);
    grain->blocks += blocks;
    while (ages->first < ages->end && grain_at(ages->first)->blocks == 0)
        ages->first++;
}

int64_t oldest_risk_ns(void) {
    return ages->first == ages->end ? NONE : grain_at(ages->first)->since_ns;
}

int64_t risk_grain_ns(void) {
    return ages->grain_ns;
}

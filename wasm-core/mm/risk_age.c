// The counts are in a ring that reaches from the oldest grain in use to the newest.
#include "mm/risk_age.h"

#include "sim/arena.h"

#define FINEST_GRAIN_NS (100 * NS_PER_MS)
#define FILES_PER_GRAIN 256

typedef struct {
    int64_t blocks, since_ns;
} grain_t;

static struct ages {
    int32_t coarseness; // How many of the finest grains make one.
    int64_t first, end, capacity;
    grain_t *ring;
} * ages;

void risk_ages_create(int64_t nr_files) {
    ages = arena_new(struct ages, 1);
    ages->coarseness = 1 + (int32_t)(nr_files / FILES_PER_GRAIN);
}

// In two steps, because dividing by a constant is cheap, and so is dividing 32 bits.
int64_t grain_of(int64_t at_ns) {
    int32_t finest = (int32_t)(at_ns / FINEST_GRAIN_NS);
    return ages->coarseness == 1 ? finest : finest / ages->coarseness;
}

static grain_t *grain_at(int64_t number) {
    return &ages->ring[number & (ages->capacity - 1)];
}

static SELDOM void make_ring(int64_t capacity) {
    grain_t *ring = arena_new(grain_t, capacity);
    for (int64_t at = ages->first; at < ages->end; at++)
        ring[at & (capacity - 1)] = *grain_at(at);
    ages->ring = ring;
    ages->capacity = capacity;
}

static SELDOM void reach(int64_t number) {
    if (ages->first == ages->end)
        ages->first = ages->end = number;
    if (number - ages->first >= ages->capacity)
        make_ring(roundup_pow_of_two(number - ages->first + 64));
    ages->end = number + 1;
}

INLINE void risk_ages_add(int64_t since_ns, int64_t blocks) {
    int64_t number = grain_of(since_ns);
    if (number >= ages->end || ages->first == ages->end)
        reach(number);
    grain_t *grain = grain_at(number);
    SIM_ASSERT(number >= ages->first);
    grain->since_ns = grain->blocks == 0 ? since_ns : min(grain->since_ns, since_ns);
    grain->blocks += blocks;
}

static SELDOM void pass_over_empty_grains(void) {
    while (ages->first < ages->end && grain_at(ages->first)->blocks == 0)
        ages->first++;
}

INLINE void risk_ages_remove(int64_t since_ns, int64_t blocks) {
    grain_t *grain = grain_at(grain_of(since_ns));
    grain->blocks -= blocks;
    SIM_ASSERT(grain->blocks >= 0);
    if (grain->blocks == 0)
        pass_over_empty_grains();
}

int64_t oldest_risk_ns(void) {
    return ages->first == ages->end ? NONE : grain_at(ages->first)->since_ns;
}

int64_t risk_grain_ns(void) {
    return FINEST_GRAIN_NS * ages->coarseness;
}

// Seeded random streams, by the SplitMix64 method of Steele, Lea and Flood. Each actor has its own,
// so adding one task does not change what another does.
#pragma once

#include "sim/base.h"

typedef struct {
    uint64_t state;
} random_t;

static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static inline random_t random_stream(int64_t seed, int64_t actor) {
    return (random_t){scramble(scramble((uint64_t)seed) + (uint64_t)actor)};
}

// From 0 to bound - 1.
static inline int64_t random_below(random_t *random, int64_t bound) {
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    return (int64_t)(scramble(random->state) % (uint64_t)bound);
}

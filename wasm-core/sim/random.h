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

// What comes at this place when the numbers from 0 to count - 1 are shuffled, each key giving
// another order. No table is kept. A Feistel network permutes the next power of four, and is
// applied again until the result is in range ("cycle walking", after Black and Rogaway).
static inline int64_t shuffled(int64_t place, int64_t count, uint64_t key) {
    int half_bits = ilog2(count) / 2 + 1;
    uint64_t half_mask = (UINT64_C(1) << half_bits) - 1;
    uint64_t bits = (uint64_t)place;
    do {
        for (uint64_t round = 0; round < 4; round++) {
            uint64_t low = bits & half_mask;
            uint64_t mixed = (bits >> half_bits) ^ scramble(scramble(key + round) ^ low);
            bits = low << half_bits | (mixed & half_mask);
        }
    } while (bits >= (uint64_t)count);
    return (int64_t)bits;
}

// Passes over so many draws.
static inline void random_skip(random_t *random, int64_t draws) {
    random->state += (uint64_t)draws * UINT64_C(0x9e3779b97f4a7c15);
}

// From 0 to bound - 1.
static inline int64_t random_below(random_t *random, int64_t bound) {
    random_skip(random, 1);
    return (int64_t)(scramble(random->state) % (uint64_t)bound);
}

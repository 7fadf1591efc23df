// Loads a small machine whose every setting is drawn from the seed.
#pragma once

#include <stdint.h>

// The kernel, and the types of the first device and of the first task, which then uses that device.
typedef struct {
    int64_t kernel, device, task;
} shape_t;

// Does all but start it. Without a shape, that is drawn too.
void order_random_scenario(int64_t seed, const shape_t *shape);

void load_random_scenario(int64_t seed);

// The same, but every task has an end, and a day in which to reach it.
void load_finite_random_scenario(int64_t seed, const shape_t *shape);

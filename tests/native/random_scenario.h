// Loads a small machine whose every setting is drawn from the seed.
#pragma once

#include <stdint.h>

// How many seeds a test should try. SEEDS in the environment asks for more.
int64_t seeds(void);

void load_random_scenario(int64_t seed);

// The same, but every task has an end, and a day in which to reach it.
void load_finite_random_scenario(int64_t seed);

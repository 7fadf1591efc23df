// Loads a small machine whose every setting is drawn from the seed.
#pragma once

#include <stdint.h>

void load_random_scenario(int64_t seed);

// The same, but every task has an end, and a day in which to reach it.
void load_finite_random_scenario(int64_t seed);

// Loads a small machine whose every setting is drawn from the seed.
#pragma once

#include <stdint.h>

void load_random_scenario(int64_t seed);

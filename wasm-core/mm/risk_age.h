// How old the oldest data at risk is, without looking at any file: blocks are counted by the grain
// of time in which they came to be at risk. So an age can be too high by one grain.
// Metadata is not counted.
#pragma once

#include "sim/base.h"

// With more files the grain is coarser, which bounds the extents.
void risk_ages_create(int64_t nr_files);

// The number of the grain in which a time falls.
int64_t grain_of(int64_t at_ns);

// Blocks begin, or cease, to be at risk since that time.
void risk_ages_add(int64_t since_ns, int64_t blocks);
void risk_ages_remove(int64_t since_ns, int64_t blocks);

// The time of the oldest write that is not durable, or NONE.
int64_t oldest_risk_ns(void);

int64_t risk_grain_ns(void);

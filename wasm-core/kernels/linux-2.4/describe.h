// Linux 2.4's part of the View and the report. Nothing here changes the simulated state.
#pragma once

#include "kernels/linux-2.4/state.h"

void lru_marks(int64_t bytes[MARK_COUNT]);
void lru_counters(int64_t values[COUNTER_COUNT]);
int64_t lru_bandwidth(int32_t device);
void lru_describe(int64_t bin_bytes, int32_t focus_task);

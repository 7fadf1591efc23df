// Linux's part of the View. Nothing here changes the simulated state.
#pragma once

#include "kernels/linux/state.h"

void linux_marks(int64_t bytes[MARK_COUNT]);
void linux_describe(int64_t bin_bytes, int32_t focus_task);
void linux_describe_process(const process_t *process);
void linux_counters(int64_t values[COUNTER_COUNT]);

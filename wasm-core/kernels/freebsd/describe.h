// FreeBSD's part of the View and of the report. Nothing here changes the simulated state.
#pragma once

#include "kernels/freebsd/state.h"

void freebsd_marks(int64_t bytes[MARK_COUNT]);
void freebsd_counters(int64_t values[COUNTER_COUNT]);
void freebsd_describe(int64_t bin_bytes, int32_t focus_task);

// What the kernel that follows a policy tells of itself.
#pragma once

#include "kernels/kernel.h"

void policy_marks(int64_t bytes[MARK_COUNT]);
void policy_counters(int64_t values[COUNTER_COUNT]);
void policy_describe(int32_t focus_task);

// How hard to brake, given where the dirty level stands.
#pragma once

#include "kernels/linux/state.h"

// 2.0 at the free-run mark, 1.0 at the setpoint and 0 at the limit; flat in the middle.
int64_t pos_ratio_polynom(int64_t setpoint, int64_t dirty, int64_t limit);

// The factor on a device's base rate that gives a writer's allowed speed.
int64_t wb_position_ratio(const dirty_throttle_control_t *dtc);

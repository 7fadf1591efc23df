// How hard to brake, given where the dirty level stands.
#pragma once

#include "kernels/linux/version.h"

// The factor on a device's base rate that gives a writer's allowed speed.
int64_t wb_position_ratio(const dirty_throttle_control_t *dtc);

// The machine's part in it: 2.0 at the free-run mark, 1.0 at the setpoint and 0 at the limit.
int64_t global_position_ratio(const dirty_throttle_control_t *dtc);

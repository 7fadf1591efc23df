// The steps of throttling that Wu Fengguang's patch and Linux 3.2 share.
#pragma once

#include "kernels/linux/version.h"

// One look at the levels, and the pause that follows from it.
typedef struct {
    dirty_throttle_control_t dtc;
    int64_t pause, max_pause, task_ratelimit; // `pause` is 0 until one has been worked out.
    bool over;
} round_t;

// Renews the estimates and works out the writer's allowed speed. NULL below the free-run mark.
view_reckoning_t *ioless_reckon(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied,
                                round_t *round);

// `allowance` is how many pages the writer may dirty before it comes back.
void ioless_leave(process_t *process, const round_t *round, int64_t allowance);

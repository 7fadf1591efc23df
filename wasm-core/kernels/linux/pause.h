// The longest and the shortest pause that is worth taking.
#pragma once

#include "kernels/linux/version.h"

// The device's speed over each writer's is about their number. This is its logarithm.
static inline int64_t writer_doublings(const bdi_writeback_t *wb) {
    return max(ilog2(wb->avg_write_bandwidth) - ilog2(wb->dirty_ratelimit), 0);
}

int64_t wb_max_pause(const bdi_writeback_t *wb, int64_t wb_dirty);

// Also says how many pages the task should dirty before its next pause.
int64_t wb_min_pause(const bdi_writeback_t *wb, int64_t max_pause, int64_t task_ratelimit,
                     int64_t *nr_dirtied_pause);

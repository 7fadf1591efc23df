// The longest and the shortest pause that is worth taking.
#pragma once

#include "kernels/linux/state.h"

int64_t wb_max_pause(const bdi_writeback_t *wb, int64_t wb_dirty);

// The same in 3.2.
int64_t bdi_max_pause(const bdi_writeback_t *wb, int64_t wb_dirty);

// Also says how many pages the task should dirty before its next pause.
int64_t wb_min_pause(const bdi_writeback_t *wb, int64_t max_pause, int64_t task_ratelimit,
                     int64_t *nr_dirtied_pause);

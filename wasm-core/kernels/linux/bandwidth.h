// Estimates of how fast a device writes, and of how fast each of its writers may go.
#pragma once

#include "kernels/linux/version.h"

// Where all estimates start: 100 MiB/s.
#define INIT_BW 25600

// For versions that do not hold the rate limit to the bandwidth. It only keeps arithmetic in range.
#define RATELIMIT_MAX (INT64_C(1) << 32)

bool wb_estimate_is_due(const bdi_writeback_t *wb);

// How fast its pages have been dirtied since the last estimate.
int64_t wb_dirty_rate(const bdi_writeback_t *wb);

// Moves the rate limit a step toward the balanced rate, which is taken to be no more than `most`.
void wb_update_dirty_ratelimit(const dirty_throttle_control_t *dtc, int64_t most);

// From 3.1 to 3.2, a writer or the flusher makes an update if one is due. `start_time` is when the
// call or the job began.
void wb_update_from_writer(dirty_throttle_control_t *dtc, int64_t start_time);
void wb_update_from_flusher(bdi_writeback_t *wb, int64_t start_time);

// Today a throttled writer makes the full update: hard limit, rate limit and bandwidth. In a
// group, `mdtc` is not NULL, and the one rate limit is steered twice.
void wb_update_ratelimit_and_bandwidth(const dirty_throttle_control_t *gdtc,
                                       const dirty_throttle_control_t *mdtc);

// The bandwidth alone is also renewed after a file's pages are submitted, and a little after the
// last of them completes. Idle time before the submission must not count against the device.
void wb_bandwidth_estimate_start(bdi_writeback_t *wb);
void wb_update_bandwidth_if_due(bdi_writeback_t *wb);
void wb_inode_writeback_end(const inode_t *inode, int64_t pages);

// Estimates of how fast a device writes, and of how fast each of its writers may go.
#pragma once

#include "kernels/linux/state.h"

// Where all estimates start: 100 MiB/s.
#define INIT_BW 25600

// The full update, made by a throttled writer: hard limit, rate limit and bandwidth.
void wb_update_ratelimit_and_bandwidth(const dirty_throttle_control_t *dtc);

void wb_update_bandwidth(bdi_writeback_t *wb);

// The updates of 3.1 to 3.2, if one is due. `start_time` is when the call or the job began.
void wb_update_from_writer(dirty_throttle_control_t *dtc, int64_t start_time);
void wb_update_from_flusher(bdi_writeback_t *wb, int64_t start_time);

// Before pages are submitted: idle time must not count against the device.
void wb_bandwidth_estimate_start(bdi_writeback_t *wb);

// A file's last page in flight has completed.
void wb_inode_writeback_end(bdi_writeback_t *wb);
void wb_update_bandwidth_workfn(event_t *event);

bool wb_estimate_is_due(const bdi_writeback_t *wb);

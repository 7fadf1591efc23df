// How much may be dirty: in the whole machine, and for each device.
#pragma once

#include "kernels/linux/state.h"

// Fills in thresh and bg_thresh.
void domain_dirty_limits(dirty_throttle_control_t *dtc, bool realtime);

// Fills in everything but pos_ratio.
dirty_throttle_control_t wb_dirty_limits(bdi_writeback_t *wb, bool realtime);

// A device's part of a threshold.
int64_t wb_calc_thresh(const bdi_writeback_t *wb, int64_t thresh);

// Called at boot and when the hard limit is written.
void writeback_set_ratelimit(void);

// Before 6.1: the devices that will be written to start with equal shares.
void warm_up_shares(void);

// Counts completed pages toward a device's share.
void wb_writeout_add(bdi_writeback_t *wb, int64_t pages);
void writeout_period(event_t *event);

static inline int64_t dirty_freerun_ceiling(int64_t thresh, int64_t bg_thresh) {
    return (thresh + bg_thresh) / 2;
}

static inline int64_t hard_dirty_limit(int64_t thresh) {
    return max(thresh, dom->dirty_limit);
}

static inline int64_t dirty_setpoint(const dirty_throttle_control_t *dtc) {
    if (generation() == GENERATION_POSTED)
        return dtc->thresh - dtc->thresh / 8;
    return (dirty_freerun_ceiling(dtc->thresh, dtc->bg_thresh) + hard_dirty_limit(dtc->thresh)) / 2;
}

// How many pages a task may dirty before it looks again: about the square root of the room left.
static inline int64_t dirty_poll_interval(int64_t dirty, int64_t thresh) {
    return thresh > dirty ? INT64_C(1) << (ilog2(thresh - dirty) / 2) : 1;
}

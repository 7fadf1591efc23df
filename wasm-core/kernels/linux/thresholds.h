// How much may be dirty: in the whole machine, in a group, and for each device.
#pragma once

#include "kernels/linux/version.h"

// Fills in `reclaimable` and `dirty`, and for a group `avail`. A group's are as last counted.
void domain_dirty_avail(dirty_throttle_control_t *dtc, bool include_writeback);

// Fills in thresh and bg_thresh. For a group it needs `avail`.
void domain_dirty_limits(dirty_throttle_control_t *dtc, bool realtime);

// Fills in all of it, for the root group or for the flusher's own. Its pos_ratio is 0, and nobody
// is asking.
void wb_dirty_limits(dirty_throttle_control_t *dtc, bdi_writeback_t *wb, int32_t group,
                     bool realtime);

// A flusher's part of a threshold of the machine, or of its group.
int64_t wb_calc_thresh(const bdi_writeback_t *wb, int64_t thresh);
int64_t wb_calc_memcg_thresh(const bdi_writeback_t *wb, int64_t thresh);

// Called at boot and when the hard limit is written.
void writeback_set_ratelimit(void);

// For the versions' tables. Today's kernels round a ratio down to a number of 4096ths, and reset
// the hard limit when the threshold is written.
int64_t pages_ever_dirtied(void);
int64_t pages_cached(void);
int64_t ratio_in_percent(int64_t percent, int64_t pages);
int64_t ratio_in_4096ths(int64_t percent, int64_t pages);
int64_t bonus_of_a_quarter(int64_t thresh);
int64_t bonus_with_headroom(int64_t thresh);
void ratelimit_from_memory(int64_t thresh);
void ratelimit_from_thresh(int64_t thresh);
void ratelimit_and_limit_from_thresh(int64_t thresh);

static inline int64_t dirty_freerun_ceiling(int64_t thresh, int64_t bg_thresh) {
    return (thresh + bg_thresh) / 2;
}

static inline int64_t hard_dirty_limit(const dirty_throttle_control_t *dtc) {
    return max(dtc->thresh, dom->domains[dtc->group].dirty_limit);
}

// Halfway between the free-run mark and the hard limit.
static inline int64_t dirty_setpoint(const dirty_throttle_control_t *dtc) {
    return (dirty_freerun_ceiling(dtc->thresh, dtc->bg_thresh) + hard_dirty_limit(dtc)) / 2;
}

// How many pages a task may dirty before it looks again: about the square root of the room left.
static inline int64_t dirty_poll_interval(int64_t dirty, int64_t thresh) {
    return thresh > dirty ? INT64_C(1) << (ilog2(thresh - dirty) / 2) : 1;
}

// The steps of throttling that the versions share.
#pragma once

#include "kernels/linux/version.h"

// Reads the levels and thresholds for a writer.
void throttle_look(dirty_throttle_control_t *dtc, const process_t *process, bdi_writeback_t *wb);

bool below_freerun(const dirty_throttle_control_t *dtc);

// Which threshold it is that the level has passed.
cause_t why_throttled(const dirty_throttle_control_t *dtc);

// Starts the record of one decision, with what all versions know.
view_reckoning_t *reckoning_begin(process_t *process, const dirty_throttle_control_t *dtc,
                                  int64_t pages_dirtied);

// Sleeps for some ticks. From 3.2 on a fatal signal ends that at once.
step_t io_schedule_timeout(process_t *process, int64_t pause, cause_t cause);

void wake_flusher_if_over_background(bdi_writeback_t *wb, const dirty_throttle_control_t *dtc);

// How far the kernel's counters of one device can be off.
static inline int64_t wb_stat_error(void) {
    return settings->machine.cpus * 8 * (1 + ilog2(settings->machine.cpus));
}

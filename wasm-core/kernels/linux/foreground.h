// The steps of throttling in Linux 3.0 and 3.1, where a writer over its limit writes pages itself.
#pragma once

#include "kernels/linux/version.h"

// One visit to balance_dirty_pages().
typedef struct {
    dirty_throttle_control_t dtc;
    int64_t task_thresh; // What this task may leave dirty on the device.
    int64_t pages_dirtied, quota, written, nap_ticks;
    bool over;
    bool clear_exceeded; // As it leaves, it will say that the device is within its limit again.
} stall_t;

stall_t stall_begin(int64_t pages_dirtied);

// False below the free-run mark. Otherwise it works out `task_thresh` and `over`.
bool stall_look(process_t *process, bdi_writeback_t *wb, stall_t *stall);

// If most of the device's pages are in flight already, there is nothing to do but nap.
static inline bool stall_has_pages_to_write(const stall_t *stall) {
    return stall->dtc.wb_reclaimable > stall->task_thresh;
}

step_t stall_write(process_t *process, stall_t *stall);
step_t stall_nap(process_t *process, stall_t *stall);
void stall_end(const stall_t *stall);

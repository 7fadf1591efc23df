// Submitting buffers, counting what is queued, and waiting for buffers to be written.
#pragma once

#include "kernels/linux-2.4/state.h"

void blk_init_queues(void);

// Submits the buffers that were taken from the dirty list, and empties `taken`.
step_t write_locked_buffers(thread_t *thread, list_t *taken, int64_t count, cause_t cause);

// Throws them away instead.
void bforget(list_t *taken);

void end_buffer_io(const io_t *io);

// Starts all disks and sleeps until more of these buffers have been written. Some must be locked.
step_t wait_on_buffer(thread_t *thread, buffers_t *buffers, int32_t device, rule_t work);

// Sectors since boot. NODEV means all devices, and an `op` of NONE both directions.
int64_t submitted_sectors(int32_t device, int32_t op);
int64_t completed_sectors(int32_t device, int32_t op);

static inline int64_t queued_sectors(int32_t device, int32_t op) {
    return submitted_sectors(device, op) - completed_sectors(device, op);
}

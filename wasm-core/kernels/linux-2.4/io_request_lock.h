// io_request_lock, the one spinlock of all request queues. See the .c file.
#pragma once

#include "kernels/linux-2.4/state.h"

void io_request_lock_init(void);

// Spends the CPU time that submitting this many buffers takes, waits for the lock included.
step_t submit_under_lock(thread_t *thread, int64_t buffers);

// The driver takes the lock too, for each command that a device has finished since the last call.
void io_request_lock_driver(const device_t *device);

// Adds its totals to the View, and the threads that are taking turns with it.
void io_request_lock_describe(void);

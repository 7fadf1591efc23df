// The gate that a writer passes after copying, and that now and then sends it to be throttled.
#pragma once

#include "kernels/linux/state.h"

// How many pages the process can dirty in one go before the gate could fire. At least 1.
int64_t pages_before_gate(const process_t *process, const bdi_writeback_t *wb);

// Counts pages that the process has just turned dirty.
void account_pages_dirtied(process_t *process, bdi_writeback_t *wb, int64_t pages);

step_t balance_dirty_pages_ratelimited(process_t *process, bdi_writeback_t *wb);

// In 6.1 an exiting task leaves its unpaid pages to the next writer on its CPU.
void dirty_throttle_leak(process_t *process);

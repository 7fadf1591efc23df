// The gate that a writer passes after copying, and that now and then sends it to be throttled.
#pragma once

#include "kernels/linux/version.h"

// While a device is over its limit, its writers look again after this many pages.
#define EXCEEDED_PAGES 8

extern const gate_t gate_per_cpu, gate_per_task_and_cpu;

// How many pages the process can dirty in one go before the gate could fire.
static inline int64_t pages_before_gate(const process_t *process, const bdi_writeback_t *wb) {
    return max(dom->version->gate->pages_left(process, wb), 1);
}

// Counts pages that the process has just turned dirty.
void account_pages_dirtied(process_t *process, bdi_writeback_t *wb, int64_t pages);

step_t balance_dirty_pages_ratelimited(process_t *process, bdi_writeback_t *wb);

// Called as a task exits.
void dirty_throttle_leak(process_t *process);

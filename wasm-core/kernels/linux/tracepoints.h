// The kernel's own writeback tracepoints. They cost nothing unless somebody is watching.
#pragma once

#include "kernels/linux/version.h"

void trace_global_dirty_state(const dirty_throttle_control_t *dtc);

// The one that Righi added to the posted patch.
void trace_writeback_dirty_throttle(const dirty_throttle_control_t *dtc, int64_t pause);

void trace_balance_dirty_pages(const process_t *process, const dirty_throttle_control_t *dtc,
                               const view_reckoning_t *sum, int64_t pause);

void trace_bdi_dirty_ratelimit(const dirty_throttle_control_t *dtc, int64_t dirty_rate,
                               int64_t task_ratelimit);

// Throttling: where a writer pays for the pages it has dirtied. Each generation has its own file.
#pragma once

#include "kernels/linux/state.h"

step_t balance_dirty_pages_3_0(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied);
step_t balance_dirty_pages_posted(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied);
step_t balance_dirty_pages_3_2(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied);
step_t balance_dirty_pages_6_1(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied);

// The design that the post rejects, and what it does when pages complete.
step_t wait_for_completions(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied);
void distribute_completions(bdi_writeback_t *wb, int64_t pages);

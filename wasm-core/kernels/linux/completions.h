// Throttling by waiting for completions, and what that does when pages complete.
#pragma once

#include "kernels/linux/version.h"

step_t wait_for_completions(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied);
void distribute_completions(const inode_t *inode, int64_t pages);

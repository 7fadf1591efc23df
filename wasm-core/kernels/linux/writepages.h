// Submits one file's dirty pages.
#pragma once

#include "kernels/linux/version.h"

// Blocks while the device's queue is full. Counts what it submits in wbc->written.
step_t do_writepages(thread_t *thread, inode_t *inode, writeback_control_t *wbc);

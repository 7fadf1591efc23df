// What it costs that several CPUs use the same memory. Only the versions up to 3.2 charge for it.
#pragma once

#include "kernels/linux/state.h"

// Spends the CPU time of fetching the counters that balance_dirty_pages() is about to look at.
step_t global_page_state(thread_t *thread);

// Spends the CPU time of moving this many files between a flusher's lists, under their lock.
step_t move_inodes(thread_t *thread, function_t function, int64_t inodes);

// Adds to the View which CPUs have those lines, if fetching them costs anything.
void cache_lines_describe(void);

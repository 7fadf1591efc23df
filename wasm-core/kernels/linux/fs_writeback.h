// The flusher: one thread for each device, which decides when to write and which file.
#pragma once

#include "kernels/linux/state.h"

void wb_start_flusher(bdi_writeback_t *wb);

void wb_wakeup(bdi_writeback_t *wb);
void wb_queue_work(bdi_writeback_t *wb, wb_writeback_work_t *work);

// Tells every flusher that has dirty files to write all of them.
void wakeup_flusher_threads(void);

// Puts a file that has just got a dirty page on its flusher's list, if it is not there.
step_t mark_inode_dirty(thread_t *thread, inode_t *inode);

static inline int64_t wb_nr_inodes(const bdi_writeback_t *wb) {
    return (int64_t)wb->b_dirty.length + wb->b_io.length + wb->b_more_io.length;
}

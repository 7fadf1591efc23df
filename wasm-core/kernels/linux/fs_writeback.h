// The flusher: a thread that decides when to write its files, and which of them.
#pragma once

#include "kernels/linux/version.h"

// The flusher of a group's files on a device. It is made if there is none, at boot or later.
bdi_writeback_t *wb_get_create(const queue_t *queue, int32_t group);

// That of the root group, which every device has.
bdi_writeback_t *first_wb_of(const queue_t *queue);

// Hands a file that is on no list to a flusher of its device.
void inode_attach_wb(inode_t *inode, bdi_writeback_t *wb);

void wb_wakeup(bdi_writeback_t *wb);
void wb_queue_work(bdi_writeback_t *wb, wb_writeback_work_t *work);

// Tells every flusher that has dirty files to write all of them.
void wakeup_flusher_threads(void);

// Puts a file that has just got a dirty page on its flusher's list, if it is not there.
step_t mark_inode_dirty(thread_t *thread, inode_t *inode);

// For a file system: see fs/fs.h. Neither takes a turn at the list's lock.
void mark_inode_dirty_since(file_t *file, int64_t age_ns);
void mark_inode_clean(file_t *file);

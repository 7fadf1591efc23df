// How a flusher does one job, and a writer one pass.
#pragma once

#include "kernels/linux/version.h"

#define MIN_WRITEBACK_PAGES 1024

step_t wb_writeback(bdi_writeback_t *wb, wb_writeback_work_t *work);

// One pass by a throttled writer. It adds the pages that it submits to `*written`.
step_t writeback_inodes_wb(thread_t *thread, bdi_writeback_t *wb, int64_t nr_pages,
                           int64_t *written);

// Whether background writing is called for, and if so why.
bool wb_over_bg_thresh(bdi_writeback_t *wb, cause_t *why);

// Moves an inode to the tail of one of its wb's lists, or off them all if that is NULL.
void inode_io_list_move(inode_t *inode, list_t *list);

// The latest stamp of the files that a job wants.
int64_t dirtied_before(const wb_writeback_work_t *work);

// Moves to b_io the files that wait for another turn, and those with such a stamp or an older one.
void queue_io(bdi_writeback_t *wb, int64_t dirtied_before);

// Since 3.1, b_io is refilled only when it is empty, and a turn is about half a second's writing.
void wb_begin_pass(bdi_writeback_t *wb, wb_writeback_work_t *work);
int64_t writeback_chunk_size(const bdi_writeback_t *wb, int64_t budget);

// For the versions' tables: the latest stamp with which a file that has used up its turn gets
// another at once.
int64_t any_file_goes_on(const wb_writeback_work_t *work);
int64_t only_old_files_go_on(const wb_writeback_work_t *work);

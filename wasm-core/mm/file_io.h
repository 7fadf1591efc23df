// Moves a file's blocks between the cache and its device's queue.
#pragma once

#include "mm/file.h"

// Submits one write: blocks from `first` on that are all in the same state, at most `most`. The
// first has `tag`, and is neither in flight nor pinned. If that ceases to be so while the thread
// waits for the queue, `*submitted` ends as 0.
step_t file_write_run(thread_t *thread, file_t *file, uint32_t tag, int64_t first, int64_t most,
                      const cause_t *cause, int64_t *submitted);

// Submits all of some dirty blocks that the caller has to itself, in as many writes as it takes.
step_t file_write_range(thread_t *thread, file_t *file, int64_t first, int64_t count,
                        cause_t cause);

// The same for O_DIRECT, in either direction. Each I/O joins the batch.
step_t file_submit_direct(thread_t *thread, file_t *file, op_t op, int64_t first, int64_t count,
                          struct io_batch *batch);

// Writes blocks that the caller has made sure of, for a batch. With `direct` they are not in the
// cache. Otherwise they are one bio, and the caller starts their writeback first, and ends it once
// the batch is done.
typedef struct {
    struct io_batch *batch;
    const cause_t *cause;
    bool direct, fua, follows_flush;
} batch_write_t;

step_t file_write_batch(thread_t *thread, file_t *file, int64_t first, int64_t count,
                        const batch_write_t *how);
void file_start_writeback(file_t *file, int64_t first, int64_t count);
void file_end_writeback(file_t *file, int64_t first, int64_t count);

// Sleeps until each block in the range has been seen without the flag, EXTENT_WRITEBACK or
// EXTENT_LOCKED. It never looks back, so others who keep submitting cannot hold it for ever.
step_t file_wait_for_io(thread_t *thread, file_t *file, int64_t first, int64_t end, uint32_t flag,
                        rule_t work);

// The same for the writes in flight, up to the size that the file has now.
step_t filemap_fdatawait(thread_t *thread, file_t *file, rule_t work);

// Submits reads for the blocks in the range that are not cached, and does not wait for them.
step_t file_read_missing(thread_t *thread, file_t *file, int64_t first, int64_t end, rule_t work);

// Forgets all of a file, and waits for what is in flight. The caller holds its lock.
step_t file_truncate(thread_t *thread, file_t *file);

// The same from one block on. The file has none from `end` on.
step_t file_truncate_range(thread_t *thread, file_t *file, int64_t first, int64_t end);

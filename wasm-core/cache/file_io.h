// Moves a file's blocks between the cache and its device's queue.
#pragma once

#include "cache/file.h"

// Submits blocks from `first` on, as many as one I/O can take: at most `count`, all in the same
// state. Returns how many, which is 0 if the queue has no room.
// Blocks to write must be dirty and not in flight; blocks to read must not be cached.
int64_t file_submit(thread_t *thread, file_t *file, op_t op, int64_t first, int64_t count,
                    cause_t cause);

// The I/O that file_submit() would make, without its callbacks. Its `count` is 0 if there is no
// room.
io_t file_io(thread_t *thread, file_t *file, op_t op, int64_t first, int64_t count, cause_t cause);

// Sleeps until each block in the range has been seen without the flag, EXTENT_WRITEBACK or
// EXTENT_LOCKED. It never looks back, so others who keep submitting cannot hold it for ever.
step_t file_wait_for_io(thread_t *thread, file_t *file, int64_t first, int64_t end, uint32_t flag,
                        rule_t work);

// Submits reads for the blocks in the range that are not cached, and does not wait for them.
step_t file_read_missing(thread_t *thread, file_t *file, int64_t first, int64_t end, rule_t work);

// Forgets all of a file, and waits for what is in flight. The caller holds its lock.
step_t file_truncate(thread_t *thread, file_t *file);

// The calls by which a task waits until data is on the medium.
#pragma once

#include "kernels/linux/state.h"

// Submits all that is dirty in a file; and waits for all that is in flight.
step_t filemap_fdatawrite(thread_t *thread, file_t *file, rule_t work);
step_t filemap_fdatawait(thread_t *thread, file_t *file, rule_t work);

// Also fdatasync().
step_t vfs_fsync(process_t *process, file_t *file);
step_t ksys_sync(process_t *process);

// Submits the dirty pages that are not in flight, and waits only for room in the queue.
step_t generic_fadvise_dontneed(process_t *process, file_t *file);

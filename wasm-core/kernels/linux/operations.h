// The functions that make up the table in linux.c.
#pragma once

#include "kernels/linux/version.h"

// filemap.c: write() through the page cache.
step_t generic_perform_write(process_t *process, file_t *file, int64_t offset, int64_t bytes);

// direct_io.c: read() and write() of a file opened with O_DIRECT.
step_t blockdev_direct_io(process_t *process, file_t *file, int64_t offset, int64_t bytes);

// Its first half, which is all that io_submit() does.
step_t submit_direct_io(process_t *process, dio_t *dio, file_t *file, int64_t offset,
                        int64_t bytes);

// sync.c: the calls by which a task waits until data is on the medium.
// These two are described in fs/fs.h.
step_t filemap_fdatawrite_range(thread_t *thread, file_t *file, int64_t first, int64_t end,
                                rule_t work);
step_t filemap_flush(thread_t *thread, file_t *file, rule_t work);

// Also fdatasync().
step_t vfs_fsync(process_t *process, file_t *file);
step_t ksys_sync(process_t *process);

// Submits the dirty pages that are not in flight, and waits only for room in the queue.
step_t generic_fadvise_dontneed(process_t *process, file_t *file);

// describe.c: these only look.
void linux_marks(int64_t bytes[MARK_COUNT]);
void linux_group_marks(int32_t group, int64_t bytes[MARK_COUNT]);
void linux_describe(int32_t focus_task);
void linux_describe_process(const process_t *process);
void linux_counters(int64_t values[COUNTER_COUNT]);

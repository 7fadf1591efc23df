// The functions that make up the table in freebsd.c.
#pragma once

#include "kernels/freebsd/state.h"

// vnops.c: read() and write() through the buffer cache.
step_t vn_write(process_t *process, file_t *file, int64_t offset, int64_t bytes);
step_t vn_read(process_t *process, file_t *file, int64_t offset, int64_t bytes);

// Throws away the buffers of a file that is being deleted.
step_t vinvalbuf(process_t *process, file_t *file);

// syncer.c: writing for age, and writing on request.
void syncer_start(void);

step_t vop_fsync(process_t *process, file_t *file);
step_t vfs_sync(process_t *process);

// describe.c: these only look.
void freebsd_marks(int64_t bytes[MARK_COUNT]);
void freebsd_counters(int64_t values[COUNTER_COUNT]);
void freebsd_describe(int32_t focus_task);

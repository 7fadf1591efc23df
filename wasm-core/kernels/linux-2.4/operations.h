// The functions that make up the table in linux_2_4.c.
#pragma once

#include "kernels/linux-2.4/state.h"

// block_write.c: write() through the buffer cache.
step_t block_write(process_t *process, file_t *file, int64_t offset, int64_t bytes);

// sync.c: the calls that wait for buffers: fsync(), sync() and unlink().
step_t sys_fsync(process_t *process, file_t *file);
step_t sys_sync(process_t *process);
step_t sys_unlink(process_t *process, file_t *file);

// describe.c: these only look.
void lru_marks(int64_t bytes[MARK_COUNT]);
void lru_counters(int64_t values[COUNTER_COUNT]);
int64_t lru_bandwidth(int32_t device);
void lru_describe(int32_t focus_task);

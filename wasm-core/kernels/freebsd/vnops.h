// read() and write() through the buffer cache.
#pragma once

#include "kernels/freebsd/state.h"

step_t vn_write(process_t *process, file_t *file, int64_t offset, int64_t bytes);
step_t vn_read(process_t *process, file_t *file, int64_t offset, int64_t bytes);

// Throws away the buffers of a file that is being deleted.
step_t vinvalbuf(process_t *process, file_t *file);

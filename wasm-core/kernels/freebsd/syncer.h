// Writing for age, and writing on request.
#pragma once

#include "kernels/freebsd/state.h"

void syncer_start(void);

step_t vop_fsync(process_t *process, file_t *file);
step_t vfs_sync(process_t *process);

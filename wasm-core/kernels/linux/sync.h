// The calls by which a task waits until data is on the medium.
#pragma once

#include "kernels/linux/state.h"

step_t vfs_fsync(process_t *process, file_t *file);
step_t ksys_sync(process_t *process);

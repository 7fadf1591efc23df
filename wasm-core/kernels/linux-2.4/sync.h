// The calls that wait for buffers: fsync(), sync() and unlink().
#pragma once

#include "kernels/linux-2.4/state.h"

step_t sys_fsync(process_t *process, file_t *file);
step_t sys_sync(process_t *process);
step_t sys_unlink(process_t *process, file_t *file);

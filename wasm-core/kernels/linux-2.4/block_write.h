// write() through the buffer cache.
#pragma once

#include "kernels/linux-2.4/state.h"

step_t block_write(process_t *process, file_t *file, int64_t offset, int64_t bytes);

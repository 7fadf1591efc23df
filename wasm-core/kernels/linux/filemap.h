// write() through the page cache.
#pragma once

#include "kernels/linux/state.h"

step_t generic_perform_write(process_t *process, file_t *file, int64_t offset, int64_t bytes);

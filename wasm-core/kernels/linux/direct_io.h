// read() and write() of a file opened with O_DIRECT.
#pragma once

#include "kernels/linux/state.h"

step_t blockdev_direct_io(process_t *process, file_t *file, int64_t offset, int64_t bytes);

// Its first half, which is all that io_submit() does.
step_t submit_direct_io(process_t *process, dio_t *dio, file_t *file, int64_t offset,
                        int64_t bytes);

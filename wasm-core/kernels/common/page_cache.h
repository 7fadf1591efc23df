// The calls that are alike in every kernel with a page cache.
#pragma once

#include "kernels/kernel.h"

step_t filemap_read(process_t *process, file_t *file, int64_t offset, int64_t bytes);

// Deletes a file whose dirty data is on no list that would have to be told.
step_t truncate_inode_pages(process_t *process, file_t *file);

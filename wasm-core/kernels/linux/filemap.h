// The ways in which write() gets its pages, for the versions' tables.
#pragma once

#include "kernels/linux/version.h"

// It only keeps unsaved data within memory, and never reads a page to change part of it.
step_t grab_pages_within_memory(process_t *process, file_t *file, int64_t from, int64_t end,
                                allocation_t *pages);

// It charges new pages to the writer's group, and reads those that it will change only in part.
step_t grab_pages_with_reclaim(process_t *process, file_t *file, int64_t from, int64_t end,
                               allocation_t *pages);

// Gets memory for a task, within its group's limit and the machine's. Only clean pages can make
// way, so a task that finds none waits until some have been written.
#pragma once

#include "mm/memcontrol.h"

// Some pages that a task has been given and has yet to fill.
typedef struct {
    int64_t end;            // The block of the file up to which it may go on.
    int64_t reserved_bytes; // Less than that, if the blocks are cached already.
    int64_t locked_bytes;   // Those that were cached, if it is going to dirty them.
} allocation_t;

// Makes room for at least the first of these blocks. It costs nothing if they are cached, or if
// the kernel has no memory_manager_t.
step_t alloc_file_pages(thread_t *thread, file_t *file, int64_t first, int64_t end,
                        allocation_t *allocation);

// For a writer that found its blocks cached. Nobody may count on dropping them while it copies.
step_t lock_cached_pages(thread_t *thread, const file_t *file, int64_t first,
                         allocation_t *allocation);

// Call it once the blocks are in the cache.
void commit_file_pages(const file_t *file, allocation_t *allocation);

// How many more bytes could be cached without a wait.
int64_t page_alloc_room(int32_t group);

// Takes memory that no reclaim can have back, and zeroes it. It adds what it gets to `*heap_bytes`.
step_t alloc_heap(thread_t *thread, int64_t bytes, int64_t *heap_bytes);
void free_heap(const thread_t *thread, int64_t bytes);

// Some of a group's pages may have turned clean, or its limit has changed.
void wake_throttled_reclaimers(int32_t group);

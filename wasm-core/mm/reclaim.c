// A stand-in for page reclaim, so that rereading a file larger than memory has to go to the device.
// A clock hand visits the files that hold more than their share of clean blocks, and within a file
// another moves through it in order. Leaves out LRU lists, kswapd and any cost in time.
#include "mm/reclaim.h"

#include "mm/file.h"

#define BATCHES_PER_MEMORY 256

static void drop_from(file_t *file, int64_t bytes) {
    while (bytes > 0 && file->tally.clean > 0) {
        const extent_t *clean = extent_find(&file->extents, file->reclaim_cursor, EXTENT_CLEAN);
        if (!clean) {
            file->reclaim_cursor = 0;
            continue;
        }
        int64_t first = max(clean->first, file->reclaim_cursor);
        int64_t count = min(extent_end(clean) - first, blocks_for(file, bytes));
        file_clear_flags(file, first, count, EXTENT_CACHED);
        file->reclaim_cursor = first + count;
        bytes -= count * file->block_bytes;
    }
}

void reclaim_clean_blocks(void) {
    int64_t memory = settings->machine.dirtyable_bytes;
    while (cache->tally.cached > memory && cache->tally.clean > 0) {
        link_t *next = cache->reclaim_hand ? cache->reclaim_hand->link.next : NULL;
        file_t *file = list_entry(next ? next : cache->files.head, file_t, link);
        cache->reclaim_hand = file;
        if (file->tally.clean >= cache->tally.clean / cache->files.length)
            drop_from(file, cache->tally.cached - memory + memory / BATCHES_PER_MEMORY);
    }
}

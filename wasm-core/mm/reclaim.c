// A stand-in for page reclaim, so that rereading a file larger than memory has to go to the device.
// A clock hand visits the files that hold more than their share of clean blocks, and within a file
// another moves through it in order. Leaves out LRU lists and kswapd. page_alloc.c has the
// cost, and the wait when nothing is clean.
#include "mm/reclaim.h"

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

static void shrink_to(mem_cgroup_t *memcg, int64_t memory) {
    const tally_t *tally = memcg_tally(memcg);
    const file_table_t *files = memcg->id == ROOT_GROUP ? &cache->files : &memcg->files;
    int64_t before = tally->cached;
    while (tally->cached > memory && tally->clean > 0) {
        if (memcg->reclaim_hand == files->length)
            memcg->reclaim_hand = 0;
        file_t *file = files->at[memcg->reclaim_hand++];
        if (file->tally.clean >= tally->clean / files->length)
            drop_from(file, tally->cached - memory + memory / BATCHES_PER_MEMORY);
    }
    memcg->reclaimed_bytes += before - tally->cached;
}

void reclaim_clean_blocks(void) {
    mem_cgroup_t *machine = memcg_of(ROOT_GROUP);
    int64_t memory = settings->machine.dirtyable_bytes - machine->heap_bytes;
    if (cache->tally.cached > memory)
        shrink_to(machine, memory);
}

int64_t try_to_free_mem_cgroup_pages(mem_cgroup_t *memcg) {
    int64_t before = memcg->tally.cached;
    shrink_to(memcg, max(mem_cgroup_cache_limit(memcg) - memcg->reserved_bytes, 0));
    return before - memcg->tally.cached;
}

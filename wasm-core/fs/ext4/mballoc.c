// ext4_mb_new_blocks() of fs/ext4/mballoc.c, and ialloc.c.
//
// Named files take the next blocks of a shared run of 512, and never go back in it. A mount's first
// allocation picks a run that is wholly free, and so does the next when that is used up. The kernel
// does this only for files of up to 16 blocks. A task's other files each keep the zone that
// fs/layout.c gave them, so for those only the changes to metadata are modelled: each grows in a
// block group of its own, and in pieces if others grow beside it.
#include "fs/ext4/mballoc.h"

#include "fs/ext4/claims.h"
#include "fs/ext4/facts.h"
#include "fs/ext4/transaction.h"

#define BLOCKS_PER_GROUP 32768
#define RECENTCY_S 60
#define PREALLOCATION_MIN 16
#define PREALLOCATION_MAX 2048
#define EXTENTS_IN_INODE 4

static void pick_free_run(allocator_t *allocator) {
    int64_t run = allocator->lowest_free;
    while (run * RUN_BLOCKS < allocator->blocks && allocator->in_use[run] > 0)
        run++;
    allocator->lowest_free = run;
    if (run * RUN_BLOCKS < allocator->blocks) {
        allocator->next = run * RUN_BLOCKS;
        allocator->end = min(allocator->next + RUN_BLOCKS, allocator->blocks);
    }
}

static int64_t take_from_run(file_t *file, int64_t first, int64_t count, bool unwritten) {
    allocator_t *allocator = &ext4_of(file)->allocator;
    if (!allocator->has_picked || allocator->next == allocator->end)
        pick_free_run(allocator);
    allocator->has_picked = true;
    count = min(count, allocator->end - allocator->next);
    if (count == 0)
        return 0;
    fact_begin(file, &EXT4_I(file)->facts,
               (report_fact_t){.kind = FACT_KIND_EXTENT,
                               .first = first,
                               .blocks = count,
                               .place = allocator->first + allocator->next,
                               .unwritten = unwritten});
    allocator->in_use[allocator->next / RUN_BLOCKS] += (int32_t)count;
    allocator->next += count;
    return count;
}

static void dirty_block_bitmap(const file_t *file, int64_t block) {
    int64_t group = EXT4_I(file)->ino + block / BLOCKS_PER_GROUP;
    int64_t other = EXT4_MORE_BITMAPS + group % (EXT4_INODE_BITMAP - EXT4_MORE_BITMAPS);
    ext4_dirty_metadata(ext4_of(file), file->named ? EXT4_BLOCK_BITMAP : other);
    ext4_dirty_metadata(ext4_of(file), EXT4_GROUP);
}

// ext4_mb_normalize_request() sets blocks aside for a growing file, each time as many as it has.
// They continue its last extent unless another file has had its turn, or the block group ends.
static void preallocate(file_t *file, int64_t end) {
    ext4_t *fs = ext4_of(file);
    ext4_inode_t *inode = EXT4_I(file);
    while (inode->preallocated < end && inode->nr_extents < EXTENTS_IN_INODE) {
        inode->nr_extents +=
            fs->last_to_preallocate != file || inode->preallocated % BLOCKS_PER_GROUP == 0;
        inode->preallocated += clamp(inode->preallocated, PREALLOCATION_MIN, PREALLOCATION_MAX);
        fs->last_to_preallocate = file;
    }
    if (inode->preallocated < end) {
        inode->preallocated = end + PREALLOCATION_MAX;
        fs->last_to_preallocate = file;
    }
}

void ext4_ext_dirty(const file_t *file) {
    const ext4_inode_t *inode = EXT4_I(file);
    if (inode->nr_extents >= EXTENTS_IN_INODE)
        ext4_dirty_metadata(ext4_of(file), EXT4_EXTENT_TREES +
                                               inode->ino % (EXT4_INODE_TABLE - EXT4_EXTENT_TREES));
}

int64_t ext4_map_blocks(file_t *file, int64_t first, int64_t count, bool unwritten) {
    if (file->named)
        count = take_from_run(file, first, count, unwritten);
    else
        preallocate(file, first + count);
    if (count == 0) {
        cache->full_device = file->queue->device.id;
        clock_stop(STATUS_DEVICE_FULL);
        return 0;
    }
    file_set_flags(file, first, count, EXTENT_MAPPED | (unwritten ? EXTENT_UNWRITTEN : 0));
    dirty_block_bitmap(file, first);
    ext4_ext_dirty(file);
    ext4_mark_inode_dirty(file, !unwritten);
    if (!unwritten && ext4_of(file)->mounted)
        claim_blocks(file, first, count);
    return count;
}

void ext4_mb_release(ext4_t *fs, const fact_t *extent) {
    allocator_t *allocator = &fs->allocator;
    int64_t run = (extent->says.place - allocator->first) / RUN_BLOCKS;
    allocator->in_use[run] -= (int32_t)(extent->says.blocks - extent->kept);
    allocator->lowest_free = min(allocator->lowest_free, run);
}

// Until the commit, recovery would give the blocks back to the file, so nobody else may write to
// them. data=writeback does not care.
static void free_extent(file_t *file, fact_t *extent, int64_t first) {
    ext4_t *fs = ext4_of(file);
    list_t *extents = &EXT4_I(file)->facts;
    fact_end(extents, extent);
    extent->kept = max(first - extent->says.first, 0);
    if (extent->kept > 0)
        fact_begin(file, extents, extent->says)->says.blocks = extent->kept;
    dirty_block_bitmap(file, 0);
    if (fs->journal && settings->fs.data != DATA_WRITEBACK)
        list_add_tail(&fs->journal->running->freed, &extent->owned);
    else
        ext4_mb_release(fs, extent);
}

void ext4_free_blocks(file_t *file, int64_t first) {
    if (!file->named || file->kind == BUFFER_DIRECTORY)
        dirty_block_bitmap(file, 0);
    for (link_t *link = EXT4_I(file)->facts.head, *next = NULL; link; link = next) {
        fact_t *extent = container_of(link, fact_t, owned);
        next = link->next;
        if (extent->says.first + extent->says.blocks > first)
            free_extent(file, extent, first);
    }
    if (first == 0)
        EXT4_I(file)->preallocated = EXT4_I(file)->nr_extents = 0;
    claims_withdraw(file, first);
}

// Without a journal an old name may still lead to a freed inode on the medium, so it is left alone
// for a while. The kernel's test lets it through within the same second.
static bool is_usable(const ext4_t *fs, int64_t ino) {
    int64_t deleted_s = fs->deleted_s[ino];
    int64_t age_s = now_ns() / NS_PER_S - deleted_s;
    return deleted_s != NEVER &&
           (fs->journal || deleted_s == NONE || age_s == 0 || age_s >= RECENTCY_S);
}

static void dirty_inode_bitmap(ext4_t *fs) {
    ext4_dirty_metadata(fs, EXT4_INODE_BITMAP);
    ext4_dirty_metadata(fs, EXT4_GROUP);
}

void ext4_new_inode(file_t *file) {
    ext4_t *fs = ext4_of(file);
    ext4_inode_t *inode = EXT4_I(file);
    if (inode->ino == 0) {
        while (fs->deleted_s[fs->lowest_free_ino] == NEVER)
            fs->lowest_free_ino++;
        for (inode->ino = fs->lowest_free_ino; !is_usable(fs, inode->ino);)
            inode->ino++;
        fs->deleted_s[inode->ino] = NEVER;
    }
    inode->was_made = true;
    inode->links = 1;
    dirty_inode_bitmap(fs);
    ext4_mark_inode_dirty(file, true);
}

void ext4_free_inode(file_t *file) {
    ext4_t *fs = ext4_of(file);
    ext4_inode_t *inode = EXT4_I(file);
    dirty_inode_bitmap(fs);
    if (!file->named) // Its successor has the same one.
        return;
    fact_end(NULL, inode->fact);
    fs->deleted_s[inode->ino] = now_ns() / NS_PER_S;
    fs->lowest_free_ino = min(fs->lowest_free_ino, inode->ino);
    inode->ino = 0;
}

// ext4_da_write_begin(), ext4_write_begin() and ext4_setattr() of fs/ext4/inode.c.
//
// With delayed allocation a write() changes only pages and the file's time. Its data has no place
// until it is written back, and the size that is stored stays as it was: this is why a new file can
// be empty after a power cut. Without it, write() allocates, and the commit has to see to the data.
#include "fs/ext4/facts.h"
#include "fs/ext4/mballoc.h"
#include "fs/ext4/operations.h"
#include "fs/ext4/transaction.h"
#include "mm/file_io.h"

int64_t blocks_with(const file_t *file, int64_t first, int64_t most, uint32_t mask,
                    uint32_t wanted) {
    const extent_t *at = extent_at(&file->extents, first);
    while (at && at->first < first + most && (at->state.flags & mask) == wanted)
        at = extent_after(&file->extents, at);
    return at ? clamp(at->first - first, 0, most) : most;
}

// Gives a place to each of the blocks that has none. False if the device is full.
static bool map_holes(file_t *file, int64_t block, int64_t end, bool unwritten) {
    while ((block += blocks_with(file, block, end - block, EXTENT_MAPPED, EXTENT_MAPPED)) < end) {
        int64_t holes = blocks_with(file, block, end - block, EXTENT_MAPPED, 0);
        int64_t count = ext4_map_blocks(file, block, holes, unwritten);
        if (count == 0)
            return false;
        if (!unwritten && settings->fs.data == DATA_ORDERED)
            jbd2_file_inode(file, block, block + count);
        block += count;
    }
    return true;
}

// data=journal: the pages join the transaction, as metadata does.
static void journal_data(file_t *file, int64_t first, int64_t end) {
    transaction_t *running = ext4_of(file)->journal->running;
    uint32_t pin = pin_of(running->tid);
    running->blocks += end - first - blocks_with(file, first, end - first, pin, pin);
    file_set_flags(file, first, end - first, pin);
    jbd2_file_inode(file, first, end);
}

static int64_t tick(void) {
    return 1 + now_ns() * settings->machine.hz / NS_PER_S;
}

// A write that makes a file longer within a block that it already has does not wait for writeback.
static bool grows_in_place(const file_t *file, int64_t end_bytes) {
    return end_bytes > EXT4_I(file)->disk_bytes &&
           (flags_at(file, blocks_for(file, end_bytes) - 1) & EXTENT_MAPPED);
}

step_t ext4_write_begin(thread_t *thread, file_t *file, int64_t offset, int64_t bytes,
                        bool direct) {
    ext4_t *fs = ext4_of(file);
    ext4_inode_t *inode = EXT4_I(file);
    int64_t first = blocks_in(file, offset);
    int64_t end = blocks_for(file, offset + bytes);
    bool allocates = direct || !delays_allocation();
    // The file's time is set as a call begins, if the clock has ticked since it was last set.
    bool sets_time = (direct || file->unacked_count == 0) && inode->mtime_tick != tick();
    BEGIN_BARE(thread);
    if (!allocates && !sets_time && inode->links > 0 && !grows_in_place(file, offset + bytes))
        return DONE;
    AWAIT(ext4_journal_start(thread, fs, inode->ino, RULE_NONE));
    if (inode->links == 0) { // A task's further files are made by their first writes.
        ext4_new_inode(file);
        ext4_dirty_metadata(fs, EXT4_ROOT_DIRECTORY);
    }
    if (allocates && !map_holes(file, first, end, direct))
        SUSPEND(); // For good: the run has been stopped.
    bool grows = !direct && grows_in_place(file, offset + bytes);
    bool journalled = !direct && journals_data();
    if (grows)
        inode->disk_bytes = offset + bytes;
    if (journalled)
        journal_data(file, first, end);
    if (grows || journalled || inode->mtime_tick != tick())
        ext4_mark_inode_dirty(file, grows || journalled);
    inode->mtime_tick = tick();
    ext4_journal_stop(fs);
    END;
}

static bool has_delayed_blocks(const file_t *file) {
    for (const extent_t *at = extent_find(&file->extents, 0, EXTENT_DIRTY); at;
         at = extent_find(&file->extents, extent_end(at), EXTENT_DIRTY))
        if (!(at->state.flags & EXTENT_MAPPED))
            return true;
    return false;
}

// auto_da_alloc. It starts the data on its way, and waits for none of it.
step_t ext4_alloc_da_blocks(thread_t *thread, file_t *file) {
    BEGIN_BARE(thread);
    if (settings->fs.auto_da_alloc && has_delayed_blocks(file))
        AWAIT(ext4_of(file)->sb->writeback->flush(thread, file, RULE_AUTO_DA_ALLOC));
    END;
}

step_t ext4_release_file(thread_t *thread, file_t *file) {
    BEGIN_BARE(thread);
    if (EXT4_I(file)->da_alloc_close)
        AWAIT(ext4_alloc_da_blocks(thread, file));
    EXT4_I(file)->da_alloc_close = false;
    END;
}

// The size changes before the pages are dropped, and the blocks are freed after. In between the
// inode is on the list of orphans, which starts in the superblock.
static step_t change_size(thread_t *thread, file_t *file, int64_t blocks) {
    ext4_t *fs = ext4_of(file);
    ext4_inode_t *inode = EXT4_I(file);
    const transaction_t *committing = fs->journal ? fs->journal->committing : NULL;
    int64_t *old_blocks = NULL;
    BEGIN(thread, old_blocks);
    // A commit that is under way counts on this data.
    if (committing && !journals_data() &&
        inode->jinode[committing->tid % 2].tid == committing->tid &&
        fs->journal->phase == COMMIT_PHASE_DATA)
        AWAIT(fs->sb->writeback->fdatawrite(thread, file, blocks, EXTENT_END, RULE_ORDERED_DATA));
    AWAIT(ext4_journal_start(thread, fs, inode->ino, RULE_NONE));
    *old_blocks = file_blocks(file);
    if (file->size_bytes != blocks * PAGE_SIZE)
        inode->disk_bytes = blocks * PAGE_SIZE;
    if (file->named)
        file->size_bytes = blocks * PAGE_SIZE;
    if (fs->journal && blocks <= *old_blocks)
        ext4_dirty_metadata(fs, EXT4_SUPERBLOCK);
    ext4_mark_inode_dirty(file, true);
    if (*old_blocks > blocks)
        AWAIT(file_truncate_range(thread, file, blocks, *old_blocks));
    AWAIT(ext4_journal_start(thread, fs, inode->ino, RULE_NONE));
    ext4_free_blocks(file, blocks);
    ext4_mark_inode_dirty(file, true);
    END;
}

step_t ext4_truncate(thread_t *thread, file_t *file, int64_t blocks) {
    BEGIN_BARE(thread);
    AWAIT(change_size(thread, file, blocks));
    EXT4_I(file)->da_alloc_close |= blocks == 0;
    ext4_of(file)->sb->writeback->mark_dirty(file, 0);
    ext4_journal_stop(ext4_of(file));
    END;
}

step_t ext4_evict_inode(thread_t *thread, file_t *file) {
    ext4_t *fs = ext4_of(file);
    BEGIN_BARE(thread);
    AWAIT(change_size(thread, file, 0));
    if (!file->named)
        ext4_dirty_metadata(fs, EXT4_ROOT_DIRECTORY);
    EXT4_I(file)->links = 0;
    ext4_free_inode(file);
    fs->sb->writeback->mark_clean(file);
    ext4_journal_stop(fs);
    END;
}

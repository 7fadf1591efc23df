// Blocks of metadata as pages of the device's inode, where the flusher finds them: fs/buffer.c.
#pragma once

#include "fs/ext4/state.h"

// Makes a block's page dirty with this version. The second also tells the flusher.
void fill_buffer(ext4_t *fs, const buffer_head_t *bh, uint32_t version);
void mark_buffer_dirty(ext4_t *fs, const buffer_head_t *bh, uint32_t version);

// The block has joined a transaction. Its page counts as dirty until the flusher comes by.
void clear_buffer_dirty(ext4_t *fs, const buffer_head_t *bh);

static inline bool buffer_dirty(const ext4_t *fs, const buffer_head_t *bh) {
    return (flags_at(fs->bdev, bh->block) & (EXTENT_DIRTY | EXTENT_JOURNALLED)) == EXTENT_DIRTY;
}

// Submits a dirty page by the rules of file_write_run(), or finds that it has nothing to write.
step_t block_write_full_page(thread_t *thread, ext4_t *fs, uint32_t tag, int64_t block,
                             const cause_t *cause, int64_t *submitted);

// Writes one block if it is dirty, and waits for it. Then the same for all.
step_t sync_dirty_buffer(thread_t *thread, ext4_t *fs, int64_t block, rule_t work);
step_t sync_blockdev(thread_t *thread, ext4_t *fs, rule_t work);

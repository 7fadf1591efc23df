// Metadata takes up memory and ages like any dirty page. But it is never counted as at risk: what
// its loss would cost is the data that it leads to, which claims.c counts.
#include "fs/ext4/buffer.h"

#include "block/journey.h"
#include "mm/file_io.h"

static void set_version(block_state_t *state, int64_t version) {
    state->version = state->durable_version = (uint32_t)version;
    state->flags &= ~(uint32_t)EXTENT_JOURNALLED;
}

static void note_page(file_t *bdev, int64_t block, page_stage_t stage, bool counts) {
    journey_note(&(io_t){.op = OP_WRITE,
                         .file = bdev,
                         .first = block,
                         .count = 1,
                         .sectors = counts * PAGE_SECTORS},
                 stage);
}

void fill_buffer(ext4_t *fs, const buffer_head_t *bh, uint32_t version) {
    bool was_clean = !buffer_dirty(fs, bh);
    file_edit(fs->bdev, bh->block, 1, set_version, version);
    file_set_flags(fs->bdev, bh->block, 1, EXTENT_CACHED | EXTENT_DIRTY);
    note_page(fs->bdev, bh->block, STAGE_WRITTEN, was_clean);
}

void mark_buffer_dirty(ext4_t *fs, const buffer_head_t *bh, uint32_t version) {
    fill_buffer(fs, bh, version);
    fs->sb->writeback->mark_dirty(fs->bdev, 0);
}

void clear_buffer_dirty(ext4_t *fs, const buffer_head_t *bh) {
    if (!buffer_dirty(fs, bh))
        return;
    file_set_flags(fs->bdev, bh->block, 1, EXTENT_JOURNALLED);
    note_page(fs->bdev, bh->block, STAGE_DELETED, true);
}

step_t block_write_full_page(thread_t *thread, ext4_t *fs, uint32_t tag, int64_t block,
                             const cause_t *cause, int64_t *submitted) {
    if (flags_at(fs->bdev, block) & EXTENT_JOURNALLED)
        file_clear_flags(fs->bdev, block, 1, EXTENT_DIRTY | EXTENT_TOWRITE | EXTENT_JOURNALLED);
    return file_write_run(thread, fs->bdev, tag, block, 1, cause, submitted);
}

static step_t write_and_wait(thread_t *thread, ext4_t *fs, int64_t first, int64_t end,
                             rule_t work) {
    BEGIN_BARE(thread);
    AWAIT(fs->sb->writeback->fdatawrite(thread, fs->bdev, first, end, work));
    AWAIT(file_wait_for_io(thread, fs->bdev, first, end, EXTENT_WRITEBACK, work));
    END;
}

step_t sync_dirty_buffer(thread_t *thread, ext4_t *fs, int64_t block, rule_t work) {
    return write_and_wait(thread, fs, block, block + 1, work);
}

step_t sync_blockdev(thread_t *thread, ext4_t *fs, rule_t work) {
    return write_and_wait(thread, fs, 0, fs->nr_buffers, work);
}

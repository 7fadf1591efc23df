// filemap_read() of Linux's mm/filemap.c, and truncate_inode_pages() of mm/truncate.c.
// Leaves out the ramping up of the read-ahead window.
#include "kernels/common/page_cache.h"

#include "fs/fs.h"
#include "mm/file_io.h"
#include "mm/page_alloc.h"

// Between one and two windows are kept on their way, and they are asked for a whole one at a time.
static int64_t read_ahead_end(const file_t *file, int64_t from) {
    int64_t window = blocks_in(file, piece_end(0, file->queue->device.settings->read_ahead_bytes));
    if (window == 0)
        return from;
    int64_t end = min((div_round_up(from, window) + 1) * window, file_blocks(file));
    // It never waits for memory, and leaves room for what was asked for.
    return min(end, from + blocks_in(file, page_alloc_room(file->group)) / 4);
}

step_t filemap_read(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    thread_t *thread = &process->thread;
    struct {
        int64_t from, to, end_block, ahead_end;
        allocation_t pages;
    } *f = NULL;
    BEGIN(thread, f);
    for (f->from = offset; f->from < offset + bytes; f->from = f->to) {
        f->to = piece_end(f->from, offset + bytes);
        AWAIT(alloc_file_pages(thread, file, blocks_in(file, f->from), blocks_for(file, f->to),
                               &f->pages));
        f->end_block = f->pages.end;
        f->to = min(f->to, f->end_block * file->block_bytes);
        AWAIT(file_read_missing(thread, file, blocks_in(file, f->from), f->end_block, RULE_READ));
        f->ahead_end = read_ahead_end(file, f->end_block);
        if (f->from == process->next_read_offset)
            AWAIT(file_read_missing(thread, file, f->end_block, f->ahead_end, RULE_READ_AHEAD));
        commit_file_pages(file, &f->pages);
        AWAIT(file_wait_for_io(thread, file, blocks_in(file, f->from), f->end_block, EXTENT_LOCKED,
                               RULE_READ));
        AWAIT(process_copy(process, f->to - f->from));
        process->next_read_offset = f->to;
    }
    END;
}

step_t truncate_inode_pages(process_t *process, file_t *file) {
    thread_t *thread = &process->thread;
    BEGIN_BARE(thread);
    AWAIT(mutex_lock(thread, &file->lock, FN_UNLINK));
    AWAIT(file_truncate(thread, file));
    if (sb_on(file->queue)->fs->deleted)
        AWAIT(sb_on(file->queue)->fs->deleted(thread, file));
    mutex_unlock(thread, &file->lock);
    END;
}

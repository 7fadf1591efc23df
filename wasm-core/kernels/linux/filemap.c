// generic_perform_write() of mm/filemap.c.
//
// The kernel copies one page and passes the throttling gate, again and again. Here pages are copied
// in batches that end where the gate would fire, which comes to the same at a fraction of the cost.
#include "kernels/linux/filemap.h"

#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/operations.h"
#include "kernels/linux/ratelimit.h"
#include "kernels/linux/timer.h"
#include "mm/file_io.h"
#include "mm/reserve.h"

static int64_t pages_free_or_clean(void) {
    return (settings->machine.dirtyable_bytes - tally_level(&cache->tally)) / PAGE_SIZE;
}

// A batch ends where the gate would fire.
static int64_t end_of_batch(const process_t *process, const file_t *file, int64_t from,
                            int64_t end) {
    int64_t pages =
        min(pages_before_gate(process, inode_of(file)->wb), sb_on(file->queue)->write_pages);
    return min(from / PAGE_SIZE + pages, div_round_up(end, PAGE_SIZE));
}

// Only a limit above the size of memory lets it come to a wait.
step_t grab_pages_within_memory(process_t *process, file_t *file, int64_t from, int64_t end,
                                allocation_t *pages) {
    const bdi_writeback_t *wb = inode_of(file)->wb;
    BEGIN_BARE(&process->thread);
    while (unreserved_bytes() < PAGE_SIZE) {
        if (pages_free_or_clean() > 0) {
            AWAIT(wait_for_reserved_memory(&process->thread, wb->device));
            continue;
        }
        wakeup_flusher_threads();
        process_note_pause(process, jiffies_to_ns(HZ / 10),
                           cause_comparing(RULE_MEMORY_FULL, wb->device, tally_level(&cache->tally),
                                           settings->machine.dirtyable_bytes));
        AWAIT(sleep_until(&process->thread, THREAD_PAUSED, timer_fires_ns(HZ / 10),
                          process->pause_cause));
    }
    pages->end = min(end_of_batch(process, file, from, end),
                     from / PAGE_SIZE + unreserved_bytes() / PAGE_SIZE);
    pages->reserved_bytes = (pages->end - from / PAGE_SIZE) * PAGE_SIZE;
    reserve_memory(pages->reserved_bytes);
    END;
}

// A hole is filled with zeros, which takes no read.
static bool is_on_medium(const file_t *file, int64_t block) {
    const block_state_t *state = &extent_at(&file->extents, block)->state;
    return block < file_blocks(file) && !(state->flags & EXTENT_DELETED) &&
           (state->version > 0 || file->preexisting);
}

// ext4_block_write_begin(): if a write begins or ends within a page, it needs the rest of that.
static step_t read_partial_page(thread_t *thread, file_t *file, int64_t edge) {
    int64_t block = edge / PAGE_SIZE;
    BEGIN_BARE(thread);
    if (edge % PAGE_SIZE != 0 && is_on_medium(file, block)) {
        dom->partial_page_reads += !(extent_at(&file->extents, block)->state.flags & EXTENT_CACHED);
        AWAIT(file_read_missing(thread, file, block, block + 1, RULE_PARTIAL_WRITE));
        AWAIT(file_wait_for_io(thread, file, block, block + 1, EXTENT_LOCKED, RULE_PARTIAL_WRITE));
    }
    END;
}

step_t grab_pages_with_reclaim(process_t *process, file_t *file, int64_t from, int64_t end,
                               allocation_t *pages) {
    thread_t *thread = &process->thread;
    int64_t *batch_end = NULL;
    BEGIN(thread, batch_end);
    *batch_end = end_of_batch(process, file, from, end);
    AWAIT(alloc_file_pages(thread, file, from / PAGE_SIZE, *batch_end, pages));
    if (pages->reserved_bytes == 0)
        AWAIT(lock_cached_pages(thread, file, from / PAGE_SIZE, pages));
    AWAIT(read_partial_page(thread, file, from));
    AWAIT(read_partial_page(thread, file, min(pages->end * PAGE_SIZE, end)));
    END;
}

step_t generic_perform_write(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    thread_t *thread = &process->thread;
    inode_t *inode = inode_of(file);
    const super_block_t *sb = sb_on(file->queue);
    struct {
        int64_t from, to;
        allocation_t pages;
    } *f = NULL;
    BEGIN(thread, f);
    AWAIT(mutex_lock(thread, &file->lock, FN_WRITE));
    for (f->from = offset; f->from < offset + bytes; f->from = f->to) {
        AWAIT(dom->version->grab_pages(process, file, f->from, offset + bytes, &f->pages));
        f->to = min(f->pages.end * PAGE_SIZE, offset + bytes);
        AWAIT(process_copy(process, f->to - f->from));
        if (sb->fs->write_begin)
            AWAIT(sb->fs->write_begin(thread, file, f->from, f->to - f->from, false));
        account_pages_dirtied(process, inode->wb, file_dirty(file, f->from, f->to - f->from));
        commit_file_pages(file, &f->pages);
        AWAIT(mark_inode_dirty(thread, inode));
        AWAIT(balance_dirty_pages_ratelimited(process, inode->wb));
        if (process->killed && dom->version->write_is_killable)
            break;
    }
    file_acknowledge(file);
    mutex_unlock(thread, &file->lock);
    END;
}

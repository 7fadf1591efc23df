// generic_perform_write() of mm/filemap.c.
//
// The kernel copies one page and passes the throttling gate, again and again. Here pages are copied
// in batches that end where the gate would fire, which comes to the same at a fraction of the cost.
// Leaves out reading a page to change part of it.
#include "kernels/linux/operations.h"

#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/ratelimit.h"
#include "kernels/linux/timer.h"
#include "mm/reclaim.h"

static int64_t pages_free_or_clean(void) {
    return (settings->machine.dirtyable_bytes - tally_level(&cache->tally)) / PAGE_SIZE;
}

// Only a limit above the size of memory lets it come to this. It stands in for direct reclaim.
static step_t wait_for_memory(process_t *process, const bdi_writeback_t *wb) {
    BEGIN_BARE(&process->thread);
    while (pages_free_or_clean() <= 0) {
        wakeup_flusher_threads();
        process_note_pause(process, jiffies_to_ns(HZ / 10),
                           cause_comparing(RULE_MEMORY_FULL, wb->device, tally_level(&cache->tally),
                                           settings->machine.dirtyable_bytes));
        AWAIT(sleep_until(&process->thread, THREAD_PAUSED, timer_fires_ns(HZ / 10),
                          process->pause_cause));
    }
    END;
}

step_t generic_perform_write(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    thread_t *thread = &process->thread;
    inode_t *inode = inode_of(file);
    const super_block_t *sb = sb_on(file->queue);
    struct {
        int64_t from, to;
    } *f = NULL;
    BEGIN(thread, f);
    AWAIT(mutex_lock(thread, &file->lock, FN_WRITE));
    for (f->from = offset; f->from < offset + bytes; f->from = f->to) {
        AWAIT(wait_for_memory(process, inode->wb));
        int64_t pages = min(pages_before_gate(process, inode->wb), pages_free_or_clean());
        f->to =
            min((f->from / PAGE_SIZE + min(pages, sb->write_pages)) * PAGE_SIZE, offset + bytes);
        AWAIT(process_copy(process, f->to - f->from));
        if (sb->fs->write_begin)
            AWAIT(sb->fs->write_begin(thread, file, f->from, f->to - f->from, false));
        account_pages_dirtied(process, inode->wb, file_dirty(file, f->from, f->to - f->from));
        reclaim_clean_blocks();
        AWAIT(mark_inode_dirty(thread, inode));
        AWAIT(balance_dirty_pages_ratelimited(process, inode->wb));
        if (process->killed && dom->version->write_is_killable)
            break;
    }
    file_acknowledge(file);
    mutex_unlock(thread, &file->lock);
    END;
}

// generic_perform_write() and filemap_read() of mm/filemap.c.
//
// The kernel copies one page and passes the throttling gate, again and again. Here pages are copied
// in batches that end where the gate would fire, which comes to the same at a fraction of the cost.
// Leaves out the ramping up of the read-ahead window, and reading a page to change part of it.
#include "kernels/linux/filemap.h"

#include "cache/file_io.h"
#include "cache/reclaim.h"
#include "kernels/linux/balance_dirty_pages.h"
#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/timer.h"

static int64_t pages_free_or_clean(void) {
    return (settings->machine.dirtyable_bytes - tally_level(&cache->tally)) / PAGE_SIZE;
}

// Only a limit above the size of memory lets it come to this. It stands in for direct reclaim.
static step_t wait_for_memory(process_t *process, const bdi_writeback_t *wb) {
    BEGIN_BARE(&process->thread);
    while (pages_free_or_clean() <= 0) {
        wakeup_flusher_threads();
        process_note_pause(process, jiffies_to_ns(HZ / 10),
                           cause_comparing(RULE_MEMORY_FULL, wb->id, tally_level(&cache->tally),
                                           settings->machine.dirtyable_bytes));
        AWAIT(sleep_until(&process->thread, THREAD_PAUSED, timer_fires_ns(HZ / 10),
                          process->pause_cause));
    }
    END;
}

step_t generic_perform_write(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    thread_t *thread = &process->thread;
    inode_t *inode = inode_of(file);
    struct {
        int64_t from, to;
    } *f = NULL;
    BEGIN(thread, f);
    AWAIT(mutex_lock(thread, &file->lock));
    for (f->from = offset; f->from < offset + bytes; f->from = f->to) {
        AWAIT(wait_for_memory(process, inode->wb));
        int64_t pages = min(pages_before_gate(process, inode->wb), pages_free_or_clean());
        f->to = min((f->from / PAGE_SIZE + pages) * PAGE_SIZE, offset + bytes);
        AWAIT(process_copy(process, f->to - f->from));
        account_pages_dirtied(process, inode->wb, file_dirty(file, f->from, f->to - f->from));
        reclaim_clean_blocks();
        AWAIT(mark_inode_dirty(thread, inode));
        AWAIT(balance_dirty_pages_ratelimited(process, inode->wb));
    }
    file_acknowledge(file);
    mutex_unlock(thread, &file->lock);
    END;
}

// Between one and two windows are kept on their way, and they are asked for a whole one at a time.
static int64_t read_ahead_end(const file_t *file, int64_t from) {
    int64_t window = piece_end(0, file->queue->device.settings->read_ahead_bytes) / PAGE_SIZE;
    return window == 0 ? from : min((div_round_up(from, window) + 1) * window, file_blocks(file));
}

step_t filemap_read(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    thread_t *thread = &process->thread;
    struct {
        int64_t from, to, end_page;
    } *f = NULL;
    BEGIN(thread, f);
    for (f->from = offset; f->from < offset + bytes; f->from = f->to) {
        f->to = piece_end(f->from, offset + bytes);
        f->end_page = div_round_up(f->to, PAGE_SIZE);
        AWAIT(file_read_missing(thread, file, f->from / PAGE_SIZE, f->end_page, RULE_READ));
        if (f->from == process->next_read_offset)
            AWAIT(file_read_missing(thread, file, f->end_page, read_ahead_end(file, f->end_page),
                                    RULE_READ_AHEAD));
        reclaim_clean_blocks();
        AWAIT(file_wait_for_io(thread, file, f->from / PAGE_SIZE, f->end_page, EXTENT_LOCKED,
                               RULE_READ));
        AWAIT(process_copy(process, f->to - f->from));
        process->next_read_offset = f->to;
    }
    END;
}

// do_writepages() and write_cache_pages() of mm/page-writeback.c.
//
// A flusher carries on where it last stopped, wraps round once as ext4 does, and skips pages that
// are in flight. A sync first tags what is dirty, so that a busy writer cannot keep it going for
// ever, and then writes all of that from the start. Blocks are allocated by the file system.
#include "kernels/linux/writepages.h"

#include "mm/file_io.h"

static void tag_pages_for_writeback(file_t *file, int64_t index, int64_t end) {
    for (const extent_t *dirty = NULL; index < end &&
                                       (dirty = extent_find(&file->extents, index, EXTENT_DIRTY)) &&
                                       dirty->first < end;) {
        int64_t first = max(dirty->first, index);
        index = min(extent_end(dirty), end);
        file_set_flags(file, first, index - first, EXTENT_TOWRITE);
    }
}

// Writes from *index up to `end`, and leaves *index after the last page that it dealt with.
static step_t write_cache_pages(thread_t *thread, file_t *file, writeback_control_t *wbc,
                                int64_t *index, int64_t end) {
    const fs_t *fs = sb_on(file->queue)->fs;
    uint32_t tag = wbc->sync_all ? EXTENT_TOWRITE : EXTENT_DIRTY;
    struct {
        int64_t most, submitted;
    } *f = NULL;
    BEGIN(thread, f);
    while (wbc->written < wbc->nr_to_write) {
        const extent_t *extent = extent_find(&file->extents, *index, tag);
        if (!extent || max(extent->first, *index) >= end)
            break;
        *index = max(extent->first, *index);
        // A sync has the file system free the pages that it has pinned.
        if (!(extent->state.flags & (EXTENT_WRITEBACK | (wbc->sync_all ? 0 : EXTENT_PINNED)))) {
            f->most = min(wbc->nr_to_write - wbc->written, end - *index);
            AWAIT(fs->write_run(thread, file, tag, *index, f->most, &wbc->reason, &f->submitted));
            *index += f->submitted;
            wbc->written += f->submitted;
            if (wbc->reason.rule == RULE_FOREGROUND)
                dom->foreground_pages += f->submitted;
        } else if (wbc->sync_all) {
            AWAIT(file_wait_for_io(thread, file, *index, *index + 1, EXTENT_WRITEBACK,
                                   wbc->reason.rule));
        } else {
            *index = extent_end(extent);
        }
    }
    END;
}

step_t do_writepages(thread_t *thread, inode_t *inode, writeback_control_t *wbc) {
    bool range_cyclic = !wbc->sync_all && !wbc->from_start;
    int64_t end = wbc->range_end > 0 ? wbc->range_end : EXTENT_END;
    struct {
        int64_t start, index;
    } *f = NULL;
    BEGIN(thread, f);
    if (dom->version->before_writepages)
        dom->version->before_writepages(inode->wb);
    if (wbc->sync_all)
        tag_pages_for_writeback(inode->file, wbc->range_start, end);
    f->index = wbc->range_start;
    if (range_cyclic)
        f->start = f->index = inode->writeback_index;
    AWAIT(write_cache_pages(thread, inode->file, wbc, &f->index, end));
    if (f->start > 0 && wbc->written < wbc->nr_to_write) {
        f->index = 0;
        AWAIT(write_cache_pages(thread, inode->file, wbc, &f->index, f->start));
    }
    if (range_cyclic)
        inode->writeback_index = f->index;
    if (dom->version->after_writepages)
        dom->version->after_writepages(inode->wb);
    END;
}

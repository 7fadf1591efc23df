// do_writepages() and write_cache_pages() of mm/page-writeback.c.
//
// A flusher carries on where it last stopped, wraps round once as ext4 does, and skips pages that
// are in flight. A sync first tags what is dirty, so that a busy writer cannot keep it going for
// ever, and then writes all of that from the start. Leaves out block allocation.
#include "kernels/linux/writepages.h"

#include "cache/file_io.h"
#include "kernels/linux/bandwidth.h"

static void tag_pages_for_writeback(file_t *file) {
    int64_t index = 0;
    for (const extent_t *dirty = NULL;
         (dirty = extent_find(&file->extents, index, EXTENT_DIRTY));) {
        int64_t first = max(dirty->first, index);
        index = extent_end(dirty);
        file_set_flags(file, first, index - first, EXTENT_TOWRITE);
    }
}

// Writes from *index up to `end`, and leaves *index after the last page that it dealt with.
static step_t write_cache_pages(thread_t *thread, file_t *file, writeback_control_t *wbc,
                                int64_t *index, int64_t end) {
    BEGIN_BARE(thread);
    while (wbc->written < wbc->nr_to_write) {
        const extent_t *extent =
            extent_find(&file->extents, *index, wbc->sync_all ? EXTENT_TOWRITE : EXTENT_DIRTY);
        if (!extent || max(extent->first, *index) >= end)
            break;
        *index = max(extent->first, *index);
        if (!(extent->state.flags & EXTENT_WRITEBACK)) {
            int64_t most = min(wbc->nr_to_write - wbc->written, end - *index);
            int64_t submitted = file_submit(thread, file, OP_WRITE, *index, most, wbc->reason);
            *index += submitted;
            wbc->written += submitted;
            dom->foreground_pages += wbc->reason.rule == RULE_FOREGROUND ? submitted : 0;
            if (submitted == 0)
                AWAIT(queue_wait_for_slot(thread, file->queue, OP_WRITE, wbc->reason.rule));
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
    struct {
        int64_t start, index;
    } *f = NULL;
    BEGIN(thread, f);
    if (generation() == GENERATION_6_1)
        wb_bandwidth_estimate_start(inode->wb);
    if (wbc->sync_all)
        tag_pages_for_writeback(inode->file);
    if (range_cyclic)
        f->start = f->index = inode->writeback_index;
    AWAIT(write_cache_pages(thread, inode->file, wbc, &f->index, EXTENT_END));
    if (f->start > 0 && wbc->written < wbc->nr_to_write) {
        f->index = 0;
        AWAIT(write_cache_pages(thread, inode->file, wbc, &f->index, f->start));
    }
    if (range_cyclic)
        inode->writeback_index = f->index;
    if (generation() == GENERATION_6_1 && wb_estimate_is_due(inode->wb))
        wb_update_bandwidth(inode->wb);
    END;
}

// fsync() and sync() of fs/sync.c. fsync() submits its file's pages itself and leaves the
// flusher's lists alone. sync() hands each flusher a job and waits for it, one device at a time.
// Both leave the last step to the file system: a commit, or a flush of the device's own cache.
#include "kernels/linux/operations.h"

#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/writepages.h"
#include "mm/file_io.h"

step_t filemap_fdatawrite_range(thread_t *thread, file_t *file, int64_t first, int64_t end,
                                rule_t work) {
    writeback_control_t *wbc = NULL;
    BEGIN(thread, wbc);
    if (file->tally.dirty > 0) {
        cause_t reason = {.rule = work, .actor = thread->id, .object = file->queue->device.id};
        *wbc = (writeback_control_t){.reason = reason,
                                     .sync_all = true,
                                     .range_start = first,
                                     .range_end = end,
                                     .nr_to_write = NEVER};
        AWAIT(do_writepages(thread, inode_of(file), wbc));
    }
    END;
}

step_t filemap_flush(thread_t *thread, file_t *file, rule_t work) {
    writeback_control_t *wbc = NULL;
    BEGIN(thread, wbc);
    if (file->tally.dirty > 0) {
        cause_t reason = {.rule = work, .actor = thread->id, .object = file->queue->device.id};
        *wbc = (writeback_control_t){.reason = reason, .from_start = true, .nr_to_write = NEVER};
        AWAIT(do_writepages(thread, inode_of(file), wbc));
    }
    END;
}

// From mm/fadvise.c. Leaves out that kernels before 5.18 skip this while the queue is congested.
step_t generic_fadvise_dontneed(process_t *process, file_t *file) {
    return filemap_flush(&process->thread, file, RULE_FADVISE);
}

step_t vfs_fsync(process_t *process, file_t *file) {
    thread_t *thread = &process->thread;
    BEGIN_BARE(thread);
    thread->fsync_began_ns = now_ns();
    AWAIT(filemap_fdatawrite_range(thread, file, 0, EXTENT_END, RULE_FSYNC));
    AWAIT(filemap_fdatawait(thread, file, RULE_FSYNC));
    AWAIT(sb_on(file->queue)->fs->fsync(thread, file, process->call == CALL_FDATASYNC));
    END;
}

static step_t have_flusher_sync(process_t *process, bdi_writeback_t *wb) {
    wb_writeback_work_t *work = &task_of(process)->sync_work;
    BEGIN_BARE(&process->thread);
    *work = (wb_writeback_work_t){.reason = cause_comparing(RULE_SYNC, wb->device, 0, 0),
                                  .nr_pages = NEVER,
                                  .for_sync = true};
    wb_queue_work(wb, work);
    AWAIT(sleep_on(&process->thread, &work->done, THREAD_WAITING_IO,
                   cause_comparing(RULE_SYNC_JOB, wb->device, 0, 0)));
    END;
}

// The first file after `last`, or else of all, that has pages in flight. NULL if there is none.
static file_t *next_under_writeback(const super_block_t *sb, const file_t *last) {
    for (int32_t place = last ? last->place + 1 : 0; place < sb->files.length; place++)
        if (sb->files.at[place]->tally.writeback > 0)
            return sb->files.at[place];
    return NULL;
}

static step_t sync_filesystem(process_t *process, super_block_t *sb) {
    thread_t *thread = &process->thread;
    struct {
        bdi_writeback_t *wb;
        file_t *file;
    } *f = NULL;
    BEGIN(thread, f);
    list_walk (f->wb, &dom->wbs, bdi_writeback_t, link)
        if (f->wb->device == sb->queue->device.id)
            AWAIT(have_flusher_sync(process, f->wb));
    while ((f->file = next_under_writeback(sb, f->file)))
        AWAIT(filemap_fdatawait(thread, f->file, RULE_SYNC));
    AWAIT(sb->fs->sync_fs(thread, sb));
    END;
}

step_t ksys_sync(process_t *process) {
    int32_t *device = NULL;
    BEGIN(&process->thread, device);
    wakeup_flusher_threads();
    for (; *device < settings->nr_devices; ++*device)
        AWAIT(sync_filesystem(process, &super_blocks[*device]));
    END;
}

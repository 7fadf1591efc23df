// fsync() and sync() of fs/sync.c. fsync() submits its file's pages itself and leaves the
// flusher's lists alone. sync() hands each flusher a job and waits for it, one device at a time.
// Both end with a commit of the journal and a flush of the device's own cache, if there are such.
// Leaves out metadata, apart from the journal's.
#include "kernels/linux/sync.h"

#include "block/batch.h"
#include "cache/file_io.h"
#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/journal.h"
#include "kernels/linux/writepages.h"

step_t filemap_fdatawait(thread_t *thread, file_t *file, rule_t work) {
    int64_t *end = NULL;
    BEGIN(thread, end);
    *end = file_blocks(file);
    AWAIT(file_wait_for_io(thread, file, 0, *end, EXTENT_WRITEBACK, work));
    END;
}

step_t filemap_fdatawrite(thread_t *thread, file_t *file, rule_t work) {
    writeback_control_t *wbc = NULL;
    BEGIN(thread, wbc);
    if (file->tally.dirty > 0) {
        cause_t reason = {.rule = work, .actor = thread->id, .object = file->queue->device.id};
        *wbc = (writeback_control_t){.reason = reason, .sync_all = true, .nr_to_write = NEVER};
        AWAIT(do_writepages(thread, inode_of(file), wbc));
    }
    END;
}

// From mm/fadvise.c. Leaves out that kernels before 5.18 skip this while the queue is congested.
step_t generic_fadvise_dontneed(process_t *process, file_t *file) {
    thread_t *thread = &process->thread;
    writeback_control_t *wbc = NULL;
    BEGIN(thread, wbc);
    if (file->tally.dirty > 0) {
        cause_t reason = {
            .rule = RULE_FADVISE, .actor = thread->id, .object = file->queue->device.id};
        *wbc = (writeback_control_t){.reason = reason, .from_start = true, .nr_to_write = NEVER};
        AWAIT(do_writepages(thread, inode_of(file), wbc));
    }
    END;
}

// A commit that has already begun may have sent its flush before this caller's data.
static step_t commit_and_flush(thread_t *thread, bdi_writeback_t *wb, int64_t tid, rule_t work) {
    struct {
        int64_t tid;
        bool needs_barrier;
    } *f = NULL;
    BEGIN(thread, f);
    f->tid = tid;
    f->needs_barrier = !journal_is_running(wb, tid);
    if (journal_is_pending(wb, tid))
        AWAIT(jbd2_log_wait_commit(thread, wb, f->tid, work));
    if (f->needs_barrier)
        AWAIT(blkdev_issue_flush(thread, &queues[wb->id], work));
    END;
}

step_t vfs_fsync(process_t *process, file_t *file) {
    thread_t *thread = &process->thread;
    inode_t *inode = inode_of(file);
    BEGIN_BARE(thread);
    AWAIT(filemap_fdatawrite(thread, file, RULE_FSYNC));
    AWAIT(filemap_fdatawait(thread, file, RULE_FSYNC));
    AWAIT(commit_and_flush(
        thread, inode->wb,
        process->call == CALL_FDATASYNC ? inode->i_datasync_tid : inode->i_sync_tid, RULE_FSYNC));
    END;
}

static step_t sync_inodes_sb(process_t *process, bdi_writeback_t *wb) {
    thread_t *thread = &process->thread;
    wb_writeback_work_t *work = &((task_struct_t *)process->kernel_data)->sync_work;
    struct {
        file_t *file;
    } *f = NULL;
    BEGIN(thread, f);
    *work = (wb_writeback_work_t){
        .reason = cause_comparing(RULE_SYNC, wb->id, 0, 0), .nr_pages = NEVER, .for_sync = true};
    wb_queue_work(wb, work);
    AWAIT(sleep_on(thread, &work->done, THREAD_WAITING_IO,
                   cause_comparing(RULE_SYNC_JOB, wb->id, 0, 0)));
    for (f->file = list_first(&cache->files, file_t, link); f->file;
         f->file = list_entry(f->file->link.next, file_t, link))
        if (inode_of(f->file)->wb == wb && f->file->tally.writeback > 0)
            AWAIT(filemap_fdatawait(thread, f->file, RULE_SYNC));
    AWAIT(commit_and_flush(thread, wb, journal_latest(wb), RULE_SYNC));
    END;
}

step_t ksys_sync(process_t *process) {
    int32_t *device = NULL;
    BEGIN(&process->thread, device);
    wakeup_flusher_threads();
    for (; *device < settings->nr_devices; ++*device)
        AWAIT(sync_inodes_sb(process, &dom->wbs[*device]));
    END;
}

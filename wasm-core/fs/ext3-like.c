// Flat files with a simple journal in ordered mode: kjournald2() and
// jbd2_journal_commit_transaction() of fs/jbd2, much simplified, after ext3.
//
// Every write changes its file's times, and so joins the running transaction. One that allocates
// blocks also puts the file on the transaction's ordered list. A commit first writes the dirty data
// of all files on that list and waits for it, so that no committed metadata points at garbage. That
// is how one task's fsync() comes to wait for another's bulk write.
// Leaves out delayed allocation (with which ext4 waits for far less), checkpoints, a full journal,
// writers who wait for a locked transaction, and that appended data is found only after a commit.
#include "block/batch.h"
#include "block/submit.h"
#include "fs/layout.h"
#include "machine/sched.h"
#include "mm/file_io.h"
#include "sim/output.h"

#define JOURNAL_BYTES_MAX (INT64_C(32) << 20)
#define SECTORS_PER_JOURNAL_BLOCK 256 // The log takes a thirty-second of a small device.
#define INODES_PER_BLOCK 16

// A file's place on the ordered list of one transaction.
typedef struct {
    file_t *file;
    link_t link;
} ordered_t;

// Only two transactions exist at a time, so what each needs is found by its number's parity.
typedef struct {
    int64_t i_sync_tid,
        i_datasync_tid; // The latest that changed it at all, and that gave it blocks.
    ordered_t ordered[2];
} journal_inode_t;

typedef struct {
    thread_t thread;
    super_block_t *sb;
    int64_t running, committed, requested; // Transactions are numbered from 1.
    int64_t nr_inodes;                     // In the running one.
    list_t ordered[2];                     // The files with new data.
    event_t timer;
    wait_queue_t idle, waiters;
    file_t *in_hand;
    int64_t head; // The next block of the log.
} journal_t;

static journal_t *journal_of(const file_t *file) {
    return sb_on(file->queue)->fs_data;
}

static bool allocates(const file_t *file, int64_t offset, int64_t bytes) {
    for (const extent_t *at = extent_at(&file->extents, offset / PAGE_SIZE);
         at && at->first * PAGE_SIZE < offset + bytes; at = extent_after(&file->extents, at))
        if (at->state.version == 0 || (at->state.flags & EXTENT_DELETED))
            return true;
    return offset + bytes > file->size_bytes;
}

static step_t join_transaction(thread_t *thread, file_t *file, int64_t offset, int64_t bytes,
                               bool direct) {
    journal_inode_t *inode = file->fs_data;
    journal_t *journal = journal_of(file);
    int64_t tid = journal->running;
    (void)thread;
    (void)direct;
    if (journal->nr_inodes == 0)
        event_schedule(&journal->timer, now_ns() + settings->fs.commit_interval_ns);
    if (inode->i_sync_tid != tid)
        journal->nr_inodes++;
    inode->i_sync_tid = tid;
    if (inode->i_datasync_tid != tid && allocates(file, offset, bytes)) {
        inode->i_datasync_tid = tid;
        list_add_tail(&journal->ordered[tid % 2], &inode->ordered[tid % 2].link);
    }
    return DONE;
}

// All files are submitted before any is waited for.
static step_t write_ordered_data(journal_t *journal, list_t *files) {
    thread_t *thread = &journal->thread;
    link_t **link = NULL;
    BEGIN(thread, link);
    for (*link = files->head; *link; *link = (*link)->next) {
        journal->in_hand = list_entry(*link, ordered_t, link)->file;
        AWAIT(journal->sb->writeback->fdatawrite(thread, journal->in_hand, 0, EXTENT_END,
                                                 RULE_ORDERED_DATA));
    }
    while (!list_empty(files)) {
        journal->in_hand = list_first(files, ordered_t, link)->file;
        AWAIT(filemap_fdatawait(thread, journal->in_hand, RULE_ORDERED_DATA));
        list_del(files, files->head);
    }
    journal->in_hand = NULL;
    END;
}

static step_t write_log(journal_t *journal, int64_t tid, int64_t blocks) {
    thread_t *thread = &journal->thread;
    queue_t *queue = journal->sb->queue;
    struct {
        io_batch_t batch;
        int64_t done;
    } *f = NULL;
    BEGIN(thread, f);
    for (; f->done < blocks; f->done++) {
        AWAIT(submit_io(thread, queue,
                        &(io_t){.op = OP_WRITE,
                                .sector = journal->head * PAGE_SECTORS,
                                .sectors = PAGE_SECTORS,
                                .kind = BUFFER_JOURNAL,
                                .submitter = thread,
                                .batch = &f->batch,
                                .cause = cause_comparing(RULE_JOURNAL, queue->device.id, tid, 0)}));
        journal->head = (journal->head + 1) % (journal->sb->reserved_bytes / PAGE_SIZE);
    }
    AWAIT(batch_wait(thread, &f->batch, queue,
                     cause_comparing(RULE_JOURNAL_WRITE, queue->device.id, blocks, 0)));
    END;
}

static step_t commit_transaction(journal_t *journal) {
    thread_t *thread = &journal->thread;
    struct {
        int64_t tid, blocks;
    } *f = NULL;
    BEGIN(thread, f);
    f->tid = journal->running++;
    // The log gets a descriptor, a bitmap and the blocks that hold the inodes.
    f->blocks = 2 + div_round_up(journal->nr_inodes, INODES_PER_BLOCK);
    journal->nr_inodes = 0;
    event_cancel(&journal->timer);
    AWAIT(write_ordered_data(journal, &journal->ordered[f->tid % 2]));
    AWAIT(write_log(journal, f->tid, f->blocks));
    // The commit block must not reach the medium before the rest.
    AWAIT(blkdev_issue_flush(thread, journal->sb->queue, RULE_JOURNAL));
    AWAIT(write_log(journal, f->tid, 1));
    AWAIT(blkdev_issue_flush(thread, journal->sb->queue, RULE_JOURNAL));
    journal->committed = f->tid;
    wake_up_all(&journal->waiters);
    END;
}

static step_t kjournald2(thread_t *thread) {
    journal_t *journal = container_of(thread, journal_t, thread);
    BEGIN_BARE(thread);
    for (;;) {
        while (journal->requested <= journal->committed)
            AWAIT(sleep_on(thread, &journal->idle, THREAD_SLEEPING,
                           cause_comparing(RULE_NO_WORK, thread->device, 0, 0)));
        AWAIT(commit_transaction(journal));
    }
    END;
}

static void request_commit(journal_t *journal, int64_t tid) {
    journal->requested = max(journal->requested, tid);
    wake_up_all(&journal->idle);
}

static void commit_timeout(event_t *event) {
    journal_t *journal = container_of(event, journal_t, timer);
    request_commit(journal, journal->running);
}

// Asks for the commit of a transaction, if it is still to be finished, and sleeps until it is.
// A commit that has already begun may have sent its flush before this caller's data.
static step_t commit_and_flush(thread_t *thread, journal_t *journal, int64_t tid, rule_t work) {
    struct {
        cause_t cause;
        bool needs_barrier;
    } *f = NULL;
    BEGIN(thread, f);
    f->cause = (cause_t){.rule = RULE_JOURNAL_COMMIT,
                         .parent = work,
                         .actor = journal->thread.id,
                         .object = journal->thread.device,
                         .value = tid};
    f->needs_barrier = tid != journal->running;
    if (tid > journal->committed)
        request_commit(journal, tid);
    while (f->cause.value > journal->committed)
        AWAIT(sleep_on(thread, &journal->waiters, THREAD_WAITING_IO, f->cause));
    if (f->needs_barrier)
        AWAIT(blkdev_issue_flush(thread, journal->sb->queue, work));
    END;
}

static step_t sync_file(thread_t *thread, file_t *file, bool datasync) {
    const journal_inode_t *inode = file->fs_data;
    int64_t tid = datasync ? inode->i_datasync_tid : inode->i_sync_tid;
    return commit_and_flush(thread, journal_of(file), tid, RULE_FSYNC);
}

static step_t sync_fs(thread_t *thread, super_block_t *sb) {
    journal_t *journal = sb->fs_data;
    int64_t latest_in_use = journal->nr_inodes > 0 ? journal->running : journal->running - 1;
    return commit_and_flush(thread, journal, latest_in_use, RULE_SYNC);
}

static void mount(super_block_t *sb) {
    journal_t *journal = sb->fs_data = arena_new(journal_t, 1);
    int64_t blocks = sb->queue->device.sectors / SECTORS_PER_JOURNAL_BLOCK;
    sb->reserved_bytes = clamp(blocks * PAGE_SIZE, PAGE_SIZE, JOURNAL_BYTES_MAX);
    journal->sb = sb;
    journal->running = 1;
    journal->timer.fire = commit_timeout;
}

static void create(file_t *file) {
    journal_inode_t *inode = file->fs_data = arena_new(journal_inode_t, 1);
    inode->ordered[0].file = inode->ordered[1].file = file;
    layout_add_file(file);
}

static void start_kjournald(super_block_t *sb) {
    journal_t *journal = sb->fs_data;
    daemon_start(&journal->thread, kjournald2, ROLE_JOURNAL, sb->queue->device.id, PRIO_DAEMON,
                 false);
}

static void describe(const super_block_t *sb) {
    const journal_t *journal = sb->fs_data;
    *output_add(view_journal_t) = (view_journal_t){
        .device = sb->queue->device.id,
        .thread = journal->thread.id,
        .running = journal->running,
        .committed = journal->committed,
        .committing = journal->running - 1 > journal->committed,
        .files = journal->ordered[journal->running % 2].length,
        .file_task = journal->in_hand ? journal->in_hand->task : NONE,
        .waiters = journal->waiters.length,
        .due_ns = event_due_ns(&journal->timer),
    };
}

TOTAL(fs_t, ext3_like_fs, {
    .mount = mount,
    .create = create,
    .lay_out = layout_device,
    .start = start_kjournald,
    .write_begin = join_transaction,
    .direct_io = file_submit_direct,
    .deleted = NULL,
    .write_run = file_write_run,
    .fsync = sync_file,
    .sync_fs = sync_fs,
    .names = NULL,
    .describe = describe,
});

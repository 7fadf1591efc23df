// kjournald2() and jbd2_journal_commit_transaction() of fs/jbd2, and its checkpoint.c.
//
// A commit is up to four trips to the drive: ordered data, the log, a flush, and the commit block.
// The flush makes sure that a commit block on the medium means that all before it is there too.
// Each trip waits for the one before, and each queues behind whatever else the drive has to do.
// Only after the last may the transaction's blocks go home, which they do as any dirty page would.
// Unlike the kernel's, a checkpoint here empties the whole log, and is done by this thread.
#include "fs/ext4/commit.h"

#include "fs/ext4/buffer.h"
#include "fs/ext4/log.h"
#include "fs/ext4/mballoc.h"
#include "fs/ext4/transaction.h"
#include "fs/ext4/trips.h"
#include "machine/sched.h"
#include "mm/file_io.h"

// The time to submit more than these passes while the first are waiting for the queue.
#define SUBMIT_PAGES_MAX 2048

step_t ext4_issue_flush(thread_t *thread, ext4_t *fs, rule_t work) {
    return settings->fs.barrier ? blkdev_issue_flush(thread, fs->sb->queue, work) : DONE;
}

static bool uses_fua(const ext4_t *fs) {
    return settings->fs.barrier && device_has_fua(&fs->sb->queue->device);
}

// A drive that has no FUA gets a flush after the write instead.
static step_t stand_in_for_fua(ext4_t *fs, rule_t work) {
    return uses_fua(fs) ? DONE : ext4_issue_flush(&fs->journal->thread, fs, work);
}

static void enter_phase(journal_t *journal, commit_phase_t phase) {
    journal->phase = phase;
    wake_up_all(&journal->handles);
}

// T_LOCKED. The flusher may be asleep in a full queue with its handle open.
static step_t jbd2_journal_wait_updates(journal_t *journal) {
    const handle_t *open = list_first(&journal->open_handles, handle_t, link);
    BEGIN_BARE(&journal->thread);
    while ((open = list_first(&journal->open_handles, handle_t, link))) {
        journal->phase = COMMIT_PHASE_LOCKED;
        AWAIT(sleep_on(&journal->thread, &journal->updates, THREAD_WAITING_IO,
                       (cause_t){.rule = RULE_OPEN_HANDLE,
                                 .actor = open ? open->thread->id : NONE,
                                 .object = journal->thread.device}));
    }
    END;
}

// Submits the ordered data of each file, or else waits for it. A file has one range for both
// transactions, so this takes in what has been written since the commit began.
static step_t for_ordered_data(ext4_t *fs, bool submit) {
    journal_t *journal = fs->journal;
    thread_t *thread = &journal->thread;
    struct {
        jbd2_inode_t *at;
        ext4_inode_t *inode;
        int64_t first, end, dirty_pages;
    } *f = NULL;
    BEGIN(thread, f);
    if (journals_data())
        return DONE;
    list_walk (f->at, &journal->committing->inodes, jbd2_inode_t, link) {
        journal->in_hand = f->at->file;
        f->inode = EXT4_I(f->at->file);
        f->first = f->inode->dirty_start;
        f->end = f->inode->dirty_end;
        if (submit) {
            f->dirty_pages = f->at->file->tally.dirty / PAGE_SIZE;
            AWAIT(fs->sb->writeback->fdatawrite(thread, f->at->file, f->first, f->end,
                                                RULE_ORDERED_DATA));
            AWAIT(cpu_burn(thread, FN_JOURNAL_SUBMIT_DATA_BUFFERS,
                           min(f->dirty_pages, SUBMIT_PAGES_MAX) * settings->fs.submit_time_ns));
            continue;
        }
        AWAIT(file_wait_for_io(thread, f->at->file, f->first, f->end, EXTENT_WRITEBACK,
                               RULE_ORDERED_DATA));
        if (f->inode->jinode[(f->at->tid + 1) % 2].tid < f->at->tid)
            f->inode->dirty_start = f->inode->dirty_end = 0;
    }
    journal->in_hand = NULL;
    END;
}

// Its blocks may be changed again at once, whatever the journal's thread is waiting for.
static void log_written(io_batch_t *batch) {
    enter_phase(container_of(batch, journal_t, log_io), COMMIT_PHASE_WAIT);
}

static step_t wait_for_log(ext4_t *fs, io_batch_t *batch, int64_t blocks) {
    bool is_commit_block = fs->journal->phase == COMMIT_PHASE_COMMIT;
    return batch_wait(&fs->journal->thread, batch, fs->sb->queue,
                      cause_comparing(RULE_JOURNAL_WRITE, device_id(fs), blocks, is_commit_block));
}

// It is one write with REQ_PREFLUSH and REQ_FUA, which the block layer makes two trips of.
static step_t journal_submit_commit_record(ext4_t *fs) {
    journal_t *journal = fs->journal;
    queue_t *queue = fs->sb->queue;
    bool flushes = settings->fs.barrier && device_needs_flush(&queue->device);
    io_batch_t *batch = NULL;
    BEGIN(&journal->thread, batch);
    enter_phase(journal, COMMIT_PHASE_FLUSH);
    trips_note_phase(fs);
    if (flushes)
        AWAIT(blkdev_issue_preflush(&journal->thread, queue, RULE_JOURNAL));
    enter_phase(journal, COMMIT_PHASE_COMMIT);
    trips_note_phase(fs);
    AWAIT(
        log_submit(fs, journal->head - 1, journal->head,
                   (batch_write_t){.batch = batch, .fua = uses_fua(fs), .follows_flush = flushes}));
    AWAIT(wait_for_log(fs, batch, 1));
    AWAIT(stand_in_for_fua(fs, RULE_JOURNAL));
    END;
}

static void unpin(file_t *file, uint32_t pin) {
    for (const extent_t *at = NULL; (at = extent_find(&file->extents, 0, pin));)
        file_clear_flags(file, at->first, at->count, pin);
}

// A block that the next transaction has changed again has to wait for that one.
static void release_blocks(ext4_t *fs, const logged_t *record) {
    transaction_t *transaction = fs->journal->committing;
    for (; record; record = list_entry(record->link.next, logged_t, link))
        if (record->file == fs->bdev && fs->buffers[record->first].tid == transaction->tid)
            mark_buffer_dirty(fs, &fs->buffers[record->first], record->version);
    list_for_each (jinode, &transaction->inodes, jbd2_inode_t, link)
        unpin(jinode->file, pin_of(transaction->tid));
    list_for_each (extent, &transaction->freed, fact_t, owned)
        ext4_mb_release(fs, extent);
}

// The log must have room for the next transaction at its largest, which is one handle over its
// limit.
static bool is_short_of_space(const ext4_t *fs) {
    const journal_t *journal = fs->journal;
    int64_t needed = max_transaction_blocks(journal) + journal->blocks / 8 + 16;
    return journal->blocks - (journal->head - journal->tail) < needed;
}

static step_t commit_transaction(ext4_t *fs) {
    journal_t *journal = fs->journal;
    struct {
        const logged_t *records;
    } *f = NULL;
    BEGIN(&journal->thread, f);
    AWAIT(jbd2_journal_wait_updates(journal));
    journal->committing = journal->running;
    journal->running = NULL;
    event_cancel(&journal->timer);
    f->records = log_freeze(fs, journal->committing);
    journal->needs_checkpoint = is_short_of_space(fs);
    enter_phase(journal, COMMIT_PHASE_DATA);
    if (fs->buffers[journal->superblock].version == 0)
        AWAIT(jbd2_write_superblock(fs, false));
    AWAIT(for_ordered_data(fs, true));
    enter_phase(journal, COMMIT_PHASE_LOG);
    journal->log_io = (io_batch_t){.pending = 1, .done = log_written};
    AWAIT(log_submit(fs, f->records->sequence, journal->head - 1,
                     (batch_write_t){.batch = &journal->log_io}));
    batch_put(&journal->log_io);
    AWAIT(for_ordered_data(fs, false));
    AWAIT(wait_for_log(fs, &journal->log_io, journal->head - 1 - f->records->sequence));
    AWAIT(journal_submit_commit_record(fs));

    release_blocks(fs, f->records);
    log_forget(fs);
    journal->committed = journal->committing->tid;
    journal->committing = NULL;
    enter_phase(journal, COMMIT_PHASE_NONE);
    wake_up_all(&journal->waiters);
    END;
}

// No handle has started since the last transaction froze, so all that has changed is free to go
// home.
static step_t jbd2_log_do_checkpoint(ext4_t *fs) {
    journal_t *journal = fs->journal;
    thread_t *thread = &journal->thread;
    struct {
        file_t *file;
    } *f = NULL;
    BEGIN(thread, f);
    enter_phase(journal, COMMIT_PHASE_CHECKPOINT);
    if (journals_data()) {
        walk_files (f->file, &fs->sb->files, place)
            AWAIT(fs->sb->writeback->fdatawrite(thread, f->file, 0, EXTENT_END, RULE_CHECKPOINT));
        walk_files (f->file, &fs->sb->files, place)
            AWAIT(filemap_fdatawait(thread, f->file, RULE_CHECKPOINT));
    }
    AWAIT(sync_blockdev(thread, fs, RULE_CHECKPOINT));
    AWAIT(ext4_issue_flush(thread, fs, RULE_CHECKPOINT));
    journal->tail = journal->head;
    AWAIT(jbd2_write_superblock(fs, uses_fua(fs)));
    AWAIT(stand_in_for_fua(fs, RULE_CHECKPOINT));
    journal->needs_checkpoint = false;
    enter_phase(journal, COMMIT_PHASE_NONE);
    END;
}

static step_t kjournald2(thread_t *thread) {
    ext4_t *fs = super_blocks[thread->device].fs_data;
    journal_t *journal = fs->journal;
    BEGIN_BARE(thread);
    for (;;) {
        while (journal->requested <= journal->committed)
            AWAIT(sleep_on(thread, &journal->idle, THREAD_SLEEPING,
                           cause_comparing(RULE_NO_WORK, thread->device, 0, 0)));
        AWAIT(commit_transaction(fs));
        if (journal->needs_checkpoint)
            AWAIT(jbd2_log_do_checkpoint(fs));
    }
    END;
}

static void commit_timeout(event_t *event) {
    journal_t *journal = container_of(event, journal_t, timer);
    jbd2_log_start_commit(journal, journal->running->tid);
}

void jbd2_journal_start_thread(ext4_t *fs) {
    fs->journal->timer.fire = commit_timeout;
    daemon_start(&fs->journal->thread, kjournald2, ROLE_JOURNAL, device_id(fs), PRIO_DAEMON, false);
}

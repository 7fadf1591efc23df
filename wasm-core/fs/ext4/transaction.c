// start_this_handle() and do_get_write_access() of fs/jbd2/transaction.c.
//
// Changes gather in the running transaction. Its blocks may not go home, since the medium would
// then have half of a change. Without a journal they are simply dirty at once.
// A commit holds handles up twice: it admits none until those that are open have ended, and a block
// cannot be changed while it is on its way to the log. Files share the blocks of the inode table,
// so one file's commit stops write() to its neighbours, however little is dirty. Leaves out waiting
// for any block but the inode's and the group descriptor.
#include "fs/ext4/transaction.h"

#include "fs/ext4/buffer.h"
#include "fs/ext4/facts.h"
#include "mm/file_io.h"

transaction_t *jbd2_get_transaction(journal_t *journal) {
    if (!journal->running) {
        journal->running = &journal->transactions[journal->next_tid % 2];
        *journal->running = (transaction_t){.tid = journal->next_tid++, .since_ns = now_ns()};
        event_schedule(&journal->timer,
                       now_ns() + settings->fs.commit_interval_ns + settings->fs.timer_slack_ns);
    }
    return journal->running;
}

void jbd2_log_start_commit(journal_t *journal, int64_t tid) {
    journal->requested = max(journal->requested, tid);
    wake_up_all(&journal->idle);
}

static step_t wait_for_journal(thread_t *thread, const journal_t *journal, wait_queue_t *queue,
                               cause_t cause) {
    cause.actor = journal->thread.id;
    cause.object = journal->thread.device;
    return sleep_on(thread, queue, THREAD_WAITING_IO, cause);
}

step_t jbd2_complete_transaction(thread_t *thread, journal_t *journal, int64_t tid, rule_t work) {
    int64_t *wanted = NULL;
    BEGIN(thread, wanted);
    *wanted = tid;
    if (tid > journal->committed)
        jbd2_log_start_commit(journal, tid);
    while (*wanted > journal->committed)
        AWAIT(wait_for_journal(
            thread, journal, &journal->waiters,
            cause_during(work, cause_comparing(RULE_JOURNAL_COMMIT, 0, *wanted, 0))));
    END;
}

// Once the next transaction has touched a block, the log gets a copy and nobody has to wait.
static bool is_shadowed(const journal_t *journal, const buffer_head_t *bh) {
    return journal->phase == COMMIT_PHASE_LOG && bh->tid == journal->committing->tid;
}

// Why a handle that needs this block cannot start, or RULE_NONE.
static cause_t obstacle(ext4_t *fs, const buffer_head_t *bh, handle_type_t type) {
    journal_t *journal = fs->journal;
    const transaction_t *running = journal->running;
    if (running && journal->phase == COMMIT_PHASE_LOCKED && type != HANDLE_CONVERTS)
        return cause_comparing(RULE_TRANSACTION_LOCKED, 0, running->tid, 0);
    if (journal->needs_checkpoint)
        return cause_comparing(RULE_LOG_SPACE, 0, journal->head - journal->tail, journal->blocks);
    if (running && running->blocks >= max_transaction_blocks(journal)) {
        jbd2_log_start_commit(journal, running->tid);
        return cause_comparing(RULE_TRANSACTION_FULL, 0, running->blocks,
                               max_transaction_blocks(journal));
    }
    if (is_shadowed(journal, bh) ||
        (type == HANDLE_ALLOCATES && is_shadowed(journal, &fs->buffers[EXT4_GROUP])))
        return cause_comparing(RULE_SHADOW_BUFFER, 0, journal->committing->tid, 0);
    return cause_of(RULE_NONE);
}

step_t ext4_journal_start(thread_t *thread, ext4_t *fs, int64_t ino, rule_t work) {
    return ext4_journal_start_as(thread, fs, ino, HANDLE_PLAIN, work);
}

step_t ext4_journal_start_as(thread_t *thread, ext4_t *fs, int64_t ino, handle_type_t type,
                             rule_t work) {
    journal_t *journal = fs->journal;
    const buffer_head_t *bh = &fs->buffers[inode_block(ino)];
    cause_t cause = cause_of(RULE_NONE);
    BEGIN_BARE(thread);
    while (journal) {
        cause = obstacle(fs, bh, type);
        if (cause.rule != RULE_NONE) {
            AWAIT(wait_for_journal(thread, journal, &journal->handles, cause_during(work, cause)));
        } else if (bh->tid < journal->next_tid - (journal->running != NULL) &&
                   (flags_at(fs->bdev, bh->block) & EXTENT_WRITEBACK)) {
            thread->awaited_file = fs->bdev;
            thread->awaited_block = bh->block;
            cause = cause_comparing(RULE_BUFFER_LOCKED, device_id(fs), bh->block, 0);
            AWAIT(sleep_on(thread, &fs->bdev->io_waiters, THREAD_WAITING_IO,
                           cause_during(work, cause)));
        } else {
            jbd2_get_transaction(journal);
            break;
        }
    }
    fs->version++;
    END;
}

// The timer is late, so a handle may be the first to see that the transaction has expired.
void ext4_journal_stop(ext4_t *fs) {
    const transaction_t *running = fs->journal ? fs->journal->running : NULL;
    if (running && now_ns() >= running->since_ns + settings->fs.commit_interval_ns)
        jbd2_log_start_commit(fs->journal, running->tid);
}

void ext4_keep_handle(ext4_t *fs, handle_t *handle, const thread_t *thread) {
    if (!fs->journal)
        return;
    handle->thread = thread;
    list_add_tail(&fs->journal->open_handles, &handle->link);
}

void ext4_close_handle(ext4_t *fs, handle_t *handle) {
    if (!handle->thread)
        return;
    handle->thread = NULL;
    list_del(&fs->journal->open_handles, &handle->link);
    wake_up_all(&fs->journal->updates);
    ext4_journal_stop(fs);
}

void ext4_dirty_metadata(ext4_t *fs, int64_t block) {
    buffer_head_t *bh = &fs->buffers[block];
    transaction_t *running = fs->journal ? fs->journal->running : NULL;
    if (!fs->mounted || bh->version == fs->version)
        return;
    bh->version = fs->version;
    if (!running) {
        mark_buffer_dirty(fs, bh, bh->version);
    } else if (bh->tid != running->tid) {
        bh->tid = running->tid;
        running->blocks++;
        list_add_tail(&running->buffers, &bh->link);
        clear_buffer_dirty(fs, bh);
    }
}

void ext4_mark_inode_dirty(file_t *file, bool datasync) {
    ext4_t *fs = ext4_of(file);
    ext4_inode_t *inode = EXT4_I(file);
    ext4_dirty_metadata(fs, inode_block(inode->ino));
    fact_of_inode(file);
    if (fs->journal && fs->journal->running)
        inode->sync_tid = fs->journal->running->tid;
    if (datasync)
        inode->datasync_tid = inode->sync_tid;
}

void jbd2_file_inode(file_t *file, int64_t first, int64_t end) {
    transaction_t *running = ext4_of(file)->journal->running;
    ext4_inode_t *inode = EXT4_I(file);
    jbd2_inode_t *jinode = &inode->jinode[running->tid % 2];
    if (jinode->tid != running->tid) {
        *jinode = (jbd2_inode_t){.file = file, .tid = running->tid};
        list_add_tail(&running->inodes, &jinode->link);
    }
    inode->dirty_start = inode->dirty_end > 0 ? min(inode->dirty_start, first) : first;
    inode->dirty_end = max(inode->dirty_end, end);
}

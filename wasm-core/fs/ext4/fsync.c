// ext4_sync_file() of fs/ext4/fsync.c, and ext4_sync_fs() of super.c. The kernel has written the
// data and waited for it by now.
//
// With a journal, fsync() commits the transaction that last changed the inode, and so saves every
// name that is in it too. Without one it writes the blocks that lead to the file, but no bitmap.
#include "fs/ext4/buffer.h"
#include "fs/ext4/commit.h"
#include "fs/ext4/operations.h"
#include "fs/ext4/transaction.h"
#include "fs/ext4/trips.h"

// If the commit has yet to send its flush, that serves the caller's data too.
static bool will_send_data_barrier(const journal_t *journal, int64_t tid) {
    if (journal->committing && journal->committing->tid == tid)
        return journal->phase < COMMIT_PHASE_FLUSH;
    return tid > journal->committed;
}

static step_t commit_and_flush(thread_t *thread, ext4_t *fs, int64_t tid, rule_t work) {
    bool *needs_barrier = NULL;
    BEGIN(thread, needs_barrier);
    *needs_barrier = !will_send_data_barrier(fs->journal, tid);
    AWAIT(jbd2_complete_transaction(thread, fs->journal, tid, work));
    if (*needs_barrier)
        AWAIT(ext4_issue_flush(thread, fs, work));
    END;
}

// It goes on upward for as long as a name is new.
static step_t ext4_fsync_nojournal(thread_t *thread, file_t *file) {
    ext4_t *fs = ext4_of(file);
    struct {
        ext4_inode_t *inode;
    } *f = NULL;
    BEGIN(thread, f);
    fs->sb->writeback->mark_clean(file);
    for (f->inode = EXT4_I(file);; f->inode = EXT4_I(f->inode->parent)) {
        if (f->inode->directory_block > 0)
            AWAIT(sync_dirty_buffer(thread, fs, f->inode->directory_block, RULE_FSYNC));
        AWAIT(sync_dirty_buffer(thread, fs, inode_block(f->inode->ino), RULE_FSYNC));
        if (!f->inode->new_entry)
            break;
        f->inode->new_entry = false;
        if (!f->inode->parent) { // A task's own file is in the root.
            AWAIT(sync_dirty_buffer(thread, fs, EXT4_ROOT_DIRECTORY, RULE_FSYNC));
            break;
        }
    }
    AWAIT(ext4_issue_flush(thread, fs, RULE_FSYNC));
    END;
}

static step_t sync_regular_file(thread_t *thread, const file_t *file, int64_t tid) {
    BEGIN_BARE(thread);
    trips_begin(thread, file, tid);
    AWAIT(commit_and_flush(thread, ext4_of(file), tid, RULE_FSYNC));
    trips_end(thread, file);
    END;
}

step_t ext4_sync_file(thread_t *thread, file_t *file, bool datasync) {
    ext4_t *fs = ext4_of(file);
    const ext4_inode_t *inode = EXT4_I(file);
    if (!fs->journal)
        return ext4_fsync_nojournal(thread, file);
    if (file->kind == BUFFER_DIRECTORY)
        return jbd2_complete_transaction(thread, fs->journal, fs->journal->next_tid - 1,
                                         RULE_FSYNC);
    return sync_regular_file(thread, file, datasync ? inode->datasync_tid : inode->sync_tid);
}

// The metadata goes home last, and no flush follows it.
step_t ext4_sync_fs(thread_t *thread, super_block_t *sb) {
    ext4_t *fs = sb->fs_data;
    BEGIN_BARE(thread);
    if (fs->journal)
        AWAIT(commit_and_flush(thread, fs, fs->journal->next_tid - 1, RULE_SYNC));
    else
        AWAIT(ext4_issue_flush(thread, fs, RULE_SYNC));
    AWAIT(sync_blockdev(thread, fs, RULE_SYNC));
    END;
}

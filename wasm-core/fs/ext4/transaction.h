// Handles: the one way in which metadata changes.
#pragma once

#include "fs/ext4/state.h"

// Waits until the inode's block may be changed, and opens a handle with a new version. The caller
// then makes all of its changes without sleeping, so a commit has either all of them or none.
step_t ext4_journal_start(thread_t *thread, ext4_t *fs, int64_t ino, rule_t work);
void ext4_journal_stop(ext4_t *fs);

// The same for a handle that takes free blocks, or one that was reserved when they were taken.
typedef enum {
    HANDLE_PLAIN,
    HANDLE_ALLOCATES,
    HANDLE_CONVERTS
} handle_type_t;

step_t ext4_journal_start_as(thread_t *thread, ext4_t *fs, int64_t ino, handle_type_t type,
                             rule_t work);

// In place of ext4_journal_stop(), for a caller that has made its changes and may now sleep. No
// commit can begin between these two. Closing it twice does no harm.
void ext4_keep_handle(ext4_t *fs, handle_t *handle, const thread_t *thread);
void ext4_close_handle(ext4_t *fs, handle_t *handle);

// Inside a handle: this block has changed.
void ext4_dirty_metadata(ext4_t *fs, int64_t block);

// Inside a handle: this inode has. `datasync` if its data cannot be found without the change.
void ext4_mark_inode_dirty(file_t *file, bool datasync);

// Inside a handle: the commit has to write these blocks, before the log or into it.
void jbd2_file_inode(file_t *file, int64_t first, int64_t end);

// The running transaction, which is begun if there is none.
transaction_t *jbd2_get_transaction(journal_t *journal);

// Asks for a transaction's commit; and the same, sleeping until it is done.
void jbd2_log_start_commit(journal_t *journal, int64_t tid);
step_t jbd2_complete_transaction(thread_t *thread, journal_t *journal, int64_t tid, rule_t work);

// A transaction takes no more handles once it has a third of the log.
static inline int64_t max_transaction_blocks(const journal_t *journal) {
    return journal->blocks / 3;
}

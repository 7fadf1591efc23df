// A simple journal in ordered mode, after ext3 and jbd. Each local device has one, with a thread.
//
// Every write changes its file's times, and so joins the running transaction. One that allocates
// blocks also puts the file on the transaction's ordered list. A commit first writes the dirty data
// of all files on that list and waits for it, so that no committed metadata points at garbage. That
// is how one task's fsync() comes to wait for another's bulk write.
// Leaves out delayed allocation (with which ext4 waits for far less), checkpoints, a full journal,
// writers who wait for a locked transaction, and that appended data is found only after a commit.
#pragma once

#include "kernels/linux/state.h"

void journal_reserve(void);
void journal_start_threads(void);

// Call it before the blocks are changed.
void journal_note_write(file_t *file, int64_t offset, int64_t bytes);

// Whether this transaction of the device's journal has yet to be committed.
bool journal_is_pending(const bdi_writeback_t *wb, int64_t tid);

// Whether its commit has yet to begin.
bool journal_is_running(const bdi_writeback_t *wb, int64_t tid);

// The latest transaction that has anything in it.
int64_t journal_latest(const bdi_writeback_t *wb);

// Asks for the commit of a pending transaction, and sleeps until it is over. That includes a flush.
step_t jbd2_log_wait_commit(thread_t *thread, bdi_writeback_t *wb, int64_t tid, rule_t work);

void journal_describe(const bdi_writeback_t *wb);

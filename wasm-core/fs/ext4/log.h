// The log: what a transaction puts in it, how that is written, and what of it is on the medium.
#pragma once

#include "fs/ext4/state.h"
#include "mm/file_io.h"

// A block of the log that has been given its contents, and is not on the medium yet.
#define EXTENT_UNSTORED EXTENT_FS

// Fixes what a transaction's blocks hold, and gives them their places after the log's head.
// Returns the first record.
logged_t *log_freeze(ext4_t *fs, transaction_t *transaction);

// Submits blocks of the log. It fills in their cause itself.
step_t log_submit(ext4_t *fs, int64_t first, int64_t end, batch_write_t how);

// Writes the journal's superblock, which says where the log starts, and waits for it.
step_t jbd2_write_superblock(ext4_t *fs, bool fua);

// Some blocks of the log, or its superblock, have reached the medium.
void log_stored(ext4_t *fs, int64_t first, int64_t count);

// Drops the records that no picture has room for.
void log_forget(ext4_t *fs);

int64_t log_sector(const file_t *log, int64_t sequence);

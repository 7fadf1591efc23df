// When data ceases to be at risk.
//
// Data on the medium is of no use until recovery would find it. So a change that maps blocks makes
// a claim, which is met once that change would survive: when its transaction and all before it are
// whole in the log, or without a journal when its inode is home. fsck would then keep the file,
// if only in lost+found. This follows the medium as it changes, so it needs no recovery to be run.
#pragma once

#include "fs/ext4/state.h"

typedef struct {
    int64_t due; // A block of the log, or a version of an inode's block.
    int64_t tid;
    file_t *file; // NULL for the end of a transaction.
    int64_t first, count, truncations;
    uint32_t version; // Of data that is in the log itself, or else 0.
    link_t link;
} claim_t;

// Inside a handle: these blocks are now mapped, and marked as written.
void claim_blocks(file_t *file, int64_t first, int64_t count);

// The file's blocks from this one on have been freed.
void claims_withdraw(file_t *file, int64_t first);

void claim_add(ext4_t *fs, list_t *claims, claim_t claim);

// Meets those that are due by then.
void claims_meet(ext4_t *fs, list_t *claims, int64_t reached);

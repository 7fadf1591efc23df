// Gives out blocks and inodes, and takes them back. All of these are called inside a handle.
#pragma once

#include "fs/ext4/state.h"

#define RUN_BLOCKS 512

// Maps up to `count` blocks from `first` on, which lie in a row, and returns how many. With none
// the device is full, and the run has been stopped.
int64_t ext4_map_blocks(file_t *file, int64_t first, int64_t count, bool unwritten);

// The file's extents have changed. If its inode has no room for them, they have a block to change.
void ext4_ext_dirty(const file_t *file);

// Frees a file's blocks from this one on.
void ext4_free_blocks(file_t *file, int64_t first);

// Freed blocks may be used again.
void ext4_mb_release(ext4_t *fs, const fact_t *extent);

void ext4_new_inode(file_t *file);
void ext4_free_inode(file_t *file);

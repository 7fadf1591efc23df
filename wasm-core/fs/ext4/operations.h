// The functions that make up the tables in ext4.c. fs/fs.h says what each is for.
#pragma once

#include "fs/ext4/state.h"

// inode.c: a write() and a truncation.
step_t ext4_write_begin(thread_t *thread, file_t *file, int64_t offset, int64_t bytes, bool direct);
step_t ext4_truncate(thread_t *thread, file_t *file, int64_t blocks);
step_t ext4_release_file(thread_t *thread, file_t *file);
step_t ext4_alloc_da_blocks(thread_t *thread, file_t *file);
step_t ext4_evict_inode(thread_t *thread, file_t *file);

// page_io.c: data on its way to the drive.
step_t ext4_write_run(thread_t *thread, file_t *file, uint32_t tag, int64_t first, int64_t most,
                      const cause_t *cause, int64_t *submitted);
step_t ext4_direct_io(thread_t *thread, file_t *file, op_t op, int64_t first, int64_t count,
                      io_batch_t *batch);
void ext4_start_converter(ext4_t *fs);

// namei.c: names.
void ext4_give(file_t *file, path_t path, int64_t blocks);
bool ext4_exists(const file_t *file);
step_t ext4_create(thread_t *thread, file_t *file, path_t path);
step_t ext4_link(thread_t *thread, file_t *file, path_t to);
step_t ext4_rename(thread_t *thread, file_t *file, path_t from, path_t to);
step_t ext4_unlink(thread_t *thread, file_t *file, path_t path);

// fsync.c
step_t ext4_sync_file(thread_t *thread, file_t *file, bool datasync);
step_t ext4_sync_fs(thread_t *thread, super_block_t *sb);

// neighbour.c
void neighbour_start(ext4_t *fs);
void neighbour_prompt(const file_t *file);

// medium.c: where blocks lie, and what the drive has of them.
extern const mapping_t ext4_mapping;
int64_t ext4_bmap(const file_t *file, int64_t block);
drive_block_t drive_block_of(const io_t *io, int64_t at);
void remember_given_data(ext4_t *fs);

// describe.c: it only looks.
void ext4_describe(const super_block_t *sb);

// How many blocks from `first` on, at most `most`, have just `wanted` among the flags of `mask`.
int64_t blocks_with(const file_t *file, int64_t first, int64_t most, uint32_t mask,
                    uint32_t wanted);

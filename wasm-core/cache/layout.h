// Where files lie on their devices.
#pragma once

#include "cache/file.h"

// A file with index blocks finds this many of its blocks without one.
#define DIRECT_BLOCKS 8

// The blocks of a device's own metadata.
enum {
    SUPERBLOCK_BLOCK,
    INODE_BLOCK,
    BITMAP_BLOCK,
    METADATA_BLOCKS
};

// Gives every file its zone. Call it once, after all files have been created.
void layout_files(void);

int64_t file_sector(const file_t *file, int64_t block);
buffer_kind_t file_block_kind(const file_t *file, int64_t block);

// The index block that lists a block of a file, or NONE for a direct one.
static inline int64_t index_block_of(const file_t *file, int64_t block) {
    return block < DIRECT_BLOCKS ? NONE : (block - DIRECT_BLOCKS) / (file->block_bytes / 4);
}

// Whether the file may reach this size. If not, its device is full and the run is stopped.
bool file_fits(const file_t *file, int64_t size_bytes);

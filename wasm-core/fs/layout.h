// Where flat files lie on their devices.
#pragma once

#include "fs/fs.h"

// A file with index blocks finds this many of its blocks without one.
#define DIRECT_BLOCKS 8
#define INDEX_ENTRY_BYTES 4

// Files that are added before layout_device() share out the device. A later one gets what is left.
void layout_add_file(file_t *file);

// Enters files that have been given their sectors among a device's others, at this place.
void layout_list_files(super_block_t *sb, int32_t place, const file_table_t *files);
void layout_device(super_block_t *sb);

// The `bmap` of a file of index blocks, and that of a device's own metadata.
int64_t index_sector(const file_t *index, int64_t block);
int64_t metadata_sector(const file_t *file, int64_t block);

// The index block that lists a block of a file, or NONE for a direct one.
static inline int64_t index_block_of(const file_t *file, int64_t block) {
    int64_t entries = file->block_bytes / INDEX_ENTRY_BYTES;
    return block < DIRECT_BLOCKS ? NONE : (block - DIRECT_BLOCKS) / entries;
}

// Whether the file may reach this size. If not, its device is full and the run is stopped.
bool file_fits(const file_t *file, int64_t size_bytes);

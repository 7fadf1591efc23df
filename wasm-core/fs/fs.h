// A file system: where a file's blocks lie, and what must be written besides them to make it safe.
// Each has a file here and a line in registry.c. Every device has one mounted on it.
#pragma once

#include "mm/file.h"
#include "sim/table.h"

// How a kernel submits all that is dirty in a file, on a file system's behalf.
typedef step_t fdatawrite_t(thread_t *thread, file_t *file, rule_t work);

// A file system on one device.
typedef struct super_block {
    const struct fs *fs;
    queue_t *queue;
    fdatawrite_t *fdatawrite;
    void *fs_data;
    int64_t reserved_bytes; // At the start of the device, for a journal or other metadata.
    list_t files;           // Its data files, in order of their places.
    bool laid_out;          // The files that the run starts with have their places.
} super_block_t;

typedef struct fs {
    // While a scenario loads, in this order. `create` is also called for any file made later.
    void (*mount)(super_block_t *sb); // May be NULL.
    void (*create)(file_t *file);     // It must set the file's `bmap`.
    void (*lay_out)(super_block_t *sb);
    void (*start)(super_block_t *sb); // Its threads, after the kernel's own. May be NULL.

    // The rest are called by kernels that have an `fdatawrite`. They may block.
    // Before a write() changes these bytes. May be NULL.
    step_t (*write_begin)(thread_t *thread, file_t *file, int64_t offset, int64_t bytes);
    // Submits some dirty blocks, by the rules of file_write_run().
    step_t (*write_run)(thread_t *thread, file_t *file, uint32_t tag, int64_t first, int64_t most,
                        const cause_t *cause, int64_t *submitted);
    // The last step of fsync() or of sync(), when the data has been written and waited for.
    step_t (*fsync)(thread_t *thread, file_t *file, bool datasync);
    step_t (*sync_fs)(thread_t *thread, super_block_t *sb);

    void (*describe)(const super_block_t *sb); // Its records in the View. May be NULL.
} fs_t;

// One for each device.
extern super_block_t *super_blocks;

static inline super_block_t *sb_on(const queue_t *queue) {
    return &super_blocks[queue->device.id];
}

// Mounts what the settings name. A remote device, or a kernel with no `fdatawrite`, has flat files.
void filesystems_mount(fdatawrite_t *fdatawrite);

// A file system: where a file's blocks lie, and what must be written besides them to make it safe.
// Each has a file here and a line in registry.c. Every device has one mounted on it.
#pragma once

#include "mm/file.h"
#include "sim/table.h"

struct io_batch;
struct super_block;

// What a kernel's writeback does on a file system's behalf.
typedef struct {
    // Submits all that is dirty among these blocks, even if that means waiting for some first.
    step_t (*fdatawrite)(thread_t *thread, file_t *file, int64_t first, int64_t end, rule_t work);
    // Submits a file's dirty blocks that are not in flight.
    step_t (*flush)(thread_t *thread, file_t *file, rule_t work);
    // Puts a file on its flusher's list, as of so long ago, unless it is there.
    void (*mark_dirty)(file_t *file, int64_t age_ns);
    // Takes it off, if nothing of it is dirty.
    void (*mark_clean)(file_t *file);
} writeback_t;

// A name in a directory. The engine knows names only by their numbers.
typedef struct {
    file_t *directory;
    int32_t name;
} path_t;

// The calls of a file system that has names. One that a real kernel would refuse does nothing.
typedef struct {
    // Makes a file or a directory that is there before the run, with so many blocks.
    void (*give)(file_t *file, path_t path, int64_t blocks);
    // Makes the file or the directory under this name, unless it has been made before.
    step_t (*open)(thread_t *thread, file_t *file, path_t path);
    bool (*exists)(const file_t *file);
    step_t (*truncate)(thread_t *thread, file_t *file, int64_t blocks);
    step_t (*release)(thread_t *thread, file_t *file);
    step_t (*link)(thread_t *thread, file_t *file, path_t to);
    step_t (*rename)(thread_t *thread, file_t *file, path_t from, path_t to);
    step_t (*unlink)(thread_t *thread, file_t *file, path_t path); // Also rmdir().
    void (*call_returned)(const file_t *file); // Any call of the script that has this file.
    void (*list_facts)(const struct super_block *sb);
} names_t;

// A file system on one device.
typedef struct super_block {
    const struct fs *fs;
    queue_t *queue;
    const writeback_t *writeback;
    void *fs_data;
    int64_t reserved_bytes; // At the start of the device, for a journal or other metadata.
    int64_t write_pages;    // The most that one `write_begin` may be asked for.
    file_table_t files;     // Its data files, in order of their places.
    bool laid_out;          // The files that the run starts with have their places.
} super_block_t;

typedef struct fs {
    // While a scenario loads, in this order. `create` is also called for any file made later.
    void (*mount)(super_block_t *sb); // May be NULL.
    void (*create)(file_t *file);     // It must set the file's `bmap`.
    void (*lay_out)(super_block_t *sb);
    void (*start)(super_block_t *sb); // Its threads, after the kernel's own. May be NULL.

    // The rest are called by kernels that have a `writeback`. They may block.
    // Before a write() changes these bytes. May be NULL.
    step_t (*write_begin)(thread_t *thread, file_t *file, int64_t offset, int64_t bytes,
                          bool direct);
    // Submits blocks for O_DIRECT, by the rules of file_submit_direct().
    step_t (*direct_io)(thread_t *thread, file_t *file, op_t op, int64_t first, int64_t count,
                        struct io_batch *batch);
    // After a task has deleted a file that it does not know by name. May be NULL.
    step_t (*deleted)(thread_t *thread, file_t *file);
    // Submits some dirty blocks, by the rules of file_write_run().
    step_t (*write_run)(thread_t *thread, file_t *file, uint32_t tag, int64_t first, int64_t most,
                        const cause_t *cause, int64_t *submitted);
    // The last step of fsync() or of sync(), when the data has been written and waited for.
    step_t (*fsync)(thread_t *thread, file_t *file, bool datasync);
    step_t (*sync_fs)(thread_t *thread, super_block_t *sb);

    const names_t *names;                      // NULL if it has only flat files.
    void (*describe)(const super_block_t *sb); // Its records in the View. May be NULL.
} fs_t;

// One for each device.
extern super_block_t *super_blocks;

static inline super_block_t *sb_on(const queue_t *queue) {
    return &super_blocks[queue->device.id];
}

// Mounts what the settings name. A remote device, or a kernel with no `writeback`, has flat files.
void filesystems_mount(const writeback_t *writeback);

// What a kernel is to the rest of the engine: a small table of operations.
//
// Each family of kernels has a folder here. Each of its releases has a file in that folder's
// versions/, and a declaration in src/scenario/parts/. Nothing else knows which one is running.
#pragma once

#include "block/batch.h"
#include "fs/fs.h"
#include "kernels/common/process.h"

// One read or write that bypasses the cache, from its submission until the device has done it all.
typedef struct {
    withheld_t range; // Until then nobody is promised a write: see file_withhold().
    io_batch_t batch;
} dio_t;

typedef struct {
    // Called once, after all files exist and all tasks have their threads.
    void (*create)(void);

    // System calls. They may block.
    step_t (*write)(process_t *process, file_t *file, int64_t offset, int64_t bytes);
    step_t (*read)(process_t *process, file_t *file, int64_t offset, int64_t bytes);
    step_t (*fsync)(process_t *process, file_t *file);
    step_t (*sync)(process_t *process);
    step_t (*unlink)(process_t *process, file_t *file);

    // The rest may be NULL.
    step_t (*direct_io)(process_t *process, file_t *file, int64_t offset, int64_t bytes);
    // The same without the wait. The caller releases the range of a write when the batch is done.
    step_t (*submit_direct_io)(process_t *process, dio_t *dio, file_t *file, int64_t offset,
                               int64_t bytes);
    // For POSIX_FADV_DONTNEED: submits a file's dirty blocks, and does not wait for them.
    step_t (*start_writeback)(process_t *process, file_t *file);
    // With this, and calls to the file system's table, it can have more than flat files.
    const writeback_t *writeback;
    // Gives its own state to a file that is made while it runs. Those that the run starts with
    // are left to `mount` or `create`.
    void (*attach)(file_t *file);
    void (*mount)(void); // Called before files are given their places, so it can add its own.
    // Before the run: these blocks are dirty, and were made so after those named earlier.
    void (*plant)(file_t *file, int64_t first, int64_t count);
    void (*fork)(process_t *process);
    void (*exit)(process_t *process);
    void (*io_done)(const io_t *io);
    // A setting was written while the machine ran, and is already stored.
    void (*set)(const order_t *order, int64_t old_value);

    // These only look.
    int64_t (*bandwidth)(int32_t device);     // Its latest estimate of a device, in bytes a second.
    void (*marks)(int64_t bytes[MARK_COUNT]); // It leaves alone those that it does not have.
    void (*counters)(int64_t values[COUNTER_COUNT]); // Likewise.
    void (*describe)(int32_t focus_task);            // Adds the kernel's own records to the View.
    void (*describe_process)(const process_t *process);
} kernel_t;

extern const kernel_t freebsd_kernel, linux_2_4_kernel, linux_kernel, policy_kernel,
    write_through_kernel;

// One choice of the `kernel` setting.
typedef struct {
    const kernel_t *family;
    const void *version; // The family's own table of what differs between its releases.
} release_t;

// The one that the scenario chose.
const release_t *kernel_release(void);

static inline const kernel_t *kernel(void) {
    return kernel_release()->family;
}

// NONE for each mark that the kernel does not have.
void kernel_marks(int64_t bytes[MARK_COUNT]);

// Makes a new file known to its file system and to the kernel, before the run or during it.
void vfs_create(file_t *file);

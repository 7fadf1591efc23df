// The state of Linux 2.4's buffer cache, under the kernel's names.
//
// All devices share one list of dirty buffers, and one spinlock guards it. Kernel code is never
// preempted, so a thread keeps its CPU while it scans or spins. Every file is written as a block
// device is, and has no metadata.
// Leaves out the big kernel lock, timer ticks and the hash table.
#pragma once

#include "kernels/kernel.h"

#define NODEV NONE

// Work that the kernel does buffer by buffer is done here for up to this many at once.
#define BATCH_BUFFERS 32

// Buffers that are neighbours both on the dirty list and in their file.
typedef struct {
    link_t on_list, on_device, on_inode;
    file_t *file;
    int64_t first;
    int64_t sequence; // Of its first buffer, among all that were ever listed. NONE once it is off.
    int64_t ahead;    // Its rank, had no buffer been taken since the slots were handed out afresh.
    int64_t dirtied_ns;
    int32_t count;
    int32_t slot : 31;       // Its place in the index.
    uint32_t was_locked : 1; // It is one buffer, which was dirtied while it was in flight.
} run_t;

// What a file or a device has on the dirty list, and on its way out.
typedef struct {
    list_t runs;
    int64_t dirty;
    int64_t were_locked; // Runs with `was_locked`.
    int64_t locked;      // Taken from the list, and not yet written.
    wait_queue_t waiters;
} buffers_t;

#define TURNS_KEPT 64

// One hold of the lock, and the walk over the list that is made in it.
typedef struct {
    int32_t thread, device;
    int32_t sent_to; // The device of the last buffer that it took.
    int64_t listed;  // The length of the list beforehand.
    int64_t start, steps, taken;
    int64_t began_ns, ends_ns;
} walk_t;

typedef struct {
    thread_t thread;
    wait_queue_t asleep;
} daemon_t;

// All that differs between versions. Each has a file in versions/.
typedef struct {
    void (*boot)(void);
    // How many buffers may turn dirty before balance_dirty() would do anything new.
    int64_t (*buffers_before_balance)(void);
    // A writer calls it after dirtying buffers, if more are dirty than bdflush's limit.
    step_t (*balance_dirty)(thread_t *thread, int32_t device);
    step_t (*bdflush)(thread_t *thread); // What it does each time that it is woken.
    step_t (*kupdate)(thread_t *thread); // One round, with its sleep.
    // Submits all of a device's dirty buffers that are not in flight, for fsync() or sync().
    step_t (*write_unlocked_buffers)(thread_t *thread, int32_t device, rule_t work);
    int64_t (*launder_limit)(int32_t device); // What kswapd may write at once. NULL for no limit.
    void (*io_done)(const io_t *io);          // May be NULL.
} lru_version_t;

typedef struct {
    const lru_version_t *version;
    // The proposed patches that apply. Each version's boot reads the setting that it has.
    sweep_fix_choice_t sweep_fix;
    early_flush_choice_t early_flush;

    lock_t lru_list_lock;
    buffers_t all, *devices;
    int64_t finished; // Written buffers that are still on BUF_LOCKED.

    pool_t runs;
    int64_t next_sequence;
    int64_t *index;    // A Fenwick tree of how many buffers have been taken, by slot.
    int64_t all_taken; // Its sum.
    int32_t slots, slots_used;

    walk_t deep_walk; // The latest that stepped over more than it took.
    int32_t sweepers; // Threads in write_unlocked_buffers().
    int64_t walks, taken, skipped, deepest;

    // Only the View needs the latest turns with the lock.
    walk_t turns[TURNS_KEPT];
    int64_t nr_turns;

    daemon_t bdflush, kupdate, kswapd;
    wait_queue_t blk_buffers_wait, memory_wait;
    struct estimator *estimators;
    int32_t nr_estimators;
} lru_t;

extern lru_t *lru;

static inline bool is_fixed_by(sweep_fix_choice_t fix) {
    return lru->sweep_fix == fix;
}

static inline bool is_patched(void) {
    return lru->early_flush != EARLY_FLUSH_OFF;
}

static inline int64_t buffer_size(void) {
    return settings->fs.buffer_size_bytes;
}

static inline int64_t buffer_sectors(void) {
    return buffer_size() / SECTOR_SIZE;
}

// The memory that unsaved data may fill.
static inline int64_t memory_room(void) {
    return settings->machine.dirtyable_bytes * (100 - settings->machine.memory_pressure) / 100;
}

static inline buffers_t *buffers_of_file(const file_t *file) {
    return file->kernel_data;
}

static inline buffers_t *buffers_of(int32_t device) {
    return device == NODEV ? &lru->all : &lru->devices[device];
}

static inline int32_t device_of(const file_t *file) {
    return file->queue->device.id;
}

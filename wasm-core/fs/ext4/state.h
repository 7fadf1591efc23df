// The state of one ext4 and its journal, under the kernel's names where it has them.
//
// To follow a write(), read inode.c and page_io.c. To follow a change of metadata to the medium,
// read transaction.c, commit.c and buffer.c. Names are in namei.c. Recovery is not here: like
// e2fsck it is a program of its own, src/analysis/crash/recovery.ts, which is given only the
// blocks. docs/ext4.md lists what is left out.
#pragma once

#include "block/batch.h"
#include "fs/fs.h"
#include "sim/random.h"

// Where things lie, in blocks, as mke2fs places them on a small device. After the inodes come
// the blocks of further directories, the journal, and the blocks for files.
enum {
    EXT4_SUPERBLOCK = 0,
    EXT4_GROUP = 1,
    EXT4_BLOCK_BITMAP = 3,
    EXT4_ROOT_DIRECTORY = 4,
    EXT4_MORE_BITMAPS = 5, // They stand for those of all other groups.
    EXT4_INODE_BITMAP = 19,
    EXT4_EXTENT_TREES = 20, // They stand for those of all files.
    EXT4_INODE_TABLE = 35
};

#define INODES_PER_BLOCK 16
#define EXT4_ROOT_INO 2
#define EXT4_FIRST_INO 12

// A file's block that is dirty and not mapped is delayed.
enum {
    EXTENT_MAPPED = EXTENT_FS,        // It has a place.
    EXTENT_UNWRITTEN = EXTENT_FS << 1 // But reads as zeros.
};

// A dirty page of metadata whose block a transaction has taken back. It has nothing to write.
#define EXTENT_JOURNALLED EXTENT_FS

// One thing that metadata says: see facts.h.
typedef struct {
    report_fact_t says;
    file_t *file; // The one that it is about.
    int64_t kept; // Of an extent that a truncation has ended, the blocks that stayed in the file.
    link_t link, owned; // On the list of all, and while it holds on an inode's.
} fact_t;

// A block of metadata.
typedef struct {
    int64_t block;
    buffer_kind_t kind;
    uint32_t version, home_version; // In memory, and in its own place on the medium.
    int64_t tid;                    // The latest transaction that changed it.
    link_t link;                    // On that, while it runs.
    list_t claims;                  // Without a journal: see claims.h.
} buffer_head_t;

// A file with data that one transaction has to write: in order, or into the log.
typedef struct {
    file_t *file;
    int64_t tid;
    link_t link;
} jbd2_inode_t;

typedef struct {
    int64_t ino; // 0 until it is made, and once it is gone.
    int64_t links, disk_bytes;
    bool was_made, da_alloc_close, new_entry;
    int64_t sync_tid, datasync_tid, mtime_tick;
    int64_t truncations;
    jbd2_inode_t jinode[2]; // Only two transactions exist at a time, so parity tells them apart.
    int64_t dirty_start, dirty_end; // Its ordered data, of both transactions together.
    // Only for a task's own file: how far blocks are set aside for it, and in how many pieces.
    int64_t preallocated, nr_extents;
    // Only for a named file.
    file_t *parent;
    int64_t directory_block;
    fact_t *fact;
    list_t facts; // A file's extents, or a directory's entries.
} ext4_inode_t;

// A handle that stays open while its thread sleeps.
typedef struct {
    const thread_t *thread; // NULL while it is closed.
    link_t link;
} handle_t;

typedef struct {
    int64_t tid, since_ns;
    int64_t blocks; // That it will copy into the log.
    list_t buffers, inodes, freed, claims;
} transaction_t;

// Blocks in a row of the log. The log's blocks are counted from the start of the run.
typedef struct {
    int64_t sequence, count, tid;
    log_role_t role;
    // For copies: the blocks of a file, or of the device's inode, that they are of.
    file_t *file;
    int64_t first, home;
    uint32_t version;
    link_t link;
} logged_t;

typedef struct {
    thread_t thread;
    file_t *log;
    int64_t superblock, blocks; // The log follows its superblock.
    int64_t head, tail;
    transaction_t transactions[2];
    transaction_t *running, *committing; // Each may be NULL.
    commit_phase_t phase;
    bool needs_checkpoint; // No handle may start.
    int64_t next_tid, requested, committed, recoverable;
    list_t logged; // The latest.
    list_t claims; // Of transactions that recovery would not yet replay.
    file_t *in_hand;
    io_batch_t log_io; // The descriptors and copies that are on their way.
    list_t open_handles;
    event_t timer;
    wait_queue_t idle, waiters, handles, updates;
} journal_t;

// A task's calls of fsync(): see trips.c.
#define TIMED_TASKS 8

typedef struct {
    const thread_t *thread;
    int64_t tid;
    bool under_way, has_last;
    view_fsync_t present, last;
} trips_t;

// Where named files get their blocks: see mballoc.c.
typedef struct {
    int64_t first, blocks;
    int32_t *in_use; // For each run.
    int64_t lowest_free, next, end;
    bool has_picked;
} allocator_t;

// What the View shows of the drive: see medium.c.
#define DRIVE_BLOCKS_MAX 128
typedef struct {
    file_t *file;
    int64_t block, place, flushes;
    uint32_t version;
} drive_block_t;

typedef struct {
    super_block_t *sb;
    uint32_t version, first_version; // Each handle makes a new one.
    file_t *bdev;                    // The device's inode, whose pages are the metadata.
    buffer_head_t *buffers;
    int64_t nr_buffers, next_directory_block;
    file_table_t named;
    int64_t nr_named, lowest_free_ino;
    int64_t *deleted_s; // For each inode: NEVER while it is in use, and NONE if it never was.
    bool has_given_files, mounted;
    list_t facts;
    allocator_t allocator;
    const file_t *last_to_preallocate;
    random_t random;    // For the sizes of bios.
    journal_t *journal; // NULL if it has none.
    pool_t claims, logged, io_ends;
    trips_t trips[TIMED_TASKS];

    thread_t converter;
    list_t to_convert;
    wait_queue_t converter_idle;

    thread_t neighbour;
    event_t neighbour_due;
    bool neighbour_wanted;
    wait_queue_t neighbour_idle;

    bool small;
    int64_t nr_completed, nr_stored;
    drive_block_t *completed, *stored;
} ext4_t;

static inline ext4_t *ext4_of(const file_t *file) {
    return sb_on(file->queue)->fs_data;
}

static inline ext4_inode_t *EXT4_I(const file_t *file) {
    return file->fs_data;
}

static inline int32_t device_id(const ext4_t *fs) {
    return fs->sb->queue->device.id;
}

static inline int64_t inode_block(int64_t ino) {
    return EXT4_INODE_TABLE + (max(ino, 1) - 1) / INODES_PER_BLOCK;
}

static inline uint32_t flags_at(const file_t *file, int64_t block) {
    return extent_at(&file->extents, block)->state.flags;
}

// Whether the journal has had a commit since it was mounted, before the run began.
static inline bool was_used_before(const ext4_t *fs) {
    return fs->journal && fs->has_given_files && settings->fs.last_used_ns > 0;
}

static inline bool journals_data(void) {
    return settings->fs.data == DATA_JOURNAL;
}

static inline bool delays_allocation(void) {
    return settings->fs.delalloc && !journals_data();
}

// The flag with which a transaction pins data.
static inline uint32_t pin_of(int64_t tid) {
    return (EXTENT_PINNED & -EXTENT_PINNED) << (tid % 2);
}

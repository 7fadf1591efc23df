// A file: where it lies on its device, and the state of its blocks in memory and on the medium.
//
// This is what every kernel's cache has in common. When to dirty, submit and wait is left to them.
// Metadata is a file too, for the kernels that have any. A deleted file's place is taken by
// its successor.
#pragma once

#include "block/queue.h"
#include "machine/lock.h"
#include "mm/extent.h"
#include "mm/file_table.h"

// Bytes of whole blocks in each state.
typedef struct {
    int64_t cached, clean, dirty, writeback, at_risk;
    int64_t durable; // The latest version is on the medium.
} tally_t;

// The same for a group of files that are written back together, as far as a kernel needs it.
typedef struct {
    int64_t dirty, writeback;
} group_tally_t;

// Blocks whose writer has let go of the file, but is still in its write().
typedef struct {
    int64_t first, count;
    link_t link;
} withheld_t;

// What a file system adds to files whose blocks are found through metadata.
typedef struct {
    int64_t (*contiguous)(const struct file *file, int64_t block); // How many lie in a row from it.
    buffer_kind_t (*kind_of)(const struct file *file, int64_t block);
    void (*passes)(io_t *io, page_stage_t stage); // A write is started, completed or stored.
} mapping_t;

typedef struct file {
    int32_t id;         // Its place among the machine's files.
    int32_t place;      // And among those of its file system, once they are laid out.
    int32_t task, copy; // Who uses it. NONE for a device's own metadata.
    int32_t group;      // The cgroup that its pages are charged to: see mm/memcontrol.h.
    queue_t *queue;
    int64_t block_bytes;
    int64_t wanted_bytes; // How large it may become. NEVER if there is no telling.
    bool preexisting;     // It starts out whole on the medium, to be read.
    bool rewritten;       // Although it is preexisting, its task also writes to it.
    bool same_contents;   // What is written to it equals what the medium holds.
    bool was_deleted;
    bool named; // A script knows it by name. `number` is its place among the script's.
    int32_t number;
    bool packed;                // The next file lies right behind it.
    buffer_kind_t kind;         // BUFFER_SUPERBLOCK for the file of all of a device's own metadata.
    struct file *index;         // A data file's index blocks, if it has them.
    const struct file *indexed; // And the way back.
    int64_t first_sector, zone_bytes; // Its part of the device: see fs/layout.c.
    int64_t (*bmap)(const struct file *file, int64_t block); // Its file system's: a block's sector.
    const mapping_t *mapping;                                // NULL for a flat file.
    int64_t size_bytes;
    extent_map_t extents;
    tally_t tally;
    tally_t *device_tally;
    group_tally_t *group_tally;           // May be NULL.
    int64_t unacked_first, unacked_count; // Changed by a write() that has yet to return.
    list_t withheld;
    int64_t newest_stored_ns; // The time of the latest write known to have reached the medium.
    int64_t reclaim_cursor;
    lock_t lock;
    wait_queue_t io_waiters; // Woken whenever one of its I/Os completes.
    void *kernel_data, *fs_data;
} file_t;

typedef struct {
    file_table_t files;
    tally_t tally; // Of all files.
    tally_t *device_tallies;
    int64_t peak_level;
    bool level_is_dirty_only; // The kernel does not count what is in flight.
    int32_t full_device;
    int64_t all_durable_ns;          // When the last data at risk last ceased to be, or NONE.
    void (*all_durable)(void);       // Called then. May be NULL.
    void (*io_done)(const io_t *io); // The kernel's part in a completion.
} cache_t;

ARENA_FIXED(cache_t, cache, ARENA_CACHE, ARENA_SETTINGS);

// The lowest and highest level since a watcher last reset them. Not part of the simulated state.
typedef struct {
    int64_t least, most;
} level_watch_t;

extern level_watch_t level_watch;

void cache_create(int64_t nr_files, void (*io_done)(const io_t *io));

// A task's file must then be given to vfs_create(), once its user has filled in what it knows.
file_t *file_create(queue_t *queue, int64_t block_bytes, int64_t wanted_bytes, bool preexisting);

// From now on the file's blocks count in this tally, and no longer in the one that it had.
void file_join_group(file_t *file, group_tally_t *group_tally);

// The next of the files that a task fills in turn, or NULL after the last.
static inline file_t *next_packed_file(const file_t *file) {
    return file->packed ? cache->files.at[file->id + 1] : NULL;
}

static inline int64_t file_sector(const file_t *file, int64_t block) {
    return file->bmap(file, block);
}

// The blocks of a device's own metadata.
enum {
    SUPERBLOCK_BLOCK,
    INODE_BLOCK,
    BITMAP_BLOCK,
    METADATA_BLOCKS
};

buffer_kind_t file_block_kind(const file_t *file, int64_t block);

// The "dirty level", as kernels count it. A block that is dirtied in flight counts twice.
static inline int64_t tally_level(const tally_t *tally) {
    return tally->dirty + tally->writeback;
}

// The level that this machine's kernel watches.
static inline int64_t cache_level(void) {
    return cache->level_is_dirty_only ? cache->tally.dirty : tally_level(&cache->tally);
}

static inline bool block_is_durable(const block_state_t *state) {
    return state->version > 0 && !(state->flags & (EXTENT_AT_RISK | EXTENT_DELETED));
}

// Whole blocks, and blocks that are at least begun. The size of a block is a power of two.
static inline int64_t blocks_in(const file_t *file, int64_t bytes) {
    return bytes >> __builtin_ctzll((uint64_t)file->block_bytes);
}

static inline int64_t blocks_for(const file_t *file, int64_t bytes) {
    return blocks_in(file, bytes + file->block_bytes - 1);
}

static inline int64_t file_blocks(const file_t *file) {
    return blocks_for(file, file->size_bytes);
}

// The only way to change the state of blocks. It keeps the derived flags and all tallies right.
typedef void block_edit_t(block_state_t *state, int64_t argument);
void file_edit(file_t *file, int64_t first, int64_t count, block_edit_t *edit, int64_t argument);

void file_set_flags(file_t *file, int64_t first, int64_t count, uint32_t flags);
void file_clear_flags(file_t *file, int64_t first, int64_t count, uint32_t flags);

// Takes those blocks out of the cache that are neither dirty nor in flight.
void file_drop_clean(file_t *file, int64_t first, int64_t count);

// Copies bytes into the cache. Returns how many blocks turned dirty. The caller holds the file's
// lock, and calls file_acknowledge() as its write() returns.
int64_t file_dirty(file_t *file, int64_t offset, int64_t bytes);
void file_acknowledge(file_t *file);

// The same for O_DIRECT: the blocks have a new version, but not in the cache.
void file_write_direct(file_t *file, int64_t offset, int64_t bytes);

// Between these two, the latest write to the range counts as not acknowledged.
void file_withhold(file_t *file, withheld_t *range, int64_t offset, int64_t bytes);
void file_release(file_t *file, withheld_t *range);

// Forgets blocks of a file that is being deleted, dirty or not. It leaves those in flight.
void file_discard(file_t *file, int64_t first, int64_t count);

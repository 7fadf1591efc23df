// The state of every block of a file, held as runs of blocks that are alike.
//
// Cost follows changes, not bytes: 200 GiB of dirty data written in order is a few extents. They
// are split on demand and merged with like neighbours, and together they cover every block, so a
// lookup always finds one. Like the tags of Linux's xarray, each tree node knows which flags occur
// beneath it, so "the next dirty block" is found without visiting the clean ones.
//
// When there are very many extents, those of a scattered file that have settled are handed over to
// settled.h, and one placeholder stands for all between two busy ones. Callers never see that: they
// get a copy, which may be shorter than the run of like blocks, and lasts for a few more lookups.
#pragma once

#include "sim/base.h"

enum {
    EXTENT_CACHED = 1 << 0,    // It takes up memory.
    EXTENT_DIRTY = 1 << 1,     // Changed since it was last submitted.
    EXTENT_WRITEBACK = 1 << 2, // In flight to the device. It may be dirty again already.
    EXTENT_LOCKED = 1 << 3,    // Being read in.
    EXTENT_TOWRITE = 1 << 4,   // It was dirty when a sync began.
    // These two follow from the rest, and are kept as flags so that they can be searched for.
    EXTENT_CLEAN = 1 << 5,   // Cached and idle, so it can be dropped.
    EXTENT_AT_RISK = 1 << 6, // The medium lacks its latest version.
    EXTENT_DELETED = 1 << 7, // Its file was deleted, and no later one has written here.
    EXTENT_SYNCED = 1 << 8, // It is at risk, although an fsync() since its last write has returned.
    EXTENT_PRESENT = 1 << 9,    // Derived too: there is something here for a deletion to forget.
    EXTENT_REACHABLE = 1 << 10, // Recovery would find its place: see mm/durable.h.
    EXTENT_PINNED = 3 << 11,    // A journal keeps it from going home. A bit for each transaction.
    EXTENT_FS = 1 << 13,        // This bit and the next are a file system's own.
    EXTENT_KERNEL = 1 << 15,    // This bit and those above are a kernel's own.
};

typedef struct {
    uint32_t flags;
    uint32_t version;          // How often it has been written to. 0 for a hole.
    uint32_t durable_version;  // The version that would survive a power cut.
    uint32_t stranded_version; // One on the medium that recovery would not find, or 0.
    int64_t dirty_since_ns;    // When it last turned dirty, or 0 if it is not at risk.
    int64_t at_risk_since_ns;  // The time of its oldest write that is not durable, or 0.
} block_state_t;

static inline bool block_is_hole(const block_state_t *state) {
    return state->flags == 0 && state->version == 0;
}

typedef struct extent {
    int64_t first, count;
    block_state_t state;
    struct extent *prev, *next; // In order of block. Outside extent.c, use extent_after().
    struct extent *parent, *child[2];
    const struct extent_map *map; // NULL once it is freed.
    uint32_t priority, flags_below;
} extent_t;

#define EXTENT_HINTS 4

typedef struct extent_map {
    extent_t *root;
    extent_t *newest; // It may be lower in the tree than its priority asks. NULL if it is gone.
    struct settled *settled; // NULL until the file is scattered.
    int32_t nr_extents;
    uint32_t salt; // Keeps its shortcuts apart from those of other files. 0 if it has none.
    // Where the latest changes ended. A writer, the flusher and the completions each
    // move through the file in order, so the next change is usually at one of these.
    extent_t *hints[EXTENT_HINTS];
    uint32_t misses;
} extent_map_t;

#define EXTENT_END (INT64_C(1) << 52)

static inline int64_t extent_end(const extent_t *extent) {
    return extent->first + extent->count;
}

// Neighbours whose times fall within the same grain_of() count as alike, and merging keeps the
// older time. So an age can be too high by one grain, and a steady writer adds one extent a grain.
void extents_create(void);

// From now on any file with more extents than this is scattered, however few the others have.
void extents_settle_beyond(int32_t nr_extents);

// Lookups keep notes outside the arena, which mean nothing once a checkpoint has overwritten it.
void extents_forget_lookups(void);

void extent_map_init(extent_map_t *map);

const extent_t *extent_at(const extent_map_t *map, int64_t block);

// NULL after the last.
const extent_t *extent_after(const extent_map_t *map, const extent_t *extent);

// The first extent that has one of the flags and ends after the block, or NULL.
const extent_t *extent_find(const extent_map_t *map, int64_t block, uint32_t flags);

// Calls `edit` on the state of each run of blocks in the range.
typedef void extent_edit_t(block_state_t *state, int64_t count, void *context);
void extent_edit(extent_map_t *map, int64_t first, int64_t count, extent_edit_t *edit,
                 void *context);

// The tree that holds a file's extents, for extent.c alone. It does not ask which are alike.
#pragma once

#include "mm/extent.h"

enum {
    LEFT,
    RIGHT
};

void extent_trees_create(void);

// In all files together.
int32_t nr_extents_in_all(void);

// From now on lookups in this tree try a table first, which pays for a very large one.
void extent_tree_use_shortcuts(extent_map_t *map);

static inline bool extent_holds(const extent_t *extent, int64_t block) {
    return (uint64_t)(block - extent->first) < (uint64_t)extent->count;
}

extent_t *extent_tree_lookup(const extent_map_t *map, int64_t block);

// The first from this one on that has one of the flags, or NULL.
const extent_t *extent_tree_next_with(const extent_t *extent, uint32_t flags);

void extent_set_state(extent_t *extent, const block_state_t *state);

// Adds like blocks at its end. The caller takes them from the next.
void extent_grow(extent_t *extent, int64_t count, const block_state_t *state);

// Takes some blocks off one side of an extent. They become a new one in this state, which is
// returned.
extent_t *extent_split(extent_map_t *map, extent_t *extent, int side, int64_t count,
                       const block_state_t *state);

// Joins an extent to the one before it, which is returned. Its blocks count as in this state.
extent_t *extent_join_previous(extent_map_t *map, extent_t *extent, const block_state_t *state);

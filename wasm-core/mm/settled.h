// A compact record of a file's settled blocks: those to which nothing is happening.
//
// Random writes leave millions of single clean blocks, and an extent for each would soon take more
// memory than all that is dirty. Such blocks have few different states, so here each takes one
// byte, which is a place in a palette. Nothing is lost. Only extent.c uses this.
#pragma once

#include "mm/extent.h"

typedef struct settled settled_t;

// Every block starts as a hole.
settled_t *settled_create(void);

// Records the state of some blocks. If it is not settled, or they are many, or the palette is full,
// it changes nothing and returns false.
bool settled_put(settled_t *settled, int64_t first, int64_t count, const block_state_t *state);

// Makes them holes again.
void settled_forget(settled_t *settled, int64_t first, int64_t count);

// Gives the state of a block, and returns how many from it on are sure to have the same.
int64_t settled_get(const settled_t *settled, int64_t block, block_state_t *state);

// The first block from this one on that has one of the flags, or NEVER.
int64_t settled_find(const settled_t *settled, int64_t block, uint32_t flags);

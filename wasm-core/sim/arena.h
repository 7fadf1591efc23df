// The one block of memory that holds all simulated state.
//
// A checkpoint is a copy of the used part. The arena always starts at the same address, so the
// pointers inside it survive being copied back, even into another Wasm instance. A module may keep
// a static pointer into the arena if it sets it only while the scenario loads: an instance loads
// the scenario before it restores a checkpoint, and loading is deterministic.
//
// Nothing is ever freed, except to a pool for reuse as the same type.
#pragma once

#include "sim/base.h"

#ifdef __wasm__
extern char arena[] __asm__("__heap_base");
#else
extern char arena[];
#endif

// What nearly every event reads has a fixed place at the start, so no pointer has to be loaded.
enum {
    ARENA_CLOCK = 0,
    ARENA_HASH = ARENA_CLOCK + 104,
    ARENA_SCHED = ARENA_HASH + 8,
    ARENA_CACHE = ARENA_SCHED + 128,
    ARENA_SETTINGS = ARENA_CACHE + 128,
    ARENA_FIXED_BYTES = ARENA_SETTINGS + 2048
};

// Defines `name` as a constant pointer to such a place, which ends where `next` begins.
#define ARENA_FIXED(type, name, place, next)                                                       \
    _Static_assert(sizeof(type) <= (next) - (place), #name " has outgrown its place");             \
    static type *const name = (type *)(void *)&arena[place] // NOLINT(bugprone-macro-parentheses)

// Leaves only the fixed places, zeroed.
void arena_reset(void);

// Zeroed memory. It cannot fail: the run loop stops the run between events once the budget is
// spent.
void *arena_alloc(size_t bytes);
#define arena_new(type, count) ((type *)arena_alloc(sizeof(type) * (size_t)(count)))

size_t arena_used(void);

// Makes the first `bytes` the used part, ready to be overwritten by a checkpoint.
void *arena_resize(size_t bytes);

// Memory that begins so far into the arena, behind the used part. It lasts until that reaches it.
void *arena_shelf(size_t offset, size_t bytes);
bool arena_shelf_is_whole(void);

// Memory right behind the used part, until the next allocation. The shelf is lost.
void *arena_scratch(size_t bytes);

typedef struct {
    void *first_free;
    size_t item_bytes;
    bool typesafe; // Like SLAB_TYPESAFE_BY_RCU: a freed item may be read, to find that it is gone.
} pool_t;

// Memory that the caller must fill in. pool_new() zeroes it.
void *pool_alloc(pool_t *pool, size_t bytes);
void pool_free(pool_t *pool, void *item);
#define pool_new(pool, type)                                                                       \
    ((type *)__builtin_memset(pool_alloc(pool, sizeof(type)), 0, sizeof(type)))

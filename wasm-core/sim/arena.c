// A bump allocator over the end of Wasm memory, or over a static block in native builds.
#include "sim/arena.h"

#include "abi/settings.h"

static size_t used;

#ifdef __wasm__
#define WASM_PAGE 65536
extern char __heap_base[]; // NOLINT(bugprone-reserved-identifier): the linker's name
#define ARENA __heap_base

static void make_room(size_t bytes) {
    size_t wanted = ((size_t)ARENA + bytes + WASM_PAGE - 1) / WASM_PAGE;
    size_t present = __builtin_wasm_memory_size(0);
    if (wanted > present)
        SIM_ASSERT(__builtin_wasm_memory_grow(0, wanted - present + 16) != SIZE_MAX);
}
#else
// Pointers are twice as large here, and the last event may overshoot the budget.
static _Alignas(16) char ARENA[2L * STATE_BUDGET_BYTES];

static void make_room(size_t bytes) {
    SIM_ASSERT(bytes <= sizeof ARENA);
}
#endif

void arena_reset(void) {
    used = 0;
}

void *arena_alloc(size_t bytes) {
    char *block = ARENA + used;
    bytes = (bytes + 7) & ~(size_t)7;
    arena_resize(used + bytes);
    return __builtin_memset(block, 0, bytes);
}

size_t arena_used(void) {
    return used;
}

void *arena_resize(size_t bytes) {
    make_room(bytes);
    used = bytes;
    return ARENA;
}

void *pool_alloc(pool_t *pool, size_t bytes) {
    void **item = pool->first_free;
    if (!item)
        return arena_alloc(bytes);
    pool->first_free = *item;
    return __builtin_memset(item, 0, bytes);
}

void pool_free(pool_t *pool, void *item) {
    *(void **)item = pool->first_free;
    pool->first_free = item;
}

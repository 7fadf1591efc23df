// A bump allocator over the end of Wasm memory, or over a static block in native builds.
#include "sim/arena.h"

#include "abi/settings.h"

static size_t used;
static size_t shelf_offset; // 0 if there is no shelf.

#ifdef __wasm__
#define WASM_PAGE 65536

static void make_room(size_t bytes) {
    size_t wanted = ((size_t)arena + bytes + WASM_PAGE - 1) / WASM_PAGE;
    size_t present = __builtin_wasm_memory_size(0);
    // Each growth can set off the host's garbage collector, so the steps grow with the memory.
    if (wanted > present)
        SIM_ASSERT(__builtin_wasm_memory_grow(0, wanted - present + present / 8) != SIZE_MAX);
}
#else
// Pointers are twice as large here, and the last event may overshoot the budget.
#define BYTES_PER_FILE 1280L
_Alignas(16) char arena[2L * STATE_BUDGET_BYTES + BYTES_PER_FILE * FILES_MAX];

static void make_room(size_t bytes) {
    SIM_ASSERT(bytes <= sizeof arena);
}
#endif

// Under AddressSanitizer, a gap after each block and the items in a pool may not be touched.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define GAP_BYTES 16
#define forbid(address, bytes) __asan_poison_memory_region(address, bytes)
#define allow(address, bytes) __asan_unpoison_memory_region(address, bytes)
#else
#define GAP_BYTES 0
#define forbid(address, bytes) ((void)0)
#define allow(address, bytes) ((void)0)
#endif

static void use(size_t bytes) {
    make_room(bytes);
    used = bytes;
    if (used > shelf_offset)
        shelf_offset = 0;
}

void arena_reset(void) {
    allow(arena, used);
    used = 0;
    arena_alloc(ARENA_FIXED_BYTES);
}

SELDOM void *arena_alloc(size_t bytes) {
    char *block = arena + used;
    bytes = (bytes + 7) & ~(size_t)7;
    use(used + bytes + GAP_BYTES);
    forbid(block + bytes, GAP_BYTES);
    return __builtin_memset(block, 0, bytes);
}

size_t arena_used(void) {
    return used;
}

void *arena_resize(size_t bytes) {
    allow(arena, used);
    use(bytes);
    return arena;
}

void *arena_shelf(size_t offset, size_t bytes) {
    make_room(offset + bytes);
    shelf_offset = offset;
    return arena + offset;
}

bool arena_shelf_is_whole(void) {
    return shelf_offset > 0;
}

void *arena_scratch(size_t bytes) {
    make_room(used + bytes);
    shelf_offset = 0;
    return arena + used;
}

void *pool_alloc(pool_t *pool, size_t bytes) {
    void **item = pool->first_free;
    pool->item_bytes = bytes;
    if (!item)
        return arena_alloc(bytes);
    allow(item, bytes);
    pool->first_free = *item;
    return item;
}

void pool_free(pool_t *pool, void *item) {
    *(void **)item = pool->first_free;
    pool->first_free = item;
    forbid(item, pool->typesafe ? 0 : pool->item_bytes);
}

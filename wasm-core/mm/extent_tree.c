// Extents form a treap: a search tree by block that is also a heap by random priority, which keeps
// it balanced.
#include "mm/extent_tree.h"

#include "sim/arena.h"
#include "sim/random.h"

// A scattered file's tree can be deep, and far larger than a processor's cache. So a table
// remembers an extent near each stretch of blocks, from which a lookup walks a few steps before it
// tries the tree.
#define SHORTCUTS (1 << 18)
#define SHORTCUT_BLOCK_BITS 7
#define SHORTCUT_STEPS 12

// A block that is written at random is looked up again and again on its way to the medium. So a
// smaller table remembers where single blocks were last found. It is not simulated state.
#define FOUND_BITS 11
static extent_t *found[1 << FOUND_BITS];

static struct extent_store {
    pool_t pool;
    uint64_t created;
    int32_t nr_extents;
    extent_t **shortcuts; // For all scattered files.
} * store;

void extent_trees_create(void) {
    store = arena_new(struct extent_store, 1);
    store->pool.typesafe = true; // An entry in either table may be stale, or another file's.
    extents_forget_lookups();
}

void extents_forget_lookups(void) {
    __builtin_memset((void *)found, 0, sizeof found);
}

static extent_t **last_found(int64_t block) {
    return &found[(uint32_t)block * UINT32_C(0x9e3779b9) >> (32 - FOUND_BITS)];
}

int32_t nr_extents_in_all(void) {
    return store->nr_extents;
}

static extent_t *extent_new(extent_map_t *map, int64_t first, int64_t count,
                            const block_state_t *state) {
    map->nr_extents++;
    store->nr_extents++;
    extent_t *extent = pool_alloc(&store->pool, sizeof *extent);
    extent->first = first;
    extent->count = count;
    extent->state = *state;
    extent->prev = extent->next = extent->parent = NULL;
    extent->child[LEFT] = extent->child[RIGHT] = NULL;
    extent->map = map;
    extent->flags_below = state->flags;
    extent->priority = (uint32_t)scramble(++store->created);
    return extent;
}

void extent_map_init(extent_map_t *map) {
    map->root = extent_new(map, 0, EXTENT_END, &(block_state_t){0});
    for (int hint = 0; hint < EXTENT_HINTS; hint++)
        map->hints[hint] = map->root;
}

static uint32_t flags_below(const extent_t *extent) {
    return extent ? extent->flags_below : 0;
}

// Returns whether the summary changed.
static bool summarize(extent_t *extent) {
    uint32_t old = extent->flags_below;
    extent->flags_below =
        extent->state.flags | flags_below(extent->child[LEFT]) | flags_below(extent->child[RIGHT]);
    return extent->flags_below != old;
}

static void summarize_upward(extent_t *extent) {
    while (extent && summarize(extent))
        extent = extent->parent;
}

void extent_set_state(extent_t *extent, const block_state_t *state) {
    extent->state = *state;
    summarize_upward(extent);
}

static int side_of(const extent_t *extent) {
    return extent->parent->child[RIGHT] == extent;
}

// Hangs `heir` where `extent` hangs now.
static void take_place(extent_map_t *map, const extent_t *extent, extent_t *heir) {
    *(extent->parent ? &extent->parent->child[side_of(extent)] : &map->root) = heir;
    if (heir)
        heir->parent = extent->parent;
}

static void rotate_up(extent_map_t *map, extent_t *extent) {
    extent_t *parent = extent->parent;
    int side = side_of(extent);
    extent_t *inner = extent->child[!side];
    take_place(map, parent, extent);
    parent->child[side] = inner;
    if (inner)
        inner->parent = parent;
    extent->child[!side] = parent;
    parent->parent = extent;
    summarize(parent);
    summarize(extent);
}

static extent_t **shortcut_to(const extent_map_t *map, int64_t block) {
    return &store->shortcuts[((block >> SHORTCUT_BLOCK_BITS) + map->salt) & (SHORTCUTS - 1)];
}

SELDOM void extent_tree_use_shortcuts(extent_map_t *map) {
    map->salt = map->root->priority | 1;
    if (!store->shortcuts)
        store->shortcuts = arena_new(extent_t *, SHORTCUTS);
}

// Most new extents are joined to a neighbour again at once. So each stays a leaf, which is quick to
// remove, until the next is made. Only then does it rise to where its priority puts it.
static void balance_newest(extent_map_t *map) {
    extent_t *newest = map->newest;
    while (newest && newest->parent && newest->priority > newest->parent->priority)
        rotate_up(map, newest);
}

extent_t *extent_split(extent_map_t *map, extent_t *extent, int side, int64_t count,
                       const block_state_t *state) {
    balance_newest(map);
    int64_t first = side == LEFT ? extent->first : extent_end(extent) - count;
    extent_t *part = map->newest = extent_new(map, first, count, state);
    extent->count -= count;
    if (side == LEFT)
        extent->first += count;
    // Its place in the tree is a free child of the extent, or else of the neighbour on that side.
    extent_t *neighbour = side == LEFT ? extent->prev : extent->next;
    part->parent = extent->child[side] ? neighbour : extent;
    SIM_ASSERT(part->parent);
    part->parent->child[extent->child[side] ? !side : side] = part;
    part->prev = side == LEFT ? neighbour : extent;
    part->next = side == LEFT ? extent : neighbour;
    if (part->prev)
        part->prev->next = part;
    if (part->next)
        part->next->prev = part;
    for (extent_t *up = part->parent; up && (state->flags & ~up->flags_below); up = up->parent)
        up->flags_below |= state->flags;
    *last_found(first) = part;
    if (map->salt)
        *shortcut_to(map, side == LEFT ? extent->first : first) = side == LEFT ? extent : part;
    return part;
}

void extent_grow(extent_t *extent, int64_t count, const block_state_t *state) {
    extent->count += count;
    extent->state.dirty_since_ns = min(extent->state.dirty_since_ns, state->dirty_since_ns);
    extent->state.at_risk_since_ns = min(extent->state.at_risk_since_ns, state->at_risk_since_ns);
}

extent_t *extent_join_previous(extent_map_t *map, extent_t *extent, const block_state_t *state) {
    extent_t *prev = extent->prev;
    extent_grow(prev, extent->count, state);
    unrolled_for (int hint = 0; hint < EXTENT_HINTS; hint++) {
        if (map->hints[hint] == extent)
            map->hints[hint] = prev;
    }
    if (map->newest == extent)
        map->newest = NULL;
    prev->next = extent->next;
    if (prev->next)
        prev->next->prev = prev;
    // It sinks below the higher of its children until it has only one, which then takes its place.
    extent_t **child = extent->child;
    while (child[LEFT] && child[RIGHT])
        rotate_up(map, child[RIGHT]->priority > child[LEFT]->priority ? child[RIGHT] : child[LEFT]);
    take_place(map, extent, child[RIGHT] ? child[RIGHT] : child[LEFT]);
    summarize_upward(extent->parent);
    if (map->salt)
        *shortcut_to(map, extent->first) = prev;
    extent->map = NULL;
    pool_free(&store->pool, extent);
    map->nr_extents--;
    store->nr_extents--;
    return prev;
}

static extent_t *lookup_by_shortcut(const extent_map_t *map, int64_t block) {
    extent_t *near = *shortcut_to(map, block);
    for (int steps = 0; near && near->map == map && steps < SHORTCUT_STEPS; steps++) {
        if (extent_holds(near, block))
            return near;
        near = block < near->first ? near->prev : near->next;
    }
    return NULL;
}

SELDOM extent_t *extent_tree_lookup(const extent_map_t *map, int64_t block) {
    SIM_ASSERT(block >= 0 && block < EXTENT_END);
    extent_t *extent = *last_found(block);
    if (extent && extent->map == map && extent_holds(extent, block))
        return extent;
    extent = map->salt ? lookup_by_shortcut(map, block) : NULL;
    if (!extent)
        extent = map->root;
    while (!extent_holds(extent, block))
        extent = extent->child[block > extent->first];
    return *last_found(block) = extent;
}

static const extent_t *leftmost_with(const extent_t *extent, uint32_t flags) {
    for (;;) {
        if (flags_below(extent->child[LEFT]) & flags)
            extent = extent->child[LEFT];
        else if (extent->state.flags & flags)
            return extent;
        else
            extent = extent->child[RIGHT];
    }
}

INLINE const extent_t *extent_tree_next_with(const extent_t *extent, uint32_t flags) {
    for (; extent; extent = extent->parent) {
        if (extent->state.flags & flags)
            return extent;
        if (flags_below(extent->child[RIGHT]) & flags)
            return leftmost_with(extent->child[RIGHT], flags);
        while (extent->parent && side_of(extent) == RIGHT)
            extent = extent->parent;
    }
    return NULL;
}

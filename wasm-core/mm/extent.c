// Extents form a treap: a search tree by block that is also a heap by random priority, which keeps
// it balanced.
#include "mm/extent.h"

#include "mm/risk_age.h"
#include "mm/settled.h"
#include "sim/arena.h"
#include "sim/random.h"

// A file is scattered once it has so many extents, while all files together have so many.
#define SCATTERED_IN_FILE 512
#define SCATTERED_IN_ALL (1 << 15)

#define COPIES 8

// A scattered file's tree is deep, and far larger than a processor's cache. So a table remembers an
// extent near each stretch of blocks, from which a lookup walks a few steps before it tries the
// tree.
#define SHORTCUTS (1 << 18)
#define SHORTCUT_BLOCK_BITS 7
#define SHORTCUT_STEPS 12

// No blocks have this state, and no search finds it.
static const block_state_t placeholder = {.stranded_version = UINT32_MAX};

enum {
    LEFT,
    RIGHT
};

static struct extent_store {
    pool_t pool;
    uint64_t created;
    int32_t nr_extents, scattered_in_file, scattered_in_all;
    extent_t **shortcuts; // For all scattered files. An entry may be stale, or another file's.
} * store;

void extents_create(void) {
    store = arena_new(struct extent_store, 1);
    store->scattered_in_file = SCATTERED_IN_FILE;
    store->scattered_in_all = SCATTERED_IN_ALL;
}

void extents_settle_beyond(int32_t nr_extents) {
    store->scattered_in_file = store->scattered_in_all = nr_extents;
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

// Most new extents are joined to a neighbour again at once. So each stays a leaf, which is quick to
// remove, until the next is made. Only then does it rise to where its priority puts it.
static void balance_newest(extent_map_t *map) {
    extent_t *newest = map->newest;
    while (newest && newest->parent && newest->priority > newest->parent->priority)
        rotate_up(map, newest);
}

// Cuts an extent in two at the block. The part on this side is a new extent, and is returned.
static extent_t *split(extent_map_t *map, extent_t *extent, int64_t block, int side) {
    balance_newest(map);
    extent_t *part = map->newest = extent_new(map, extent->first, extent->count, &extent->state);
    extent_t *front = side == LEFT ? part : extent;
    extent_t *rest = side == LEFT ? extent : part;
    front->count = block - front->first;
    rest->count -= front->count;
    rest->first = block;
    if (map->settled)
        *shortcut_to(map, block) = rest;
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
    summarize_upward(part->parent);
    return part;
}

// Adds like blocks at its end.
static void grow(extent_t *extent, int64_t count, const block_state_t *state) {
    extent->count += count;
    extent->state.dirty_since_ns = min(extent->state.dirty_since_ns, state->dirty_since_ns);
    extent->state.at_risk_since_ns = min(extent->state.at_risk_since_ns, state->at_risk_since_ns);
}

// Joins an extent to the one before it, which is returned.
static extent_t *join_previous(extent_map_t *map, extent_t *extent) {
    extent_t *prev = extent->prev;
    grow(prev, extent->count, &extent->state);
    for (int hint = 0; hint < EXTENT_HINTS; hint++)
        if (map->hints[hint] == extent)
            map->hints[hint] = prev;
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
    if (map->settled)
        *shortcut_to(map, extent->first) = prev;
    extent->map = NULL;
    pool_free(&store->pool, extent);
    map->nr_extents--;
    store->nr_extents--;
    return prev;
}

static bool same_grain(int64_t a_ns, int64_t b_ns) {
    return a_ns == b_ns || grain_of(a_ns) == grain_of(b_ns);
}

static inline bool alike(const block_state_t *a, const block_state_t *b) {
    return a->flags == b->flags && a->version == b->version &&
           a->durable_version == b->durable_version && a->stranded_version == b->stranded_version &&
           same_grain(a->dirty_since_ns, b->dirty_since_ns) &&
           same_grain(a->at_risk_since_ns, b->at_risk_since_ns);
}

static INLINE extent_t *join_if_alike(extent_map_t *map, extent_t *extent) {
    return extent->prev && alike(&extent->prev->state, &extent->state) ? join_previous(map, extent)
                                                                       : extent;
}

static bool holds(const extent_t *extent, int64_t block) {
    return (uint64_t)(block - extent->first) < (uint64_t)extent->count;
}

static extent_t *lookup_by_shortcut(const extent_map_t *map, int64_t block) {
    extent_t *near = *shortcut_to(map, block);
    for (int steps = 0; near && near->map == map && steps < SHORTCUT_STEPS; steps++) {
        if (holds(near, block))
            return near;
        near = block < near->first ? near->prev : near->next;
    }
    return NULL;
}

static extent_t *lookup_without_hint(const extent_map_t *map, int64_t block) {
    extent_t *extent = map->settled ? lookup_by_shortcut(map, block) : NULL;
    if (!extent)
        extent = map->root;
    while (!holds(extent, block))
        extent = extent->child[block > extent->first];
    return extent;
}

// Sets *hint to the one that led there, or to EXTENT_HINTS if none did.
static INLINE extent_t *lookup(const extent_map_t *map, int64_t block, int *hint) {
    SIM_ASSERT(block >= 0 && block < EXTENT_END);
    for (*hint = 0; *hint < EXTENT_HINTS; ++*hint) {
        extent_t *near =
            block < map->hints[*hint]->first ? map->hints[*hint]->prev : map->hints[*hint];
        if (holds(near, block))
            return near;
    }
    return lookup_without_hint(map, block);
}

static bool is_placeholder(const extent_t *extent) {
    return extent->state.stranded_version == placeholder.stranded_version;
}

// The settled blocks from this one on, up to `end` at most. The copies are not simulated state.
static const extent_t *copy_of_settled(const extent_map_t *map, int64_t block, int64_t end) {
    static extent_t copies[COPIES];
    static unsigned made;
    extent_t *copy = &copies[made++ % COPIES];
    copy->first = block;
    copy->count = min(settled_get(map->settled, block, &copy->state), end - block);
    return copy;
}

const extent_t *extent_at(const extent_map_t *map, int64_t block) {
    int hint = 0;
    const extent_t *extent = lookup(map, block, &hint);
    return is_placeholder(extent) ? copy_of_settled(map, block, extent_end(extent)) : extent;
}

const extent_t *extent_after(const extent_map_t *map, const extent_t *extent) {
    if (extent->next && !is_placeholder(extent->next))
        return extent->next;
    return extent_end(extent) == EXTENT_END ? NULL : extent_at(map, extent_end(extent));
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

static const extent_t *find_in_tree(const extent_map_t *map, int64_t block, uint32_t flags) {
    if (!(map->root->flags_below & flags))
        return NULL;
    int hint = 0;
    for (const extent_t *extent = lookup(map, block, &hint); extent; extent = extent->parent) {
        if (extent->state.flags & flags)
            return extent;
        if (flags_below(extent->child[RIGHT]) & flags)
            return leftmost_with(extent->child[RIGHT], flags);
        while (extent->parent && side_of(extent) == RIGHT)
            extent = extent->parent;
    }
    return NULL;
}

const extent_t *extent_find(const extent_map_t *map, int64_t block, uint32_t flags) {
    const extent_t *found = find_in_tree(map, block, flags);
    if (!map->settled)
        return found;
    int64_t settled = settled_find(map->settled, block, flags);
    return settled < (found ? found->first : NEVER) ? copy_of_settled(map, settled, EXTENT_END)
                                                    : found;
}

// Puts the extent first among the hints, in place of the one that the change began at, or else of
// the oldest.
static void leave_hint(extent_map_t *map, int used, extent_t *extent) {
    for (int hint = used < EXTENT_HINTS ? used : EXTENT_HINTS - 1; hint > 0; hint--)
        map->hints[hint] = map->hints[hint - 1];
    map->hints[0] = extent;
}

static void edit_tree(extent_map_t *map, int64_t first, int64_t count, extent_edit_t *edit,
                      void *context) {
    int64_t end = first + count;
    SIM_ASSERT(count > 0 && end < EXTENT_END);
    int hint = 0;
    extent_t *extent = lookup(map, first, &hint);
    if (extent->first < first)
        extent = split(map, extent, first, RIGHT);
    while (extent->first < end) {
        block_state_t state = extent->state;
        edit(&state, min(extent_end(extent), end) - extent->first, context);
        if (extent_end(extent) > end && extent->prev && alike(&extent->prev->state, &state)) {
            // As when a file grows: only the border between two extents moves.
            grow(extent->prev, end - extent->first, &state);
            extent->count -= end - extent->first;
            extent->first = end;
            break;
        }
        if (extent_end(extent) > end)
            extent = split(map, extent, end, LEFT);
        extent->state = state;
        summarize_upward(extent);
        extent = join_if_alike(map, extent)->next;
    }
    leave_hint(map, hint, join_if_alike(map, extent));
}

// Cuts a range out of a placeholder, and gives it a state of its own again.
static void take_back(extent_map_t *map, extent_t *extent, int64_t first, int64_t count,
                      const block_state_t *state) {
    if (extent->first < first)
        extent = split(map, extent, first, RIGHT);
    if (extent->count > count)
        extent = split(map, extent, first + count, LEFT);
    extent->state = *state;
    summarize_upward(extent);
    leave_hint(map, 0, join_if_alike(map, join_if_alike(map, extent)->next));
}

// The endless hole at the end stays as it is.
static bool hand_over(extent_map_t *map, extent_t *extent) {
    if (!extent || !extent->next || is_placeholder(extent) ||
        !settled_put(map->settled, extent->first, extent->count, &extent->state))
        return false;
    extent->state = placeholder;
    summarize_upward(extent);
    return true;
}

// Hands over an extent if it has settled, and with it the settled ones on either side.
static void settle(extent_map_t *map, extent_t *extent) {
    if (!hand_over(map, extent))
        return;
    extent = join_if_alike(map, extent);
    while (hand_over(map, extent->prev))
        extent = join_if_alike(map, join_previous(map, extent));
    while (is_placeholder(extent->next) || hand_over(map, extent->next))
        join_previous(map, extent->next);
}

// Edits the first run of like blocks in the range, and returns its length.
static int64_t edit_scattered(extent_map_t *map, int64_t first, int64_t most, extent_edit_t *edit,
                              void *context) {
    int hint = 0;
    extent_t *extent = lookup(map, first, &hint);
    int64_t count = min(extent_end(extent) - first, most);
    leave_hint(map, hint, extent);
    if (!is_placeholder(extent)) {
        edit_tree(map, first, count, edit, context);
        settle(map, lookup(map, first, &hint));
        return count;
    }
    block_state_t state;
    count = min(settled_get(map->settled, first, &state), count);
    edit(&state, count, context);
    if (!settled_put(map->settled, first, count, &state)) {
        settled_forget(map->settled, first, count);
        take_back(map, extent, first, count, &state);
    }
    return count;
}

static void begin_settling(extent_map_t *map) {
    map->settled = settled_create();
    map->salt = map->root->priority;
    if (!store->shortcuts)
        store->shortcuts = arena_new(extent_t *, SHORTCUTS);
    store->pool.typesafe = true;
}

void extent_edit(extent_map_t *map, int64_t first, int64_t count, extent_edit_t *edit,
                 void *context) {
    if (map->settled) {
        for (int64_t end = first + count; first < end;)
            first += edit_scattered(map, first, end - first, edit, context);
        return;
    }
    edit_tree(map, first, count, edit, context);
    if (map->nr_extents > store->scattered_in_file && store->nr_extents > store->scattered_in_all)
        begin_settling(map);
}

// Finds and edits extents, keeps like neighbours joined, and hands over those that have settled.
#include "mm/extent.h"

#include "mm/extent_tree.h"
#include "mm/risk_age.h"
#include "mm/settled.h"
#include "sim/arena.h"

// A file is scattered once it has so many extents, while all files together have so many:
// about what a processor's own cache can hold beside the rest.
#define SCATTERED_IN_FILE 512
#define SCATTERED_IN_ALL (1 << 12)

// If so many times that remain after the settled ones have gone, a table of shortcuts pays.
#define SHORTCUTS_FACTOR 4

#define COPIES 8

// No blocks have this state, and no search finds it.
static const block_state_t placeholder = {.stranded_version = UINT32_MAX};

static struct scattered { int32_t in_file, in_all; } * scattered;

void extents_create(void) {
    extent_trees_create();
    scattered = arena_new(struct scattered, 1);
    *scattered = (struct scattered){SCATTERED_IN_FILE, SCATTERED_IN_ALL};
}

void extents_settle_beyond(int32_t nr_extents) {
    *scattered = (struct scattered){nr_extents, nr_extents};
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

static INLINE bool follows_its_like(const extent_t *extent, const block_state_t *state) {
    return extent->prev && alike(&extent->prev->state, state);
}

static INLINE extent_t *join_if_alike(extent_map_t *map, extent_t *extent) {
    return follows_its_like(extent, &extent->state)
               ? extent_join_previous(map, extent, &extent->state)
               : extent;
}

// The part of an extent from this block on, as an extent of its own.
static extent_t *cut_at(extent_map_t *map, extent_t *extent, int64_t block) {
    return extent->first < block
               ? extent_split(map, extent, RIGHT, extent_end(extent) - block, &extent->state)
               : extent;
}

// Gives its first blocks a state. Returns the extent that has the block after them.
static INLINE extent_t *replace_front(extent_map_t *map, extent_t *extent, int64_t count,
                                      const block_state_t *state) {
    bool joins = follows_its_like(extent, state);
    if (count == extent->count) {
        if (joins)
            return extent_join_previous(map, extent, state)->next;
        extent_set_state(extent, state);
        return extent->next;
    }
    if (joins) { // As when a file grows: only the border between two extents moves.
        extent_grow(extent->prev, count, state);
        extent->first += count;
        extent->count -= count;
    } else {
        extent_split(map, extent, LEFT, count, state);
    }
    return extent;
}

// Sets *hint to the one that led there, or to NONE.
static INLINE extent_t *lookup(const extent_map_t *map, int64_t block, int *hint) {
    unrolled_for (*hint = 0; *hint < EXTENT_HINTS; ++*hint) {
        extent_t *near = map->hints[*hint];
        if (extent_holds(near, block))
            return near;
    }
    unrolled_for (*hint = 0; *hint < EXTENT_HINTS; ++*hint) {
        extent_t *near = map->hints[*hint]->prev;
        if (near && extent_holds(near, block))
            return near;
    }
    *hint = NONE;
    return extent_tree_lookup(map, block);
}

// The extent replaces the hint that the change began at. If there was none, they take turns.
static void leave_hint(extent_map_t *map, int used, extent_t *extent) {
    map->hints[used == NONE ? map->misses++ % EXTENT_HINTS : (unsigned)used] = extent;
}

static bool is_placeholder(const extent_t *extent) {
    return extent->state.stranded_version == placeholder.stranded_version;
}

// The settled blocks from this one on, up to `end` at most. The copies are not simulated state.
static SELDOM const extent_t *copy_of_settled(const extent_map_t *map, int64_t block, int64_t end) {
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

const extent_t *extent_find(const extent_map_t *map, int64_t block, uint32_t flags) {
    int hint = 0;
    const extent_t *found = map->root->flags_below & flags
                                ? extent_tree_next_with(lookup(map, block, &hint), flags)
                                : NULL;
    if (!map->settled)
        return found;
    int64_t settled = settled_find(map->settled, block, flags);
    return settled < (found ? found->first : NEVER) ? copy_of_settled(map, settled, EXTENT_END)
                                                    : found;
}

// The endless hole at the end stays as it is.
static bool hand_over(extent_map_t *map, extent_t *extent) {
    if (!extent || !extent->next || is_placeholder(extent) ||
        !settled_put(map->settled, extent->first, extent->count, &extent->state))
        return false;
    extent_set_state(extent, &placeholder);
    return true;
}

// Hands over an extent if it has settled, and with it the settled ones on either side.
static void settle(extent_map_t *map, extent_t *extent) {
    if (!hand_over(map, extent))
        return;
    extent = join_if_alike(map, extent);
    while (hand_over(map, extent->prev))
        extent = join_if_alike(map, extent_join_previous(map, extent, &placeholder));
    while (is_placeholder(extent->next) || hand_over(map, extent->next))
        extent_join_previous(map, extent->next, &placeholder);
}

// Edits the first run of like blocks in the range, and returns its length.
static SELDOM int64_t edit_scattered(extent_map_t *map, int64_t first, int64_t most,
                                     extent_edit_t *edit, void *context) {
    int hint = 0;
    extent_t *extent = lookup(map, first, &hint);
    int64_t count = min(extent_end(extent) - first, most);
    bool was_settled = is_placeholder(extent);
    block_state_t state = extent->state;
    if (was_settled)
        count = min(settled_get(map->settled, first, &state), count);
    bool was_hole = block_is_hole(&state);
    edit(&state, count, context);
    if (was_settled && settled_put(map->settled, first, count, &state)) {
        leave_hint(map, hint, extent);
        return count;
    }
    if (was_settled && !was_hole)
        settled_forget(map->settled, first, count);
    extent = join_if_alike(map, replace_front(map, cut_at(map, extent, first), count, &state));
    leave_hint(map, hint, extent);
    if (!was_settled)
        settle(map, extent_holds(extent, first) ? extent : extent->prev);
    return count;
}

static bool has_many_extents(const extent_map_t *map, int32_t factor) {
    return map->nr_extents > scattered->in_file && nr_extents_in_all() > factor * scattered->in_all;
}

INLINE void extent_edit(extent_map_t *map, int64_t first, int64_t count, extent_edit_t *edit,
                        void *context) {
    int64_t end = first + count;
    SIM_ASSERT(count > 0 && end < EXTENT_END);
    if (map->settled) {
        while (first < end)
            first += edit_scattered(map, first, end - first, edit, context);
        if (!map->salt && has_many_extents(map, SHORTCUTS_FACTOR))
            extent_tree_use_shortcuts(map);
        return;
    }
    int hint = 0;
    extent_t *extent = cut_at(map, lookup(map, first, &hint), first);
    do {
        int64_t run = min(extent->count, end - extent->first);
        block_state_t state = extent->state;
        edit(&state, run, context);
        extent = replace_front(map, extent, run, &state);
    } while (extent->first < end);
    leave_hint(map, hint, join_if_alike(map, extent));
    if (has_many_extents(map, 1))
        map->settled = settled_create();
}

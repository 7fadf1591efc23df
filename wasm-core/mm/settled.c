// The bytes are the leaves of a radix tree, so that holes take no room. As in Linux's xarray, each
// node knows which flags occur beneath each of its slots.
#include "mm/settled.h"

#include "sim/arena.h"

#define LEAF_BITS 7
#define LEAF_BLOCKS (1 << LEAF_BITS)
#define NODE_BITS 5
#define NODE_SLOTS (1 << NODE_BITS)
#define LEVELS_MAX 10
#define PALETTE_SIZE 256
#define HOLE 0

#define UNSETTLED                                                                                  \
    (EXTENT_DIRTY | EXTENT_WRITEBACK | EXTENT_LOCKED | EXTENT_TOWRITE | EXTENT_AT_RISK |           \
     EXTENT_PINNED)

typedef struct {
    uint32_t flags, version;
    int64_t blocks; // How many have it. With none, its place is free.
} colour_t;

// A node, or a leaf's bytes, or NULL for holes.
typedef struct {
    void *below;
    uint32_t flags_below;
} slot_t;

struct settled {
    slot_t root;
    int32_t root_bits; // It reaches to the block that is two to this power.
    int32_t nr_colours;
    colour_t palette[PALETTE_SIZE];
};

settled_t *settled_create(void) {
    settled_t *settled = arena_new(settled_t, 1);
    settled->root_bits = LEAF_BITS;
    settled->nr_colours = HOLE + 1;
    return settled;
}

static int64_t span_of(int bits) {
    return INT64_C(1) << bits;
}

// `bits` is the slot's own.
static slot_t *child_of(const slot_t *slot, int bits, int64_t block) {
    return (slot_t *)slot->below + ((block >> (bits - NODE_BITS)) & (NODE_SLOTS - 1));
}

// NONE if the palette is full.
static int32_t colour_for(settled_t *settled, const block_state_t *state) {
    int32_t unused = settled->nr_colours;
    for (int32_t at = 0; at < settled->nr_colours; at++) {
        const colour_t *colour = &settled->palette[at];
        if (colour->flags == state->flags && colour->version == state->version)
            return at;
        if (at != HOLE && colour->blocks == 0)
            unused = at;
    }
    if (unused == PALETTE_SIZE)
        return NONE;
    settled->nr_colours += unused == settled->nr_colours;
    settled->palette[unused] = (colour_t){.flags = state->flags, .version = state->version};
    return unused;
}

// Where the run of like bytes that begins here ends, within its leaf. It compares eight at a time,
// of which the first is the lowest.
static int run_end(const uint8_t *bytes, int first) {
    uint64_t like = bytes[first] * UINT64_C(0x0101010101010101);
    uint64_t mask = UINT64_MAX << 8 * (first % 8);
    for (int at = first - first % 8; at < LEAF_BLOCKS; at += 8, mask = UINT64_MAX) {
        uint64_t eight = 0;
        __builtin_memcpy(&eight, &bytes[at], sizeof eight);
        if ((eight ^ like) & mask)
            return at + __builtin_ctzll((eight ^ like) & mask) / 8;
    }
    return LEAF_BLOCKS;
}

// Returns the flags that no longer occur in the leaf.
static uint32_t paint_leaf(settled_t *settled, uint8_t *bytes, int first, int count,
                           int32_t colour) {
    uint32_t gone = 0;
    for (int at = first, to = 0; at < first + count; at = to) {
        to = (int)min(run_end(bytes, at), first + count);
        gone |= settled->palette[bytes[at]].flags;
        settled->palette[bytes[at]].blocks -= to - at;
    }
    if (count == 1) // As it mostly is, and a longer fill calls out to the browser.
        bytes[first] = (uint8_t)colour;
    else
        __builtin_memset(&bytes[first], colour, (size_t)count);
    settled->palette[colour].blocks += count;
    gone &= ~settled->palette[colour].flags;
    for (int at = 0; gone && at < LEAF_BLOCKS; at = run_end(bytes, at))
        gone &= ~settled->palette[bytes[at]].flags;
    return gone;
}

static uint32_t flags_in_node(const slot_t *node) {
    uint32_t flags = 0;
    unrolled_for (int at = 0; at < NODE_SLOTS; at++)
        flags |= node[at].flags_below;
    return flags;
}

// Paints as much of a range as lies in one leaf, or in one hole. Returns where that ends.
static int64_t paint_some(settled_t *settled, int64_t first, int64_t end, int32_t colour) {
    slot_t *path[LEVELS_MAX];
    int depth = 0;
    slot_t *slot = &settled->root;
    for (int bits = settled->root_bits;; bits -= NODE_BITS) {
        end = min((first | (span_of(bits) - 1)) + 1, end);
        if (!slot->below && colour == HOLE)
            return end;
        if (!slot->below)
            slot->below =
                arena_alloc(bits == LEAF_BITS ? LEAF_BLOCKS : NODE_SLOTS * sizeof(slot_t));
        slot->flags_below |= settled->palette[colour].flags;
        if (bits == LEAF_BITS)
            break;
        path[depth++] = slot;
        slot = child_of(slot, bits, first);
    }
    uint32_t gone =
        paint_leaf(settled, slot->below, (int)(first % LEAF_BLOCKS), (int)(end - first), colour);
    for (slot->flags_below &= ~gone; gone && depth > 0; slot->flags_below &= ~gone) {
        slot = path[--depth];
        gone &= ~flags_in_node(slot->below);
    }
    return end;
}

static void paint(settled_t *settled, int64_t first, int64_t end, int32_t colour) {
    while (first < end)
        first = paint_some(settled, first, end, colour);
}

static void reach(settled_t *settled, int64_t end) {
    for (; end > span_of(settled->root_bits); settled->root_bits += NODE_BITS) {
        slot_t *node = arena_new(slot_t, NODE_SLOTS);
        node[0] = settled->root;
        settled->root.below = node;
    }
}

void settled_forget(settled_t *settled, int64_t first, int64_t count) {
    paint(settled, first, min(first + count, span_of(settled->root_bits)), HOLE);
}

bool settled_put(settled_t *settled, int64_t first, int64_t count, const block_state_t *state) {
    bool is_hole = block_is_hole(state);
    if ((state->flags & UNSETTLED) || state->stranded_version != 0 ||
        (count > LEAF_BLOCKS && !is_hole))
        return false;
    if (is_hole) {
        settled_forget(settled, first, count);
        return true;
    }
    int32_t colour = colour_for(settled, state);
    if (colour == NONE)
        return false;
    reach(settled, first + count);
    paint(settled, first, first + count, colour);
    return true;
}

int64_t settled_get(const settled_t *settled, int64_t block, block_state_t *state) {
    const slot_t *slot = &settled->root;
    int bits = settled->root_bits;
    *state = (block_state_t){0};
    if (block >= span_of(bits))
        return EXTENT_END - block;
    for (; slot->below && bits > LEAF_BITS; bits -= NODE_BITS)
        slot = child_of(slot, bits, block);
    int64_t first = block & (span_of(bits) - 1);
    if (!slot->below)
        return span_of(bits) - first;
    const uint8_t *bytes = slot->below;
    const colour_t *colour = &settled->palette[bytes[first]];
    state->flags = colour->flags;
    state->version = state->durable_version = colour->version;
    return run_end(bytes, (int)first) - first;
}

// Each round goes down as far as the flags lead, and then passes over what lacks them.
int64_t settled_find(const settled_t *settled, int64_t block, uint32_t flags) {
    while (block < span_of(settled->root_bits)) {
        const slot_t *slot = &settled->root;
        int bits = settled->root_bits;
        for (; (slot->flags_below & flags) && bits > LEAF_BITS; bits -= NODE_BITS)
            slot = child_of(slot, bits, block);
        int64_t end = (block | (span_of(bits) - 1)) + 1;
        const uint8_t *bytes = slot->below;
        for (int at = (int)(block % LEAF_BLOCKS); (slot->flags_below & flags) && at < LEAF_BLOCKS;
             at = run_end(bytes, at))
            if (settled->palette[bytes[at]].flags & flags)
                return end - LEAF_BLOCKS + at;
        block = end;
    }
    return NEVER;
}

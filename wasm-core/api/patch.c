// Finds what has changed in the state, so that a checkpoint can keep only that, and puts it back.
#include "api/engine.h"
#include "sim/arena.h"

#define WORDS_PER_MARK 32

// On the arena's shelf: the key, padded with zeros, and as much room again for a patch.
static uint32_t *key, *patch;

static void make_blank_key(void) {
    size_t words = arena_used() / sizeof(uint32_t) * 5 / 4; // The state may grow by a quarter.
    size_t all_words = 2 * words + words / WORDS_PER_MARK + 1;
    key = arena_shelf(words * sizeof *key, all_words * sizeof *key);
    patch = key + words;
    __builtin_memset(key, 0, words * sizeof *key);
}

typedef uint32_t __attribute__((may_alias)) state_word_t;
#define state ((state_word_t *)(void *)arena)

static size_t marks_for(size_t bytes) {
    return bytes / sizeof(uint32_t) / WORDS_PER_MARK + 1;
}

// It has no branch, so the compiler can compare several words at once.
static INLINE uint32_t mark_of(size_t first, size_t count) {
    const uint32_t *earlier = &key[first];
    const state_word_t *now = &state[first];
    uint32_t bits = 0;
    unrolled_for (size_t at = 0; at < WORDS_PER_MARK; at++)
        bits |= at < count && now[at] != earlier[at] ? UINT32_C(1) << at : 0;
    return bits;
}

bool engine_has_key(void) {
    return arena_shelf_is_whole();
}

size_t engine_patch(bool as_key) {
    as_key |= !engine_has_key();
    if (as_key)
        make_blank_key();
    size_t last = marks_for(arena_used()) - 1;
    uint32_t *marks = patch;
    uint32_t *next = &marks[last + 1];
    for (size_t mark = 0; mark <= last; mark++) {
        size_t first = mark * WORDS_PER_MARK;
        marks[mark] = mark < last ? mark_of(first, WORDS_PER_MARK)
                                  : mark_of(first, arena_used() / sizeof(uint32_t) - first);
        for (uint32_t bits = marks[mark]; bits != 0; bits &= bits - 1)
            *next++ = state[first + (size_t)__builtin_ctz(bits)];
    }
    if (as_key)
        __builtin_memcpy(key, arena, arena_used());
    return (size_t)(next - marks);
}

const uint32_t *engine_patch_words(void) {
    return patch;
}

uint32_t *engine_patch_room(size_t words) {
    return patch = arena_scratch(words * sizeof *patch);
}

void engine_apply_patch(size_t state_bytes) {
    const uint32_t *marks = patch;
    const uint32_t *next = &marks[marks_for(state_bytes)];
    for (size_t mark = 0; mark < marks_for(state_bytes); mark++)
        for (uint32_t bits = marks[mark]; bits != 0; bits &= bits - 1)
            state[mark * WORDS_PER_MARK + (size_t)__builtin_ctz(bits)] = *next++;
}

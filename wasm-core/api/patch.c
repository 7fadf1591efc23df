// Finds what has changed in the state, so that a checkpoint can keep only that.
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

static uint32_t word_at(size_t at) {
    uint32_t word = 0;
    __builtin_memcpy(&word, arena + at * sizeof word, sizeof word);
    return word;
}

static bool any_differs(size_t first) {
    uint32_t bits = 0;
    unrolled_for (size_t at = first; at < first + WORDS_PER_MARK; at++)
        bits |= word_at(at) ^ key[at];
    return bits != 0;
}

// Each word is copied whether it differs or not, since a processor could not predict a branch.
static INLINE uint32_t keep_changes(size_t first, size_t count, size_t *kept) {
    const uint32_t *earlier = &key[first];
    uint32_t *changes = patch;
    uint32_t bits = 0;
    unrolled_for (size_t at = 0; at < WORDS_PER_MARK; at++) {
        if (at == count)
            break;
        uint32_t word = word_at(first + at);
        uint32_t differs = word != earlier[at];
        changes[*kept] = word;
        *kept += differs;
        bits |= differs << at;
    }
    return bits;
}

bool engine_has_key(void) {
    return arena_shelf_is_whole();
}

size_t engine_patch(bool as_key) {
    as_key |= !engine_has_key();
    if (as_key)
        make_blank_key();
    size_t length = arena_used() / sizeof(uint32_t);
    uint32_t *mark = &patch[length];
    size_t kept = 0;
    size_t first = 0;
    for (; first + WORDS_PER_MARK <= length; first += WORDS_PER_MARK)
        *mark++ = any_differs(first) ? keep_changes(first, WORDS_PER_MARK, &kept) : 0;
    *mark = keep_changes(first, length - first, &kept);
    if (as_key)
        __builtin_memcpy(key, arena, arena_used());
    return kept;
}

const uint32_t *engine_patch_words(void) {
    return patch;
}

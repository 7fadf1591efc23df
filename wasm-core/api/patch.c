// Finds what has changed in the state, so that a checkpoint can keep only that.
#include "api/engine.h"
#include "sim/arena.h"

#define WORDS_PER_MARK 32

uint32_t *engine_patch_room(void) {
    size_t marks = arena_used() / sizeof(uint32_t) / WORDS_PER_MARK + 1;
    return arena_scratch(arena_used() + marks * sizeof(uint32_t));
}

static uint32_t word_at(size_t at) {
    uint32_t word = 0;
    __builtin_memcpy(&word, arena + at * sizeof word, sizeof word);
    return word;
}

static bool any_differs(const uint32_t *room, size_t first) {
    uint32_t bits = 0;
    unrolled_for (size_t at = first; at < first + WORDS_PER_MARK; at++)
        bits |= word_at(at) ^ room[at];
    return bits != 0;
}

// Each word is copied whether it differs or not, since a processor could not predict a branch.
static INLINE uint32_t keep_changes(uint32_t *room, size_t first, size_t count, size_t *kept) {
    uint32_t bits = 0;
    unrolled_for (size_t at = 0; at < WORDS_PER_MARK; at++) {
        if (at == count)
            break;
        uint32_t word = word_at(first + at);
        uint32_t differs = word != room[first + at];
        room[*kept] = word;
        *kept += differs;
        bits |= differs << at;
    }
    return bits;
}

size_t engine_patch(void) {
    size_t length = arena_used() / sizeof(uint32_t);
    uint32_t *room = engine_patch_room();
    uint32_t *mark = &room[length];
    size_t kept = 0;
    size_t first = 0;
    for (; first + WORDS_PER_MARK <= length; first += WORDS_PER_MARK)
        *mark++ = any_differs(room, first) ? keep_changes(room, first, WORDS_PER_MARK, &kept) : 0;
    *mark = keep_changes(room, first, length - first, &kept);
    return kept;
}

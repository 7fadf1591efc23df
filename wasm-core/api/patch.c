// Finds what has changed in the state, so that a checkpoint can keep only that.
#include "api/engine.h"
#include "sim/arena.h"

#define WORDS_PER_MARK 32

uint32_t *engine_patch_room(void) {
    size_t marks = arena_used() / sizeof(uint32_t) / WORDS_PER_MARK + 1;
    return arena_scratch(arena_used() + marks * sizeof(uint32_t));
}

// Each word is copied whether it differs or not, since a processor could not predict a branch.
size_t engine_patch(void) {
    const unsigned char *state = (const unsigned char *)arena;
    size_t length = arena_used() / sizeof(uint32_t);
    uint32_t *room = engine_patch_room();
    size_t kept = 0;
    for (size_t first = 0; first < length; first += WORDS_PER_MARK) {
        size_t end = first + WORDS_PER_MARK < length ? first + WORDS_PER_MARK : length;
        uint32_t bits = 0;
        for (size_t at = first; at < end; at++) {
            uint32_t word = 0;
            __builtin_memcpy(&word, state + at * sizeof word, sizeof word);
            uint32_t differs = word != room[at];
            room[kept] = word;
            kept += differs;
            bits |= differs << at % WORDS_PER_MARK;
        }
        room[length + first / WORDS_PER_MARK] = bits;
    }
    return kept;
}

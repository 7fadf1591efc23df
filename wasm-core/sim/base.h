// Integer helpers and units that the whole engine uses.
//
// The engine computes in integers only, so a scenario gives the same run on every platform. Every
// quantity is an int64_t, because `long` has only 32 bits in Wasm.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NONE (-1)
#define NEVER INT64_MAX

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_S INT64_C(1000000000)
#define SECTOR_SIZE INT64_C(512)
#define PAGE_SIZE INT64_C(4096)
#define PAGE_SECTORS (PAGE_SIZE / SECTOR_SIZE)

// Guards against our own mistakes. Bad input is refused before it can reach one of these.
#define SIM_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())

// For the few functions that nearly every event calls. A call in Wasm saves no registers for its
// caller, and passes structs through memory, so it costs more than the compiler expects.
// A loop costs more too: it checks for an interrupt each time round.
#if defined(__wasm__) && !defined(__OPTIMIZE_SIZE__)
#define INLINE __attribute__((always_inline))
#define unrolled_for(...) _Pragma("unroll") for (__VA_ARGS__)
// The compiler would copy a struct of over 64 bytes by calling out to the browser. This copies one
// that is made of whole words.
typedef int64_t __attribute__((may_alias)) any_word_t;
#define copy_struct(to, from)                                                                      \
    unrolled_for (size_t at_ = 0; at_ < sizeof *(to) / sizeof(any_word_t); at_++)                  \
    ((any_word_t *)(to))[at_] = ((const any_word_t *)(from))[at_]
#else
#define INLINE
#define unrolled_for(...) for (__VA_ARGS__)
#define copy_struct(to, from) ((void)(*(to) = *(from)))
#endif

// Keeps what is seldom needed out of its callers, and so out of the processor's caches.
#define SELDOM __attribute__((noinline))

// The same for what is large and has many callers, which would each get a copy.
#define ONE_COPY __attribute__((noinline))

// It changes nothing, so a call may be left out: such as one in the arguments of a resumed sleep.
#define PURE __attribute__((pure))

// The struct of which `pointer` is the given member.
#define container_of(pointer, type, member)                                                        \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

static inline int64_t min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t clamp(int64_t value, int64_t least, int64_t most) {
    return min(max(value, least), most);
}

static inline int64_t div_round_up(int64_t value, int64_t divisor) {
    return (value + divisor - 1) / divisor;
}

// floor(log2(value)), and 0 for values below 1.
static inline int ilog2(int64_t value) {
    return value < 1 ? 0 : 63 - __builtin_clzll((uint64_t)value);
}

static inline int64_t roundup_pow_of_two(int64_t value) {
    return value <= 1 ? 1 : INT64_C(2) << ilog2(value - 1);
}

// value * numerator / denominator, none negative, even if the product needs more than 64 bits.
static inline int64_t mult_frac(int64_t value, int64_t numerator, int64_t denominator) {
    if (ilog2(value) + ilog2(numerator) < 62)
        return value * numerator / denominator;
    return (int64_t)((__int128)value * numerator / denominator);
}

// amount * 10^9 / divisor without overflow: the time that bytes take at a rate, or the rate of
// bytes that took a time.
static inline int64_t per_second(int64_t amount, int64_t divisor) {
    if (amount < INT64_MAX / NS_PER_S)
        return amount * NS_PER_S / divisor;
    int64_t result = amount / divisor;
    for (int digits = 0; digits < 9; digits += 3) {
        amount = amount % divisor * 1000;
        result = result * 1000 + amount / divisor;
    }
    return result;
}

static inline int64_t int_sqrt(int64_t value) {
    int64_t root = 0;
    for (int64_t bit = INT64_C(1) << (ilog2(value) / 2); bit > 0; bit >>= 1)
        if ((root + bit) * (root + bit) <= value)
            root += bit;
    return root;
}

// The least number from `step` up that has no factor in common with `count`. Steps of that length
// round a ring of `count` places visit each of them once.
static inline int64_t coprime_step(int64_t step, int64_t count) {
    for (;; step++) {
        int64_t divisor = step; // Euclid's algorithm.
        for (int64_t other = count, rest = 0; other > 0; divisor = other, other = rest)
            rest = divisor % other;
        if (divisor == 1)
            return step;
    }
}

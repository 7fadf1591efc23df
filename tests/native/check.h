// A test is a function that registers itself. A failed check ends the whole run.
#pragma once

#include <stdint.h>

typedef struct test {
    const char *name;
    void (*run)(void);
    struct test *next;
} test_t;

void test_register(test_t *test);

// Shown with a failure, so that it can be replayed.
extern int64_t test_seed;

// Calls `run` with test_seed at each of so many seeds from 1, and returns how many that was. SEEDS
// and FIRST_SEED in the environment ask for others. It reports every seed that fails, or that is
// still running after a minute of CPU time, and only then ends the run.
int64_t try_seeds(int64_t usual_count, void (*run)(void));

void check_between(const char *file, int line, const char *what, int64_t value, int64_t least,
                   int64_t most);

// clang-format off
#define TEST(name)                                                      \
    static void name(void);                                             \
    __attribute__((constructor)) static void register_##name(void) {    \
        static test_t test = {#name, name, 0};                          \
        test_register(&test);                                           \
    }                                                                   \
    static void name(void)
// clang-format on

_Noreturn void check_failed(const char *file, int line, const char *what);

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition))
#define CHECK_BETWEEN(value, least, most)                                                          \
    check_between(__FILE__, __LINE__, #value, value, least, most)
#define CHECK_EQUAL(value, expected) CHECK_BETWEEN(value, expected, expected)

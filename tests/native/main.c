// Runs every registered test, or those whose names contain the argument.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): for sigaction()

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

static test_t *first, **last = &first;
static const test_t *running;
int64_t test_seed;

void test_register(test_t *test) {
    *last = test;
    last = &test->next;
}

void check_failed(const char *file, int line, const char *what) {
    fprintf(stderr, "FAILED %s (seed %" PRId64 ")\n%s:%d: %s\n", running->name, test_seed, file,
            line, what);
    exit(1);
}

void check_between(const char *file, int line, const char *what, int64_t value, int64_t least,
                   int64_t most) {
    if (value >= least && value <= most)
        return;
    char message[512];
    snprintf(message, sizeof message,
             "%s is %" PRId64 ", and should be from %" PRId64 " to %" PRId64, what, value, least,
             most);
    check_failed(file, line, message);
}

static void trapped(int signal_number) {
    check_failed("wasm-core", signal_number, "an assertion of the engine failed");
}

int main(int argc, char **argv) {
    sigaction(SIGILL, &(struct sigaction){.sa_handler = trapped}, NULL);
    int passed = 0;
    for (running = first; running; running = running->next) {
        if (argc > 1 && !strstr(running->name, argv[1]))
            continue;
        test_seed = 0;
        running->run();
        printf("ok %s\n", running->name);
        passed++;
    }
    printf("%d passed, 0 failed\n", passed);
    return passed == 0;
}

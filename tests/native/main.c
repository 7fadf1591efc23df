// Runs every registered test, or those whose names contain the argument.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for sigaction(), setitimer()

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#include "rig.h"

// Declared here, because clang-tidy comes without the sanitizers' headers.
void __sanitizer_print_stack_trace(void); // NOLINT(bugprone-reserved-identifier)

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
    __sanitizer_print_stack_trace();
    check_failed("wasm-core", signal_number,
                 signal_number == SIGVTALRM ? "the engine hangs"
                 : signal_number == SIGILL  ? "an assertion of the engine failed"
                                            : "a sanitizer found the fault above");
}

// The sanitizers read their options from these. If they abort, the failure can name its seed.
// NOLINTBEGIN(bugprone-reserved-identifier)
const char *__asan_default_options(void) {
    return "abort_on_error=1";
}

const char *__ubsan_default_options(void) {
    return "abort_on_error=1";
}
// NOLINTEND(bugprone-reserved-identifier)

static void set_watchdog(int seconds) {
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

void watch_seed(int64_t seed) {
    test_seed = seed;
    set_watchdog(60);
}

int main(int argc, char **argv) {
    sigaction(SIGILL, &(struct sigaction){.sa_handler = trapped}, NULL);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = trapped}, NULL);
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = trapped}, NULL);
    int passed = 0;
    for (running = first; running; running = running->next) {
        if (argc > 1 && !strstr(running->name, argv[1]))
            continue;
        test_seed = 0;
        keep_all_kinds(false);
        running->run();
        set_watchdog(0);
        printf("ok %s\n", running->name);
        passed++;
    }
    printf("%d passed, 0 failed\n", passed);
    return passed == 0;
}

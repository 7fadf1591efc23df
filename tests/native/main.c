// Runs every registered test, or those whose names contain the argument.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for sigaction(), setitimer()

#include <inttypes.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>

#include "rig.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#define print_stack() __sanitizer_print_stack_trace()
#else
#define print_stack() ((void)0)
#endif

static test_t *first, **last = &first;
static const test_t *running;
int64_t test_seed;

static sigjmp_buf after_seed;
static bool goes_on; // A failure now ends only its seed.

void test_register(test_t *test) {
    *last = test;
    last = &test->next;
}

void check_failed(const char *file, int line, const char *what) {
    fprintf(stderr, "FAILED %s (seed %" PRId64 ")\n%s:%d: %s\n", running->name, test_seed, file,
            line, what);
    if (goes_on)
        siglongjmp(after_seed, 1);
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
    print_stack();
    goes_on &= signal_number != SIGABRT; // A sanitizer cannot report a second fault.
    check_failed("wasm-core", signal_number,
                 signal_number == SIGVTALRM ? "the engine hangs"
                 : signal_number == SIGILL  ? "an assertion of the engine failed"
                 : signal_number == SIGABRT ? "a sanitizer found the fault above"
                                            : "the engine crashed");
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

static int64_t from_environment(const char *name, int64_t otherwise) {
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : otherwise;
}

static bool seed_passes(void (*run)(void)) {
    if (sigsetjmp(after_seed, true))
        return false;
    set_watchdog(60);
    run();
    return true;
}

int64_t try_seeds(int64_t usual_count, void (*run)(void)) {
    int64_t from = from_environment("FIRST_SEED", 1);
    int64_t count = from_environment("SEEDS", usual_count);
    int64_t failed_seeds = 0;
    goes_on = true;
    for (test_seed = from; test_seed < from + count; test_seed++)
        failed_seeds += !seed_passes(run);
    goes_on = false;
    set_watchdog(0);
    test_seed = 0;
    CHECK_EQUAL(failed_seeds, 0);
    return count;
}

int main(int argc, char **argv) {
    const int traps[] = {SIGILL, SIGABRT, SIGVTALRM, SIGFPE, SIGSEGV};
    for (size_t at = 0; at < sizeof traps / sizeof *traps; at++)
        sigaction(traps[at], &(struct sigaction){.sa_handler = trapped}, NULL);
    setvbuf(stdout, NULL, _IOLBF, 0);
    int passed = 0;
    for (running = first; running; running = running->next) {
        if (argc > 1 && !strstr(running->name, argv[1]))
            continue;
        clock_t began = clock();
        test_seed = 0;
        keep_all_kinds(false);
        running->run();
        printf("ok %s (%ld ms)\n", running->name, (clock() - began) * 1000 / CLOCKS_PER_SEC);
        passed++;
    }
    printf("%d passed, 0 failed\n", passed);
    return passed == 0;
}

// Prints the CPU nanoseconds of a native run.
//   timed program FILE   the program of orders in the file, without the time to read it
//   timed bare EVENTS    the bare event queue
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): for clock_gettime()

#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "../../native/program.h"
#include "bare_queue.h"
#include "sim/arena.h"

#define WARM_BYTES (32 << 20)

static int64_t cpu_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return time.tv_sec * NS_PER_S + time.tv_nsec;
}

static void order_file(const char *path) {
    FILE *text = fopen(path, "r");
    if (!text || !order_program(text))
        exit(2);
    fclose(text);
}

static void start(void) {
    if (engine_start() != REFUSAL_NONE)
        exit(2);
}

static int64_t time_program(const char *path) {
    // The Wasm's memory has been used before, so this pays for no first touch either.
    order_file(path);
    start();
    memset(arena_resize(WARM_BYTES), 0, WARM_BYTES);
    order_file(path);
    int64_t began_ns = cpu_ns();
    start();
    while (!engine_advance(NEVER, INT32_MAX))
        continue;
    return cpu_ns() - began_ns;
}

static int64_t time_bare_queue(const char *events) {
    int64_t began_ns = cpu_ns();
    bare_queue((int32_t)strtol(events, NULL, 10));
    return cpu_ns() - began_ns;
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    printf("%" PRId64 "\n",
           strcmp(argv[1], "bare") == 0 ? time_bare_queue(argv[2]) : time_program(argv[2]));
    return 0;
}

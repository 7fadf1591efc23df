// Prints the CPU nanoseconds of each of ROUNDS native runs.
//   timed ROUNDS program FILE   the program of orders in the file, without the time to read it
//   timed ROUNDS bare EVENTS    the bare event queue
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): for clock_gettime()

#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "../native/program.h"
#include "bare_queue.h"

static int64_t cpu_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return time.tv_sec * NS_PER_S + time.tv_nsec;
}

static int64_t time_program(const char *path) {
    FILE *text = fopen(path, "r");
    if (!text || !order_program(text))
        exit(2);
    fclose(text);
    int64_t began_ns = cpu_ns();
    if (engine_start() != REFUSAL_NONE)
        exit(2);
    while (!engine_advance(NEVER, INT32_MAX, 0, 0))
        continue;
    return cpu_ns() - began_ns;
}

static int64_t time_bare_queue(const char *events) {
    int64_t began_ns = cpu_ns();
    bare_queue((int32_t)strtol(events, NULL, 10));
    return cpu_ns() - began_ns;
}

int main(int argc, char **argv) {
    if (argc != 4)
        return 2;
    for (long rounds = strtol(argv[1], NULL, 10); rounds > 0; rounds--)
        printf("%" PRId64 "\n",
               strcmp(argv[2], "bare") == 0 ? time_bare_queue(argv[3]) : time_program(argv[3]));
    return 0;
}

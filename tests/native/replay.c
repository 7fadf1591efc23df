// Runs a program of orders from standard input, and prints the trace hash and the number of events.
// The input is "devices tasks", and then "at_ns action setting index value" for each order.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/engine.h"

static int read_line(int64_t *numbers, int most) {
    char line[256];
    char *at = fgets(line, sizeof line, stdin);
    int count = 0;
    while (at && *at != '\n' && *at != '\0' && count < most)
        numbers[count++] = strtoll(at, &at, 10);
    return count;
}

int main(void) {
    int64_t n[5];
    if (read_line(n, 2) != 2 || engine_begin((int32_t)n[0], (int32_t)n[1]) != REFUSAL_NONE)
        return 2;
    while (read_line(n, 5) == 5)
        if (engine_order(n[0], (int32_t)n[1], (int32_t)n[2], (int32_t)n[3], n[4]) != REFUSAL_NONE)
            return 2;
    if (engine_start() != REFUSAL_NONE)
        return 2;
    while (!engine_advance(NEVER, INT32_MAX, 0, 0))
        continue;
    printf("%016" PRIx64 " %" PRId64 "\n", engine_hash(), engine_events());
    return 0;
}

// A program of orders as text: "devices tasks", and then "at_ns action setting index value" for
// each order, a line each.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "api/engine.h"

static inline int read_line(FILE *text, int64_t *numbers, int most) {
    char line[256];
    char *at = fgets(line, sizeof line, text);
    int count = 0;
    while (at && *at != '\n' && *at != '\0' && count < most)
        numbers[count++] = strtoll(at, &at, 10);
    return count;
}

// Gives the engine all but engine_start(). False if it refused something.
static inline bool order_program(FILE *text) {
    int64_t n[5];
    if (read_line(text, n, 2) != 2 || engine_begin((int32_t)n[0], (int32_t)n[1]) != REFUSAL_NONE)
        return false;
    while (read_line(text, n, 5) == 5)
        if (engine_order(n[0], (int32_t)n[1], (int32_t)n[2], (int32_t)n[3], n[4]) != REFUSAL_NONE)
            return false;
    return true;
}

// Runs a program of orders from standard input, and prints the trace hash and the number of events.
#include <inttypes.h>

#include "program.h"

int main(void) {
    if (!order_program(stdin) || engine_start() != REFUSAL_NONE)
        return 2;
    while (!engine_advance(NEVER, INT32_MAX))
        continue;
    printf("%016" PRIx64 " %" PRId64 "\n", engine_hash(), engine_events());
    return 0;
}

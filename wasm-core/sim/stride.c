// Lets an event run on into the next one, if nothing at all would have come between them.
#include "sim/stride.h"

stride_t stride;

bool skip_to(int64_t at_ns) {
    if (at_ns > stride.skip_until_ns || at_ns >= clock_next_ns() || stride_is_full() ||
        trace_watch.stop_seen || sim_clock->status != STATUS_RUNNING ||
        budget_spent() != STATUS_RUNNING)
        return false;
    sim_clock->now_ns = at_ns;
    sim_clock->fired++;
    return true;
}

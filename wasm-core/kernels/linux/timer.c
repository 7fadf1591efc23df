// The timer wheel of kernel/time/timer.c. A timer never fires early, so it is at least one tick
// late, and a distant one is rounded up to the coarser slots of an outer wheel.
// The older kernels' timers fire on the very tick, or on the next if that is this one.
// Leaves out the levels beyond the fourth, which only timers of several minutes reach.
#include "kernels/linux/timer.h"

#define LVL_SIZE 64
#define LVL_CLK_DIV 8
#define COARSEST_SLOT 512

int64_t timer_fires_ns(int64_t ticks) {
    if (generation() != GENERATION_6_1)
        return jiffies_to_ns(jiffies() + max(ticks, 1) - INITIAL_JIFFIES);
    int64_t slot = 1;
    while (ticks >= (LVL_SIZE - 1) * slot && slot < COARSEST_SLOT)
        slot *= LVL_CLK_DIV;
    int64_t expires = ((jiffies() + max(ticks, 0)) | (slot - 1)) + 1;
    return jiffies_to_ns(expires - INITIAL_JIFFIES);
}

// When timers fire, from kernel/time/timer.c.
// Leaves out the wheel's levels beyond the fourth, which only timers of several minutes reach.
#include "kernels/linux/timer.h"

#define LVL_SIZE 64
#define LVL_CLK_DIV 8
#define COARSEST_SLOT 512

int64_t expires_on_its_tick(int64_t ticks) {
    return jiffies() + max(ticks, 1);
}

int64_t expires_after_its_slot(int64_t ticks) {
    int64_t slot_ticks = 1;
    while (ticks >= (LVL_SIZE - 1) * slot_ticks && slot_ticks < COARSEST_SLOT)
        slot_ticks *= LVL_CLK_DIV;
    int64_t last_tick_of_slot = (jiffies() + max(ticks, 0)) | (slot_ticks - 1);
    return last_tick_of_slot + 1;
}

int64_t timer_fires_ns(int64_t ticks) {
    return jiffies_to_ns(dom->version->timer_expires(ticks) - INITIAL_JIFFIES);
}

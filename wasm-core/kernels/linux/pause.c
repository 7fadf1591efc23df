// wb_max_pause() and wb_min_pause() of mm/page-writeback.c. Short pauses waste CPU time on waking;
// long ones let a device with little dirty data run dry.
#include "kernels/linux/pause.h"

#define DIRTY_POLL_THRESH 32

// No longer than the device takes over an eighth or so of its dirty pages.
int64_t wb_max_pause(const bdi_writeback_t *wb, int64_t wb_dirty) {
    int64_t pages_per_tick = 1 + wb->avg_write_bandwidth / roundup_pow_of_two(1 + HZ / 8);
    return min(MAX_PAUSE, 1 + wb_dirty / pages_per_tick);
}

int64_t wb_min_pause(const bdi_writeback_t *wb, int64_t max_pause, int64_t task_ratelimit,
                     int64_t *nr_dirtied_pause) {
    int64_t ticks_per_s = roundup_pow_of_two(HZ);

    // Aim for 10 ms with one writer, and 10 ms more for each doubling of their number.
    int64_t target = max(HZ / 100, 1) + writer_doublings(wb) * 10 * HZ / 1024;
    target = min(target, 1 + max_pause / 2);
    int64_t pages = wb->dirty_ratelimit * target / ticks_per_s;

    // Too few pages between pauses: stretch the pause, but only as far as it takes.
    if (pages < DIRTY_POLL_THRESH) {
        target = max_pause;
        pages = wb->dirty_ratelimit * target / ticks_per_s;
        if (pages > DIRTY_POLL_THRESH) {
            pages = DIRTY_POLL_THRESH;
            target = HZ * DIRTY_POLL_THRESH / wb->dirty_ratelimit;
        }
    }

    // Too many for this task to pay for in one pause.
    if (HZ * pages / (task_ratelimit + 1) > max_pause) {
        target = max_pause;
        pages = task_ratelimit * target / ticks_per_s;
    }

    *nr_dirtied_pause = pages;
    return pages >= DIRTY_POLL_THRESH ? 1 + target / 2 : target;
}

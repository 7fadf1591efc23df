// wb_max_pause() and wb_min_pause() of mm/page-writeback.c. Short pauses waste CPU time on waking;
// long ones let a device with little dirty data run dry.
#include "kernels/linux/pause.h"

#define DIRTY_POLL_THRESH 32

int64_t wb_max_pause(const bdi_writeback_t *wb, int64_t wb_dirty) {
    int64_t pages_per_tick = 1 + wb->avg_write_bandwidth / roundup_pow_of_two(1 + HZ / 8);
    return min(MAX_PAUSE, 1 + wb_dirty / pages_per_tick);
}

// About 20 ms with one writer, and 20 ms more for each doubling of their number.
int64_t bdi_max_pause(const bdi_writeback_t *wb, int64_t wb_dirty) {
    int64_t doublings = max(0, ilog2(wb->avg_write_bandwidth) - ilog2(wb->dirty_ratelimit));
    int64_t ticks = min(HZ / 50 + doublings * 20 * HZ / 1024,
                        wb_dirty * HZ / (8 * wb->avg_write_bandwidth + 1));
    return clamp(ticks, 4, MAX_PAUSE);
}

int64_t wb_min_pause(const bdi_writeback_t *wb, int64_t max_pause, int64_t task_ratelimit,
                     int64_t *nr_dirtied_pause) {
    int64_t ticks_per_s = roundup_pow_of_two(HZ);

    // Aim for 10 ms with one writer, and 10 ms more for each doubling of their number.
    int64_t doublings = max(0, ilog2(wb->avg_write_bandwidth) - ilog2(wb->dirty_ratelimit));
    int64_t target = min(max(1, HZ / 100) + doublings * 10 * HZ / 1024, 1 + max_pause / 2);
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

// __wb_update_bandwidth() of mm/page-writeback.c and its three estimators.
//
// The kernel never learns how many writers there are. It sees how fast they dirty pages under the
// present rate limit, and scales that limit until the sum matches what the device writes.
#include "kernels/linux/bandwidth.h"

#include "kernels/linux/position_ratio.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/timer.h"
#include "kernels/linux/tracepoints.h"

// Before 6.1 nothing holds the rate limit to the bandwidth. This only keeps the arithmetic in
// range.
#define RATELIMIT_MAX (INT64_C(1) << 32)

// The hard limit follows a rising threshold at once and a falling one slowly.
static void update_dirty_limit(const dirty_throttle_control_t *dtc) {
    if (jiffies() < dom->dirty_limit_tstamp + BANDWIDTH_INTERVAL)
        return;
    dom->dirty_limit_tstamp = jiffies();
    int64_t target = max(dtc->thresh, dtc->dirty);
    if (dom->dirty_limit < dtc->thresh)
        dom->dirty_limit = dtc->thresh;
    else if (dom->dirty_limit > target)
        dom->dirty_limit -= (dom->dirty_limit - target) >> 5;
}

static bool below_setpoint(const dirty_throttle_control_t *dtc) {
    if (is_strict(dtc->wb))
        return dtc->wb_dirty < 8 || dtc->wb_dirty < (dtc->wb_thresh + dtc->wb_bg_thresh) / 2;
    return dtc->dirty < dirty_setpoint(dtc);
}

// The posted patch jumps to the nearer of two estimates, if both point the same way.
static void update_posted_ratelimit(const dirty_throttle_control_t *dtc, int64_t dirty_rate) {
    bdi_writeback_t *wb = dtc->wb;
    int64_t ratelimit = wb->dirty_ratelimit;
    int64_t by_position = (ratelimit * dtc->pos_ratio >> RATELIMIT_CALC_SHIFT) + 1;
    int64_t by_rate =
        mult_frac(ratelimit, dtc->pos_ratio * wb->avg_write_bandwidth / odd(dirty_rate),
                  1 << RATELIMIT_CALC_SHIFT);
    if (by_position < ratelimit && by_rate < ratelimit)
        wb->dirty_ratelimit = max(by_position, by_rate);
    else if (by_position >= ratelimit && by_rate > ratelimit)
        wb->dirty_ratelimit = min(min(by_position, by_rate), RATELIMIT_MAX);
}

static void wb_update_dirty_ratelimit(const dirty_throttle_control_t *dtc, int64_t elapsed) {
    bdi_writeback_t *wb = dtc->wb;
    int64_t ratelimit = wb->dirty_ratelimit;
    int64_t dirty_rate = (wb->dirtied - wb->dirtied_stamp) * HZ / elapsed;
    if (generation() == GENERATION_POSTED) {
        update_posted_ratelimit(dtc, dirty_rate);
        return;
    }
    int64_t task_ratelimit = (ratelimit * dtc->pos_ratio >> RATELIMIT_CALC_SHIFT) + 1;
    int64_t balanced =
        min(mult_frac(task_ratelimit, wb->avg_write_bandwidth, odd(dirty_rate)),
            generation() == GENERATION_6_1 ? wb->avg_write_bandwidth : RATELIMIT_MAX);

    // It moves only if the level and the last two estimates all point the same way.
    int64_t step =
        below_setpoint(dtc)
            ? min(min(wb->balanced_dirty_ratelimit, balanced), task_ratelimit) - ratelimit
            : ratelimit - max(max(wb->balanced_dirty_ratelimit, balanced), task_ratelimit);
    step = max(step, 0);

    // The smaller the error, the smaller the part of it that is corrected.
    int64_t shift = ratelimit / (2 * step + 1);
    step = shift < 64 ? div_round_up(step >> shift, 8) : 0;

    wb->dirty_ratelimit = max(ratelimit < balanced ? ratelimit + step : ratelimit - step, 1);
    wb->balanced_dirty_ratelimit = balanced;
    trace_bdi_dirty_ratelimit(dtc, dirty_rate, task_ratelimit);
}

// A running mean over about three seconds, and a smoother one that follows it.
static void wb_update_write_bandwidth(bdi_writeback_t *wb, int64_t elapsed) {
    int64_t period = roundup_pow_of_two(3 * HZ);
    int64_t written = (wb->written - wb->written_stamp) * HZ;
    int64_t old = wb->write_bandwidth;
    int64_t avg = wb->avg_write_bandwidth;
    if (elapsed > period) {
        wb->write_bandwidth = avg = written / elapsed;
    } else {
        wb->write_bandwidth = (written + old * (period - elapsed)) / period;
        if (avg > old && old >= wb->write_bandwidth)
            avg -= (avg - old) / 8;
        else if (avg < old && old <= wb->write_bandwidth)
            avg += (old - avg) / 8;
    }
    wb->avg_write_bandwidth = max(avg, 1);
}

static void restamp(bdi_writeback_t *wb) {
    wb->dirtied_stamp = wb->dirtied;
    wb->written_stamp = wb->written;
    wb->bw_time_stamp = jiffies();
}

static int64_t ticks_since_estimate(const bdi_writeback_t *wb) {
    return max(jiffies() - wb->bw_time_stamp, 1);
}

bool wb_estimate_is_due(const bdi_writeback_t *wb) {
    return jiffies() > wb->bw_time_stamp + BANDWIDTH_INTERVAL;
}

void wb_update_bandwidth(bdi_writeback_t *wb) {
    wb_update_write_bandwidth(wb, ticks_since_estimate(wb));
    restamp(wb);
}

void wb_update_ratelimit_and_bandwidth(const dirty_throttle_control_t *dtc) {
    update_dirty_limit(dtc);
    wb_update_dirty_ratelimit(dtc, ticks_since_estimate(dtc->wb));
    wb_update_bandwidth(dtc->wb);
}

// Before 6.1, a long gap that began before the caller did is taken for idleness, and not counted.
static bool was_idle(bdi_writeback_t *wb, int64_t start_time) {
    bool idle = ticks_since_estimate(wb) > HZ && wb->bw_time_stamp < start_time;
    if (idle)
        restamp(wb);
    return idle;
}

void wb_update_from_writer(dirty_throttle_control_t *dtc, int64_t start_time) {
    if (!wb_estimate_is_due(dtc->wb) || was_idle(dtc->wb, start_time))
        return;
    update_dirty_limit(dtc);
    if (generation() >= GENERATION_POSTED) {
        dtc->pos_ratio = wb_position_ratio(dtc);
        wb_update_dirty_ratelimit(dtc, ticks_since_estimate(dtc->wb));
    }
    wb_update_bandwidth(dtc->wb);
}

void wb_update_from_flusher(bdi_writeback_t *wb, int64_t start_time) {
    if (generation() != GENERATION_3_0 && generation() != GENERATION_6_1 &&
        ticks_since_estimate(wb) >= BANDWIDTH_INTERVAL && !was_idle(wb, start_time))
        wb_update_bandwidth(wb);
}

void wb_bandwidth_estimate_start(bdi_writeback_t *wb) {
    if (jiffies() - wb->bw_time_stamp > HZ && wb_in_flight(wb) == 0)
        restamp(wb);
}

void wb_inode_writeback_end(bdi_writeback_t *wb) {
    if (!event_pending(&wb->bw_dwork))
        event_schedule(&wb->bw_dwork, timer_fires_ns(BANDWIDTH_INTERVAL));
}

void wb_update_bandwidth_workfn(event_t *event) {
    wb_update_bandwidth(container_of(event, bdi_writeback_t, bw_dwork));
}

// __wb_update_bandwidth() of mm/page-writeback.c and its three estimators.
//
// The kernel never learns how many writers there are. It sees how fast they dirty pages under the
// present rate limit, and scales that limit until the sum matches what the device writes.
#include "kernels/linux/bandwidth.h"

#include "kernels/linux/thresholds.h"
#include "kernels/linux/timer.h"
#include "kernels/linux/tracepoints.h"

static int64_t ticks_since_estimate(const bdi_writeback_t *wb) {
    return max(jiffies() - wb->bw_time_stamp, 1);
}

int64_t wb_dirty_rate(const bdi_writeback_t *wb) {
    return (wb->dirtied - wb->dirtied_stamp) * HZ / ticks_since_estimate(wb);
}

// The hard limit follows a rising threshold at once and a falling one slowly.
static void update_dirty_limit(const dirty_throttle_control_t *dtc) {
    wb_domain_t *domain = &dom->domains[dtc->group];
    if (jiffies() < domain->dirty_limit_tstamp + BANDWIDTH_INTERVAL)
        return;
    domain->dirty_limit_tstamp = jiffies();
    int64_t target = max(dtc->thresh, dtc->dirty);
    if (domain->dirty_limit < dtc->thresh)
        domain->dirty_limit = dtc->thresh;
    else if (domain->dirty_limit > target)
        domain->dirty_limit -= (domain->dirty_limit - target) / 32;
}

static bool below_setpoint(const dirty_throttle_control_t *dtc) {
    if (is_strict(dtc->wb))
        return dtc->wb_dirty < STRICT_FREE_PAGES ||
               dtc->wb_dirty < dirty_freerun_ceiling(dtc->wb_thresh, dtc->wb_bg_thresh);
    return dtc->dirty < dirty_setpoint(dtc);
}

void wb_update_dirty_ratelimit(const dirty_throttle_control_t *dtc, int64_t most) {
    bdi_writeback_t *wb = dtc->wb;
    int64_t ratelimit = wb->dirty_ratelimit;
    int64_t dirty_rate = wb_dirty_rate(wb);
    int64_t task_ratelimit = times_ratio(ratelimit, dtc->pos_ratio) + 1;

    // The speed for each writer at which all together would just match the device.
    int64_t balanced = mult_frac(task_ratelimit, wb->avg_write_bandwidth, odd(dirty_rate));
    balanced = min(balanced, most);

    // It moves only if the level and the last two estimates all point the same way.
    int64_t lowest = min(min(wb->balanced_dirty_ratelimit, balanced), task_ratelimit);
    int64_t highest = max(max(wb->balanced_dirty_ratelimit, balanced), task_ratelimit);
    int64_t error = max(below_setpoint(dtc) ? lowest - ratelimit : ratelimit - highest, 0);

    // The smaller the error, the smaller the part of it that is corrected.
    int64_t halvings = ratelimit / (2 * error + 1);
    int64_t step = halvings < 64 ? div_round_up(error >> halvings, 8) : 0;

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

bool wb_estimate_is_due(const bdi_writeback_t *wb) {
    return jiffies() > wb->bw_time_stamp + BANDWIDTH_INTERVAL;
}

static void wb_update_bandwidth(bdi_writeback_t *wb) {
    wb_update_write_bandwidth(wb, ticks_since_estimate(wb));
    restamp(wb);
}

void wb_update_ratelimit_and_bandwidth(const dirty_throttle_control_t *gdtc,
                                       const dirty_throttle_control_t *mdtc) {
    update_dirty_limit(gdtc);
    dom->version->controller->update_ratelimit(gdtc);
    if (mdtc) {
        update_dirty_limit(mdtc);
        dom->version->controller->update_ratelimit(mdtc);
    }
    wb_update_bandwidth(gdtc->wb);
}

// A long gap that began before the caller did is taken for idleness, and not counted.
static bool was_idle(bdi_writeback_t *wb, int64_t start_time) {
    bool idle = ticks_since_estimate(wb) > HZ && wb->bw_time_stamp < start_time;
    if (idle)
        restamp(wb);
    return idle;
}

void wb_update_from_writer(dirty_throttle_control_t *dtc, int64_t start_time) {
    const controller_t *controller = dom->version->controller;
    if (!wb_estimate_is_due(dtc->wb) || was_idle(dtc->wb, start_time))
        return;
    update_dirty_limit(dtc);
    if (controller) {
        dtc->pos_ratio = controller->position_ratio(dtc);
        controller->update_ratelimit(dtc);
    }
    wb_update_bandwidth(dtc->wb);
}

void wb_update_from_flusher(bdi_writeback_t *wb, int64_t start_time) {
    if (ticks_since_estimate(wb) >= BANDWIDTH_INTERVAL && !was_idle(wb, start_time))
        wb_update_bandwidth(wb);
}

void wb_bandwidth_estimate_start(bdi_writeback_t *wb) {
    if (jiffies() - wb->bw_time_stamp > HZ && wb_in_flight(wb) == 0)
        restamp(wb);
}

void wb_update_bandwidth_if_due(bdi_writeback_t *wb) {
    if (wb_estimate_is_due(wb))
        wb_update_bandwidth(wb);
}

static void wb_update_bandwidth_workfn(event_t *event) {
    wb_update_bandwidth(container_of(event, bdi_writeback_t, bw_dwork));
}

void wb_inode_writeback_end(const inode_t *inode, int64_t pages) {
    event_t *work = &inode->wb->bw_dwork;
    (void)pages;
    work->fire = wb_update_bandwidth_workfn;
    if (inode->file->tally.writeback == 0 && !event_pending(work))
        event_schedule(work, timer_fires_ns(BANDWIDTH_INTERVAL));
}

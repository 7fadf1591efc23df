// wb_position_ratio() of mm/page-writeback.c. Two controls multiply: a cubic on the machine's
// dirty level, and a straight line on the device's, which steers each device toward its share.
// In the posted patch both were straight lines.
#include "kernels/linux/position_ratio.h"

#include "kernels/linux/thresholds.h"

#define ONE (INT64_C(1) << RATELIMIT_CALC_SHIFT)

// How each version keeps a divisor from being zero.
static int64_t nonzero(int64_t value) {
    return generation() == GENERATION_3_2 && value >= 0 ? value + 1 : odd(value);
}

int64_t pos_ratio_polynom(int64_t setpoint, int64_t dirty, int64_t limit) {
    // Beyond 1.0 either way the result is clamped, so bounding x only keeps its cube in range.
    int64_t x = clamp((setpoint - dirty) * ONE / nonzero(limit - setpoint), -2 * ONE, 2 * ONE);
    int64_t cube = ((x * x >> RATELIMIT_CALC_SHIFT) * x) >> RATELIMIT_CALC_SHIFT;
    return clamp(ONE + cube, 0, 2 * ONE);
}

// The device is held to its own thresholds by a cubic of its own.
static int64_t strictlimit_ratio(const dirty_throttle_control_t *dtc, int64_t pos_ratio) {
    int64_t wb_setpoint = dirty_freerun_ceiling(dtc->wb_thresh, dtc->wb_bg_thresh);
    if (dtc->wb_dirty < 8)
        return min(2 * pos_ratio, 2 * ONE);
    if (dtc->wb_dirty >= dtc->wb_thresh || wb_setpoint == 0 || wb_setpoint == dtc->wb_thresh)
        return 0;
    return min(pos_ratio, pos_ratio_polynom(wb_setpoint, dtc->wb_dirty, dtc->wb_thresh));
}

// Each line is 1.0 at seven eighths of its threshold, and 0 at an origin far above it.
static int64_t posted_ratio(const dirty_throttle_control_t *dtc, int64_t limit) {
    int64_t goal = dtc->thresh - dtc->thresh / 8;
    int64_t origin = 4 * dtc->thresh;
    if (origin < limit && dtc->dirty > (goal + origin) / 2) {
        origin = limit;
        goal = (goal + origin) / 2;
    }
    int64_t pos_ratio = max(origin - dtc->dirty, 0) * ONE / (origin - goal + 1);

    int64_t wb_thresh = min(dtc->wb_thresh, dtc->thresh);
    int64_t span = mult_frac(wb_thresh, dtc->thresh - wb_thresh + 4 * dtc->wb->avg_write_bandwidth,
                             dtc->thresh + 1);
    goal = wb_thresh - wb_thresh / 8;
    origin = goal + 2 * span;
    if (dtc->wb_dirty > goal + span && origin < limit) {
        origin = limit;
        goal += span;
        pos_ratio /= 2;
    }
    return pos_ratio * max(origin - dtc->wb_dirty, 0) / (origin - goal + 1);
}

int64_t wb_position_ratio(const dirty_throttle_control_t *dtc) {
    int64_t limit = hard_dirty_limit(dtc->thresh);
    int64_t setpoint = dirty_setpoint(dtc);
    if (dtc->dirty >= limit)
        return 0;
    if (generation() == GENERATION_POSTED)
        return posted_ratio(dtc, limit);
    int64_t pos_ratio = pos_ratio_polynom(setpoint, dtc->dirty, limit);
    if (is_strict(dtc->wb))
        return strictlimit_ratio(dtc, pos_ratio);

    // A device that has been idle has no share. It is lent some of the room left, to get going.
    int64_t wb_thresh = max(min(dtc->wb_thresh, dtc->thresh), (limit - dtc->dirty) / 8);
    int64_t share = wb_thresh * 65536 / nonzero(dtc->thresh);
    int64_t wb_setpoint = setpoint * share >> 16;
    int64_t span = (dtc->thresh - wb_thresh + 8 * dtc->wb->avg_write_bandwidth) * share >> 16;
    int64_t x_intercept = wb_setpoint + span;
    if (dtc->wb_dirty < x_intercept - span / 4)
        pos_ratio = pos_ratio * (x_intercept - dtc->wb_dirty) / nonzero(span);
    else
        pos_ratio /= 4;

    // A device that is running short of work lets its writers speed up, so that it stays busy.
    int64_t reserve = wb_thresh / 2;
    if (dtc->wb_dirty >= reserve)
        return pos_ratio;
    return dtc->wb_dirty > reserve / 8 ? pos_ratio * reserve / dtc->wb_dirty : 8 * pos_ratio;
}

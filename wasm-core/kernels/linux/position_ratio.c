// wb_position_ratio() of mm/page-writeback.c. Two controls multiply: a cubic on the machine's
// dirty level, and a straight line on the device's, which steers each device toward its share.
#include "kernels/linux/position_ratio.h"

#include "kernels/linux/thresholds.h"

#define ONE (INT64_C(1) << RATELIMIT_CALC_SHIFT)

int64_t pos_ratio_polynom(int64_t setpoint, int64_t dirty, int64_t limit) {
    // Beyond 1.0 either way the result is clamped, so bounding x only keeps its cube in range.
    int64_t x = clamp((setpoint - dirty) * ONE / odd(limit - setpoint), -2 * ONE, 2 * ONE);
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

int64_t wb_position_ratio(const dirty_throttle_control_t *dtc) {
    int64_t limit = hard_dirty_limit(dtc->thresh);
    int64_t setpoint = dirty_setpoint(dtc);
    if (dtc->dirty >= limit)
        return 0;
    int64_t pos_ratio = pos_ratio_polynom(setpoint, dtc->dirty, limit);
    if (dtc->wb->bdi->strictlimit)
        return strictlimit_ratio(dtc, pos_ratio);

    // A device that has been idle has no share. It is lent some of the room left, to get going.
    int64_t wb_thresh = max(min(dtc->wb_thresh, dtc->thresh), (limit - dtc->dirty) / 8);
    int64_t share = wb_thresh * 65536 / odd(dtc->thresh);
    int64_t wb_setpoint = setpoint * share >> 16;
    int64_t span = (dtc->thresh - wb_thresh + 8 * dtc->wb->avg_write_bandwidth) * share >> 16;
    int64_t x_intercept = wb_setpoint + span;
    if (dtc->wb_dirty < x_intercept - span / 4)
        pos_ratio = pos_ratio * (x_intercept - dtc->wb_dirty) / odd(span);
    else
        pos_ratio /= 4;

    // A device that is running short of work lets its writers speed up, so that it stays busy.
    int64_t reserve = wb_thresh / 2;
    if (dtc->wb_dirty >= reserve)
        return pos_ratio;
    return dtc->wb_dirty > reserve / 8 ? pos_ratio * reserve / dtc->wb_dirty : 8 * pos_ratio;
}

// wb_position_ratio() of mm/page-writeback.c. Two controls multiply: a cubic on the machine's
// dirty level, and a straight line on the device's, which steers each device toward its share.
#include "kernels/linux/position_ratio.h"

#include "kernels/linux/thresholds.h"

#define SHARE_SHIFT 16

// A hard limit that is left over can be vast beside the threshold. The products must not overflow.
#define SHARE_MAX (INT64_C(1) << 28)

static int64_t nonzero(int64_t divisor) {
    return dom->version->controller->nonzero(divisor);
}

// 1 + x^3, where x falls from 0 at the setpoint to -1 at the limit. So it is flat in the middle.
static int64_t pos_ratio_polynom(int64_t setpoint, int64_t dirty, int64_t limit) {
    int64_t x = (setpoint - dirty) * RATIO_ONE / nonzero(limit - setpoint);
    // Beyond 1.0 either way the result is clamped, so bounding x only keeps its cube in range.
    x = clamp(x, -2 * RATIO_ONE, 2 * RATIO_ONE);
    int64_t cube = times_ratio(times_ratio(x, x), x);
    return clamp(RATIO_ONE + cube, 0, 2 * RATIO_ONE);
}

int64_t global_position_ratio(const dirty_throttle_control_t *dtc) {
    return pos_ratio_polynom(dirty_setpoint(dtc), dtc->dirty, hard_dirty_limit(dtc));
}

// The device is held to its own thresholds by a cubic of its own.
static int64_t strictlimit_ratio(const dirty_throttle_control_t *dtc, int64_t pos_ratio) {
    int64_t wb_setpoint = dirty_freerun_ceiling(dtc->wb_thresh, dtc->wb_bg_thresh);
    if (dtc->wb_dirty < STRICT_FREE_PAGES)
        return min(2 * pos_ratio, 2 * RATIO_ONE);
    bool has_no_slope = wb_setpoint == 0 || wb_setpoint == dtc->wb_thresh;
    if (dtc->wb_dirty >= dtc->wb_thresh || has_no_slope)
        return 0;
    return min(pos_ratio, pos_ratio_polynom(wb_setpoint, dtc->wb_dirty, dtc->wb_thresh));
}

// The line is 1.0 at the device's part of the setpoint, and falls to a floor of a quarter. For a
// device that is alone it would reach 0 after eight seconds' worth of writing more.
static int64_t along_device_line(const dirty_throttle_control_t *dtc, int64_t wb_thresh,
                                 int64_t pos_ratio) {
    int64_t share = min((wb_thresh << SHARE_SHIFT) / nonzero(dtc->thresh), SHARE_MAX);
    int64_t wb_setpoint = dirty_setpoint(dtc) * share >> SHARE_SHIFT;
    int64_t others_thresh = dtc->thresh - wb_thresh;
    int64_t span = (others_thresh + 8 * dtc->wb->avg_write_bandwidth) * share >> SHARE_SHIFT;
    int64_t x_intercept = wb_setpoint + span;
    if (dtc->wb_dirty >= x_intercept - span / 4)
        return pos_ratio / 4;
    return pos_ratio * (x_intercept - dtc->wb_dirty) / nonzero(span);
}

int64_t wb_position_ratio(const dirty_throttle_control_t *dtc) {
    int64_t room = hard_dirty_limit(dtc) - dtc->dirty;
    if (room <= 0)
        return 0;
    int64_t pos_ratio = global_position_ratio(dtc);
    if (is_strict(dtc->wb))
        return strictlimit_ratio(dtc, pos_ratio);

    // A device that has been idle has no share. It is lent some of the room left, to get going.
    int64_t wb_thresh = max(min(dtc->wb_thresh, dtc->thresh), room / 8);
    pos_ratio = along_device_line(dtc, wb_thresh, pos_ratio);

    // A device that is running short of work lets its writers speed up, so that it stays busy.
    int64_t reserve = wb_thresh / 2;
    if (dtc->wb_dirty >= reserve)
        return pos_ratio;
    return dtc->wb_dirty > reserve / 8 ? pos_ratio * reserve / dtc->wb_dirty : 8 * pos_ratio;
}

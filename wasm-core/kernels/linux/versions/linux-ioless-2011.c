// Linux 3.1 with the patch that Wu Fengguang posted in August 2011, after which a throttled writer
// only sleeps. It counts pages for each task alone, and both its controls are straight lines.
#include "kernels/linux/bandwidth.h"
#include "kernels/linux/cache_lines.h"
#include "kernels/linux/completions.h"
#include "kernels/linux/filemap.h"
#include "kernels/linux/ioless.h"
#include "kernels/linux/ratelimit.h"
#include "kernels/linux/shares.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/throttle.h"
#include "kernels/linux/timer.h"
#include "kernels/linux/tracepoints.h"
#include "kernels/linux/wb_writeback.h"

static int64_t pages_left(const process_t *process, const bdi_writeback_t *wb) {
    const task_struct_t *current = task_of(process);
    int64_t allowance = wb->dirty_exceeded ? EXCEEDED_PAGES : max(current->nr_dirtied_pause, 1);
    return allowance - current->nr_dirtied;
}

static void count_pages(process_t *process, int64_t pages) {
    task_of(process)->nr_dirtied += pages;
}

static int64_t pass_gate(process_t *process, const bdi_writeback_t *wb) {
    return pages_left(process, wb) > 0 ? NONE : task_of(process)->nr_dirtied;
}

static TOTAL(gate_t, gate_per_task, {
    .pages_left = pages_left,
    .count = count_pages,
    .pass = pass_gate,
});

// Each line is 1.0 at a goal of seven eighths of its threshold, and 0 at an origin far above it.
static int64_t goal_under(int64_t thresh) {
    return thresh - thresh / 8;
}

static int64_t along_line(int64_t ratio, int64_t level, int64_t goal, int64_t origin) {
    return ratio * max(origin - level, 0) / (origin - goal + 1);
}

static int64_t setpoint(const dirty_throttle_control_t *dtc) {
    return goal_under(dtc->thresh);
}

// If a line would end below the hard limit, its second half is bent to end there instead.
static int64_t position_ratio(const dirty_throttle_control_t *dtc) {
    int64_t limit = hard_dirty_limit(dtc);
    if (dtc->dirty >= limit)
        return 0;
    int64_t goal = goal_under(dtc->thresh);
    int64_t origin = 4 * dtc->thresh;
    bool bent = origin < limit && dtc->dirty > (goal + origin) / 2;
    int64_t ratio = bent ? along_line(RATIO_ONE, dtc->dirty, (goal + limit) / 2, limit)
                         : along_line(RATIO_ONE, dtc->dirty, goal, origin);

    int64_t wb_thresh = min(dtc->wb_thresh, dtc->thresh);
    int64_t others_thresh = dtc->thresh - wb_thresh;
    int64_t half_span =
        mult_frac(wb_thresh, others_thresh + 4 * dtc->wb->avg_write_bandwidth, dtc->thresh + 1);
    goal = goal_under(wb_thresh);
    origin = goal + 2 * half_span;
    bent = origin < limit && dtc->wb_dirty > goal + half_span;
    return bent ? along_line(ratio / 2, dtc->wb_dirty, goal + half_span, limit)
                : along_line(ratio, dtc->wb_dirty, goal, origin);
}

// It jumps to the nearer of two estimates, if both point the same way.
static void update_ratelimit(const dirty_throttle_control_t *dtc) {
    bdi_writeback_t *wb = dtc->wb;
    int64_t ratelimit = wb->dirty_ratelimit;
    int64_t balancing_ratio = dtc->pos_ratio * wb->avg_write_bandwidth / odd(wb_dirty_rate(wb));
    int64_t by_position = times_ratio(ratelimit, dtc->pos_ratio) + 1;
    int64_t by_rate = mult_frac(ratelimit, balancing_ratio, RATIO_ONE);
    if (by_position < ratelimit && by_rate < ratelimit)
        wb->dirty_ratelimit = max(by_position, by_rate);
    else if (by_position >= ratelimit && by_rate > ratelimit)
        wb->dirty_ratelimit = min(min(by_position, by_rate), RATELIMIT_MAX);
}

// The slope comes nearly all from the device's line, so the curve includes that.
static int64_t curve(const dirty_throttle_control_t *dtc) {
    return settings->run.wait_for_completions ? NONE : position_ratio(dtc);
}

static TOTAL(controller_t, controller, {
    .setpoint = setpoint,
    .position_ratio = position_ratio,
    .update_ratelimit = update_ratelimit,
    .nonzero = odd,
    .curve = curve,
});

static bool reckon_pause(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied,
                         round_t *round) {
    view_reckoning_t *sum = ioless_reckon(process, wb, pages_dirtied, round);
    if (!sum)
        return false;
    int64_t rate = sum->task_ratelimit;
    int64_t nearest_ticks = (HZ * pages_dirtied + rate / 2) / odd(rate);
    sum->max_pause = MAX_PAUSE;
    sum->period = sum->pos_ratio == 0 ? MAX_PAUSE : nearest_ticks;
    round->pause = min(sum->period, MAX_PAUSE);
    trace_writeback_dirty_throttle(&round->dtc, round->pause);
    return true;
}

// One pause is enough, unless the level is well past the limit.
static bool may_go_on(const dirty_throttle_control_t *dtc) {
    int64_t limit = hard_dirty_limit(dtc);
    bool within_share = dtc->wb_dirty < dtc->wb_thresh;
    return dtc->dirty < limit + limit / (within_share ? 8 : 16);
}

static step_t sleep_it_off(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied) {
    round_t *round = NULL;
    BEGIN(&process->thread, round);
    AWAIT(global_page_state(&process->thread));
    while (reckon_pause(process, wb, pages_dirtied, round)) {
        AWAIT(io_schedule_timeout(process, round->pause, why_throttled(&round->dtc)));
        if (may_go_on(&round->dtc))
            break;
        AWAIT(global_page_state(&process->thread));
    }
    const dirty_throttle_control_t *dtc = &round->dtc;
    int64_t ceiling = below_freerun(dtc) ? dtc->thresh : hard_dirty_limit(dtc);
    ioless_leave(process, round, dirty_poll_interval(dtc->dirty, ceiling));
    END;
}

static step_t balance_dirty_pages(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied) {
    return settings->run.wait_for_completions ? wait_for_completions(process, wb, pages_dirtied)
                                              : sleep_it_off(process, wb, pages_dirtied);
}

static TOTAL(linux_version_t, version, {
    .gate = &gate_per_task,
    .first_allowance = 0,
    .leaks_at_exit = false,
    .balance_dirty_pages = balance_dirty_pages,
    .controller = &controller,
    .write_is_killable = false,
    .has_cgroups = false,
    .grab_pages = grab_pages_within_memory,
    .pages_with_overhead = pages_ever_dirtied,
    .ratio_pages = ratio_in_percent,
    .realtime_bonus = bonus_of_a_quarter,
    .set_ratelimit = ratelimit_from_memory,
    .shares = &shares_aged_by_count,
    .has_strictlimit = false,
    .has_background_share = false,
    .has_one_list_lock = false,
    .begin_pass = wb_begin_pass,
    .chunk_size = writeback_chunk_size,
    .background_takes_new_files = false,
    .pass_stops_at_new_file = false,
    .pass_has_time_limit = true,
    .second_turn_cutoff = any_file_goes_on,
    .refills_before_giving_up = false,
    .before_writepages = NULL,
    .after_writepages = NULL,
    .after_pass = wb_update_from_flusher,
    .pages_written = distribute_completions,
    .estimates_bandwidth = true,
    .timer_expires = expires_on_its_tick,
    .traces_dirty_state = true,
});

const release_t linux_ioless_2011 = {&linux_kernel, &version};

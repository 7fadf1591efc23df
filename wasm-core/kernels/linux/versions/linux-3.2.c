// Linux 3.2: Wu Fengguang's patch as it was merged. It has today's controller, nearly, and steers
// the length of a pause through the number of pages before the next.
#include "kernels/linux/bandwidth.h"
#include "kernels/linux/cache_lines.h"
#include "kernels/linux/filemap.h"
#include "kernels/linux/ioless.h"
#include "kernels/linux/pause.h"
#include "kernels/linux/position_ratio.h"
#include "kernels/linux/ratelimit.h"
#include "kernels/linux/shares.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/throttle.h"
#include "kernels/linux/timer.h"
#include "kernels/linux/tracepoints.h"
#include "kernels/linux/wb_writeback.h"

static void update_ratelimit(const dirty_throttle_control_t *dtc) {
    wb_update_dirty_ratelimit(dtc, RATELIMIT_MAX);
}

static int64_t plus_one(int64_t divisor) {
    return divisor >= 0 ? divisor + 1 : odd(divisor);
}

static TOTAL(controller_t, controller, {
    .setpoint = dirty_setpoint,
    .position_ratio = wb_position_ratio,
    .update_ratelimit = update_ratelimit,
    .nonzero = plus_one,
    .curve = global_position_ratio,
});

// About 20 ms with one writer, and 20 ms more for each doubling of their number. But it is no
// longer than the device takes over an eighth of its dirty pages, or that would run dry.
static int64_t bdi_max_pause(const bdi_writeback_t *wb, int64_t wb_dirty) {
    int64_t by_writers = HZ / 50 + writer_doublings(wb) * 20 * HZ / 1024;
    int64_t by_work_left = wb_dirty * HZ / (8 * wb->avg_write_bandwidth + 1);
    return clamp(min(by_writers, by_work_left), 4, MAX_PAUSE);
}

static bool reckon_pause(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied,
                         round_t *round) {
    view_reckoning_t *sum = ioless_reckon(process, wb, pages_dirtied, round);
    if (!sum)
        return false;
    int64_t rate = sum->task_ratelimit;
    round->max_pause = sum->max_pause = bdi_max_pause(wb, round->dtc.wb_dirty);
    sum->period = rate == 0 ? sum->max_pause : HZ * pages_dirtied / rate;
    round->pause = min(sum->period, sum->max_pause);
    trace_balance_dirty_pages(process, &round->dtc, sum, round->pause);
    return true;
}

// Aims for half the longest pause, moving only if this one was far off.
static int64_t next_allowance(const task_struct_t *current, const round_t *round, int64_t dirtied) {
    if (round->pause == 0)
        return dirty_poll_interval(round->dtc.dirty, round->dtc.thresh);
    int64_t target = round->dtc.wb->dirty_ratelimit * (round->max_pause / 2) / HZ;
    bool too_short = round->pause <= round->max_pause / 4;
    if (too_short && dirtied >= current->nr_dirtied_pause)
        return clamp(target, dirtied + dirtied / 8, 4 * dirtied);
    if (round->pause >= round->max_pause)
        return odd(clamp(target, dirtied / 4, dirtied - dirtied / 8));
    return current->nr_dirtied_pause;
}

static step_t balance_dirty_pages(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied) {
    round_t *round = NULL;
    BEGIN(&process->thread, round);
    AWAIT(global_page_state(&process->thread));
    while (reckon_pause(process, wb, pages_dirtied, round)) {
        if (round->pause == 0) {
            round->pause = 1; // It is not slept, but it makes the next allowance grow.
            break;
        }
        AWAIT(io_schedule_timeout(process, round->pause, why_throttled(&round->dtc)));
        bool stopped = round->task_ratelimit == 0 && round->dtc.wb_dirty > wb_stat_error();
        if (!stopped || process->killed)
            break;
        AWAIT(global_page_state(&process->thread));
    }
    ioless_leave(process, round, next_allowance(task_of(process), round, pages_dirtied));
    END;
}

static TOTAL(linux_version_t, version, {
    .gate = &gate_per_task_and_cpu,
    .first_allowance = 32,
    .leaks_at_exit = false,
    .balance_dirty_pages = balance_dirty_pages,
    .controller = &controller,
    .write_is_killable = true,
    .has_cgroups = false,
    .grab_pages = grab_pages_within_memory,
    .pages_with_overhead = pages_ever_dirtied,
    .ratio_pages = ratio_in_percent,
    .realtime_bonus = bonus_of_a_quarter,
    .set_ratelimit = ratelimit_from_thresh,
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
    .pages_written = NULL,
    .estimates_bandwidth = true,
    .timer_expires = expires_on_its_tick,
    .traces_dirty_state = true,
});

const release_t linux_3_2 = {&linux_kernel, &version};

// Linux 3.1. Writers still write pages themselves, as in 3.0. But it estimates each device's speed,
// sizes a file's turn by that, and bounds most stalls.
#include "kernels/linux/bandwidth.h"
#include "kernels/linux/cache_lines.h"
#include "kernels/linux/filemap.h"
#include "kernels/linux/foreground.h"
#include "kernels/linux/ratelimit.h"
#include "kernels/linux/shares.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/timer.h"
#include "kernels/linux/wb_writeback.h"

// Even the heaviest writer, whose limit is an eighth lower, would be let through.
static bool is_within_every_limit(const dirty_throttle_control_t *dtc) {
    return dtc->wb_dirty <= dtc->wb_thresh - dtc->wb_thresh / 8 && dtc->dirty <= dtc->thresh;
}

// A writer is let go after a fifth of a second, unless things are bad.
static bool has_waited_enough(const task_struct_t *current, const stall_t *stall) {
    const dirty_throttle_control_t *dtc = &stall->dtc;
    bool is_bearable = dtc->dirty < hard_dirty_limit(dtc) &&
                       dtc->wb_dirty < (stall->task_thresh + dtc->wb_thresh) / 2;
    return is_bearable && jiffies() - current->start_time > MAX_PAUSE;
}

static step_t balance_dirty_pages(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied) {
    const task_struct_t *current = task_of(process);
    stall_t *stall = NULL;
    BEGIN(&process->thread, stall);
    *stall = stall_begin(pages_dirtied);
    AWAIT(global_page_state(&process->thread));
    while (stall_look(process, wb, stall)) {
        stall->clear_exceeded = is_within_every_limit(&stall->dtc);
        if (!stall->over)
            break;
        wb_update_from_writer(&stall->dtc, current->start_time);
        if (stall_has_pages_to_write(stall)) {
            AWAIT(stall_write(process, stall));
            if (stall->written >= stall->quota)
                break;
        }
        AWAIT(stall_nap(process, stall));
        if (has_waited_enough(current, stall))
            break;
        AWAIT(global_page_state(&process->thread));
    }
    stall_end(stall);
    END;
}

static TOTAL(linux_version_t, version, {
    .gate = &gate_per_cpu,
    .first_allowance = 0,
    .leaks_at_exit = false,
    .balance_dirty_pages = balance_dirty_pages,
    .controller = NULL,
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
    .pages_written = NULL,
    .estimates_bandwidth = true,
    .timer_expires = expires_on_its_tick,
    .traces_dirty_state = true,
});

const release_t linux_3_1 = {&linux_kernel, &version};

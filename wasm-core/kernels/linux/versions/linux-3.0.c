// Linux 3.0. A writer that is over its limit writes pages itself: see foreground.c. Nothing
// estimates a device's speed, so the flusher writes 4 MiB at a time whatever the device is.
#include "kernels/linux/cache_lines.h"
#include "kernels/linux/filemap.h"
#include "kernels/linux/foreground.h"
#include "kernels/linux/ratelimit.h"
#include "kernels/linux/shares.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/timer.h"
#include "kernels/linux/wb_writeback.h"

static step_t balance_dirty_pages(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied) {
    stall_t *stall = NULL;
    BEGIN(&process->thread, stall);
    *stall = stall_begin(pages_dirtied);
    AWAIT(global_page_state(&process->thread));
    while (stall_look(process, wb, stall)) {
        stall->clear_exceeded = !stall->over;
        if (!stall->over)
            break;
        if (stall_has_pages_to_write(stall)) {
            queue_io(wb, NEVER);
            AWAIT(stall_write(process, stall));
            if (stall->written >= stall->quota)
                break;
        }
        AWAIT(stall_nap(process, stall));
        AWAIT(global_page_state(&process->thread));
    }
    stall_end(stall);
    END;
}

// Except in a sync, a pass is short. Each takes in more files, unless the job is the periodic one.
static void begin_pass(bdi_writeback_t *wb, wb_writeback_work_t *work) {
    wb->pass =
        (pass_t){.work = work, .budget = work->for_sync ? work->nr_pages : MIN_WRITEBACK_PAGES};
    if (list_empty(&wb->b_io) || (!work->for_sync && !work->for_kupdate))
        queue_io(wb, dirtied_before(work));
}

static int64_t whole_budget(const bdi_writeback_t *wb, int64_t budget) {
    (void)wb;
    return budget;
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
    .has_one_list_lock = true,
    .begin_pass = begin_pass,
    .chunk_size = whole_budget,
    .background_takes_new_files = true,
    .pass_stops_at_new_file = true,
    .pass_has_time_limit = false,
    .second_turn_cutoff = any_file_goes_on,
    .refills_before_giving_up = false,
    .before_writepages = NULL,
    .after_writepages = NULL,
    .after_pass = NULL,
    .pages_written = NULL,
    .estimates_bandwidth = false,
    .timer_expires = expires_on_its_tick,
    .traces_dirty_state = false,
});

const release_t linux_3_0 = {&linux_kernel, &version};

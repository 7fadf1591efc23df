// Linux 6.12. Its arithmetic is that of 6.1. It is modelled with cgroups, with reclaim that makes a
// task wait, and with the read before a partial write. Its flusher differs in two small ways.
#include "kernels/linux/balance_dirty_pages.h"
#include "kernels/linux/bandwidth.h"
#include "kernels/linux/filemap.h"
#include "kernels/linux/ratelimit.h"
#include "kernels/linux/shares.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/timer.h"
#include "kernels/linux/wb_writeback.h"

static TOTAL(linux_version_t, version, {
    .gate = &gate_per_task_and_cpu,
    .first_allowance = 32,
    .leaks_at_exit = true,
    .balance_dirty_pages = balance_dirty_pages,
    .controller = &mainline_controller,
    .write_is_killable = true,
    .has_cgroups = true,
    .grab_pages = grab_pages_with_reclaim,
    .pages_with_overhead = pages_cached,
    .ratio_pages = ratio_in_4096ths,
    .realtime_bonus = bonus_with_headroom,
    .set_ratelimit = ratelimit_and_limit_from_thresh,
    .shares = &shares_aged_by_time,
    .has_strictlimit = true,
    .has_background_share = true,
    .has_one_list_lock = false,
    .begin_pass = wb_begin_pass,
    .chunk_size = writeback_chunk_size,
    .background_takes_new_files = true,
    .pass_stops_at_new_file = false,
    .pass_has_time_limit = true,
    .second_turn_cutoff = only_old_files_go_on,
    .refills_before_giving_up = true,
    .before_writepages = wb_bandwidth_estimate_start,
    .after_writepages = wb_update_bandwidth_if_due,
    .after_pass = NULL,
    .pages_written = wb_inode_writeback_end,
    .estimates_bandwidth = true,
    .timer_expires = expires_after_its_slot,
    .traces_dirty_state = true,
});

const release_t linux_6_12 = {&linux_kernel, &version};

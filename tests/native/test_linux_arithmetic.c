// Linux 6.1's arithmetic against exact vectors, which were checked against the functions
// of 6.1.195.
#include "kernels/linux/bandwidth.h"
#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/pause.h"
#include "kernels/linux/position_ratio.h"
#include "kernels/linux/shares.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/timer.h"
#include "rig.h"

static void reference_machine(int32_t nr_devices) {
    begin(nr_devices, 0);
    set(SETTING_MACHINE_DIRTYABLE, 750000 * PAGE_SIZE);
}

static dirty_throttle_control_t limits_of(bdi_writeback_t *wb, bool realtime) {
    dirty_throttle_control_t dtc;
    wb_dirty_limits(&dtc, wb, ROOT_GROUP, realtime);
    return dtc;
}

TEST(thresholds_match_the_vectors) {
    reference_machine(1);
    start();
    dirty_throttle_control_t dtc = limits_of(first_wb_of(queues), false);
    CHECK_EQUAL(dtc.thresh, 149963);
    CHECK_EQUAL(dtc.bg_thresh, 74890);
    CHECK_EQUAL(dirty_freerun_ceiling(dtc.thresh, dtc.bg_thresh), 112426);
    CHECK_EQUAL(dirty_setpoint(&dtc), 131194);
    CHECK_EQUAL(dom->ratelimit_pages, 1171);
    CHECK_EQUAL(limits_of(first_wb_of(queues), true).thresh, 149963 + 37490 + 4686);
}

TEST(the_controller_matches_the_vectors) {
    static const struct {
        int64_t dirty, ratelimit, balanced, dirtied;
        int64_t pos_ratio, new_ratelimit, new_balanced, min_pause, nr_dirtied_pause;
    } rows[] = {
        {115000, 6400, 12800, 1306, 1945, 7120, 12800, 3, 111},
        {145000, 25600, 6663, 5222, 533, 24832, 6663, 2, 194},
        {140000, 128, 128, 2611, 839, 128, 105, 50, 20},
        {149963, 12800, 1, 2611, 0, 11200, 1, 50, 0},
    };
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        reference_machine(1);
        start();
        bdi_writeback_t *wb = first_wb_of(queues);
        wb->write_bandwidth = wb->avg_write_bandwidth = 12800;
        wb->dirty_ratelimit = rows[row].ratelimit;
        wb->balanced_dirty_ratelimit = rows[row].balanced;
        wb->dirtied = rows[row].dirtied;
        wb->written = 2611;
        wb->bw_time_stamp = jiffies() - 51;
        dirty_throttle_control_t dtc = limits_of(wb, false);
        dtc.dirty = dtc.wb_dirty = rows[row].dirty;
        dtc.wb_thresh = dtc.thresh;

        dtc.pos_ratio = wb_position_ratio(&dtc);
        wb_update_ratelimit_and_bandwidth(&dtc, NULL);
        int64_t max_pause = wb_max_pause(wb, dtc.wb_dirty);
        int64_t pages = NONE;
        int64_t min_pause =
            wb_min_pause(wb, max_pause, wb->dirty_ratelimit * dtc.pos_ratio >> 10, &pages);

        CHECK_EQUAL(dtc.pos_ratio, rows[row].pos_ratio);
        CHECK_EQUAL(wb->dirty_ratelimit, rows[row].new_ratelimit);
        CHECK_EQUAL(wb->balanced_dirty_ratelimit, rows[row].new_balanced);
        CHECK_EQUAL(wb->write_bandwidth, 12799);
        CHECK_EQUAL(wb->avg_write_bandwidth, 12800);
        CHECK_EQUAL(max_pause, 50);
        CHECK_EQUAL(min_pause, rows[row].min_pause);
        CHECK_EQUAL(pages, rows[row].nr_dirtied_pause);
    }
}

TEST(a_background_threshold_at_the_limit_becomes_half_of_it) {
    reference_machine(1);
    set(SETTING_VM_DIRTY_BYTES, 16 * MIB + 1);
    start();
    CHECK_EQUAL(limits_of(first_wb_of(queues), false).thresh, 4097);
    CHECK_EQUAL(limits_of(first_wb_of(queues), false).bg_thresh, 2048);
}

TEST(shares_follow_completions_within_min_and_max_ratio) {
    reference_machine(3);
    set_of(1, SETTING_DEVICE_MAX_RATIO, 100000);
    set_of(2, SETTING_DEVICE_MIN_RATIO, 200000);
    start();
    wb_writeout_add(first_wb_of(&queues[0]), 8999);
    wb_writeout_add(first_wb_of(&queues[1]), 9000);
    CHECK_EQUAL(first_wb_of(&queues[1])->completions,
                996); // It stops counting at 102/1024 of the total.
    CHECK_EQUAL(wb_calc_thresh(first_wb_of(&queues[0]), 10000), 8000 * 8999 / 9996);
    CHECK_EQUAL(wb_calc_thresh(first_wb_of(&queues[2]), 10000), 2000);
    run_to(3100 * MS);
    CHECK_EQUAL(first_wb_of(&queues[0])->completions, 8999 / 2);
    run_to(40 * SECONDS);
    CHECK_EQUAL(wb_calc_thresh(first_wb_of(&queues[0]), 10000), 0);
}

TEST(a_share_may_be_less_than_one_percent) {
    reference_machine(1);
    set(SETTING_DEVICE_MIN_RATIO, 5000);
    set(SETTING_DEVICE_MAX_RATIO, 5000);
    start();
    CHECK_EQUAL(wb_calc_thresh(first_wb_of(queues), 10000), 50);
}

TEST(timers_are_late_by_a_tick_or_to_the_next_slot) {
    reference_machine(1);
    start();
    run_to(MS);
    CHECK_EQUAL(timer_fires_ns(3), 16 * MS);
    CHECK_EQUAL(timer_fires_ns(62), 63 * (4 * MS));
    CHECK_EQUAL(timer_fires_ns(64), 72 * (4 * MS));
    CHECK_EQUAL(timer_fires_ns(1250), 5120 * MS);
    CHECK_EQUAL(timer_fires_ns(4032), 4096 * (4 * MS));
}

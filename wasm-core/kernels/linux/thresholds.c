// The thresholds of mm/page-writeback.c.
// Leaves out anonymous memory and slab: the scenario says how much memory is dirtyable.
#include "kernels/linux/thresholds.h"

#include "kernels/linux/shares.h"

#define RATELIMIT_PAGES_MIN 16
#define RATELIMIT_PAGES_MAX 1024

// Cached pages need buffer heads and tree nodes, which are not dirtyable.
static int64_t global_dirtyable_memory(void) {
    int64_t pages = settings->machine.dirtyable_bytes / PAGE_SIZE;
    int64_t pages_per_overhead_page = settings->machine.cache_overhead;
    if (pages_per_overhead_page == 0)
        return pages;
    int64_t cached = min(dom->nr_dirtied, pages);
    return pages - cached / pages_per_overhead_page;
}

int64_t ratio_in_percent(int64_t percent) {
    return percent * global_dirtyable_memory() / 100;
}

int64_t ratio_in_4096ths(int64_t percent) {
    int64_t ratio = percent * PAGE_SIZE / 100;
    return ratio * global_dirtyable_memory() / PAGE_SIZE;
}

int64_t bonus_of_a_quarter(int64_t thresh) {
    return thresh / 4;
}

int64_t bonus_with_headroom(int64_t thresh) {
    return thresh / 4 + dom->dirty_limit / 32;
}

// A setting in bytes wins over its twin in percent.
static int64_t threshold(int64_t bytes, int64_t percent, bool realtime) {
    int64_t pages = bytes > 0 ? div_round_up(bytes, PAGE_SIZE) : dom->version->ratio_pages(percent);
    return realtime ? pages + dom->version->realtime_bonus(pages) : pages;
}

void domain_dirty_limits(dirty_throttle_control_t *dtc, bool realtime) {
    const sysctl_settings_t *vm = &settings->sysctl;
    dtc->thresh = min(threshold(vm->dirty_bytes, vm->dirty_ratio, realtime), UINT32_MAX);
    dtc->bg_thresh = threshold(vm->dirty_background_bytes, vm->dirty_background_ratio, realtime);
    if (dtc->bg_thresh >= dtc->thresh)
        dtc->bg_thresh = dtc->thresh / 2;
}

// Between two looks, all CPUs together may overshoot by a thirty-second of these pages.
static int64_t overshoot_per_cpu(int64_t pages) {
    return max(pages / (32 * settings->machine.cpus), RATELIMIT_PAGES_MIN);
}

void ratelimit_from_memory(int64_t thresh) {
    (void)thresh;
    dom->ratelimit_pages = min(overshoot_per_cpu(global_dirtyable_memory()), RATELIMIT_PAGES_MAX);
}

void ratelimit_from_thresh(int64_t thresh) {
    dom->ratelimit_pages = overshoot_per_cpu(thresh);
}

void ratelimit_and_limit_from_thresh(int64_t thresh) {
    ratelimit_from_thresh(thresh);
    dom->dirty_limit = thresh;
}

void writeback_set_ratelimit(void) {
    dirty_throttle_control_t dtc = {0};
    domain_dirty_limits(&dtc, false);
    dom->version->set_ratelimit(dtc.thresh);
    shares_set_period(dtc.thresh);
}

// Devices are first given their min_ratio. The rest is shared out by recent completions.
int64_t wb_calc_thresh(const bdi_writeback_t *wb, int64_t thresh) {
    int64_t reserved_ppm = 0;
    for (int32_t id = 0; id < settings->nr_devices; id++)
        reserved_ppm += settings->devices[id].min_ratio_ppm;
    int64_t unreserved = thresh * (WHOLE_PPM - reserved_ppm) / WHOLE_PPM;
    fraction_t share = dom->version->shares->share(wb);
    int64_t earned = mult_frac(unreserved, share.numerator, share.denominator);
    int64_t reserved = thresh * wb->bdi->min_ratio_ppm / WHOLE_PPM;
    int64_t most = thresh * wb->bdi->max_ratio_ppm / WHOLE_PPM;
    return min(reserved + earned, most);
}

dirty_throttle_control_t wb_dirty_limits(bdi_writeback_t *wb, bool realtime) {
    dirty_throttle_control_t dtc = {
        .wb = wb,
        .reclaimable = nr_reclaimable(),
        .wb_reclaimable = wb_reclaimable(wb),
        .dirty = tally_level(&cache->tally) / PAGE_SIZE,
        .wb_dirty = wb_reclaimable(wb) + wb_in_flight(wb),
    };
    domain_dirty_limits(&dtc, realtime);
    dtc.wb_thresh = wb_calc_thresh(wb, dtc.thresh);
    dtc.wb_bg_thresh = dtc.thresh > 0 ? mult_frac(dtc.wb_thresh, dtc.bg_thresh, dtc.thresh) : 0;
    return dtc;
}

// The thresholds of mm/page-writeback.c.
// Leaves out slab and the rest of the system: the scenario says how much memory is dirtyable.
#include "kernels/linux/thresholds.h"

#include "kernels/linux/shares.h"

#define RATELIMIT_PAGES_MIN 16
#define RATELIMIT_PAGES_MAX 1024

int64_t pages_ever_dirtied(void) {
    return dom->nr_dirtied;
}

int64_t pages_cached(void) {
    return cache->tally.cached / PAGE_SIZE;
}

// Cached pages need buffer heads and tree nodes, which are not dirtyable. Nor are heaps.
static int64_t global_dirtyable_memory(void) {
    const machine_settings_t *machine = &settings->machine;
    int64_t pages = (machine->dirtyable_bytes - memcg_of(ROOT_GROUP)->heap_bytes) / PAGE_SIZE;
    pages -= min(machine->free_list_slack_bytes / PAGE_SIZE, pages / 2);
    if (machine->cache_overhead == 0)
        return pages;
    return pages - min(dom->version->pages_with_overhead(), pages) / machine->cache_overhead;
}

// A group may dirty its own file pages, and what it could still take of the machine's memory.
static int64_t mdtc_calc_avail(const dirty_throttle_control_t *mdtc, int64_t filepages,
                               int64_t global_dirty) {
    const mem_cgroup_t *memcg = memcg_of(mdtc->group);
    int64_t headroom = max(mem_cgroup_max(memcg) - mem_cgroup_charged(memcg), 0) / PAGE_SIZE;
    int64_t clean = max(filepages - mdtc->dirty, 0);
    int64_t other_clean = max(global_dirtyable_memory() - global_dirty - clean, 0);
    return filepages + min(headroom, other_clean);
}

INLINE void domain_dirty_avail(dirty_throttle_control_t *dtc, bool include_writeback) {
    dtc->reclaimable = nr_reclaimable();
    dtc->dirty = include_writeback ? tally_level(&cache->tally) / PAGE_SIZE : dtc->reclaimable;
    if (dtc->group == ROOT_GROUP)
        return;
    int64_t global_dirty = dtc->dirty;
    memcg_stats_t stats = mem_cgroup_wb_stats(memcg_of(dtc->group));
    dtc->reclaimable = stats.dirty / PAGE_SIZE;
    dtc->dirty = dtc->reclaimable + (include_writeback ? stats.writeback / PAGE_SIZE : 0);
    dtc->avail = mdtc_calc_avail(dtc, stats.cached / PAGE_SIZE, global_dirty);
}

int64_t ratio_in_percent(int64_t percent, int64_t pages) {
    return percent * pages / 100;
}

int64_t ratio_in_4096ths(int64_t percent, int64_t pages) {
    int64_t ratio = percent * PAGE_SIZE / 100;
    return ratio * pages / PAGE_SIZE;
}

int64_t bonus_of_a_quarter(int64_t thresh) {
    return thresh / 4;
}

int64_t bonus_with_headroom(int64_t thresh) {
    return thresh / 4 + global_wb_domain.dirty_limit / 32;
}

// For a group, an amount becomes the share of the machine's memory that it is.
static SELDOM int64_t memcg_threshold(int64_t avail, int64_t bytes, int64_t percent) {
    int64_t ratio = bytes > 0 ? min(div_round_up(bytes, global_dirtyable_memory()), PAGE_SIZE)
                              : percent * PAGE_SIZE / 100;
    return ratio * avail / PAGE_SIZE;
}

// A setting in bytes wins over its twin in percent.
static INLINE int64_t threshold(const dirty_throttle_control_t *dtc, int64_t memory, int64_t bytes,
                                int64_t percent, bool realtime) {
    int64_t pages = dtc->group != ROOT_GROUP ? memcg_threshold(dtc->avail, bytes, percent)
                    : bytes > 0              ? div_round_up(bytes, PAGE_SIZE)
                                             : dom->version->ratio_pages(percent, memory);
    return realtime ? pages + dom->version->realtime_bonus(pages) : pages;
}

void domain_dirty_limits(dirty_throttle_control_t *dtc, bool realtime) {
    const sysctl_settings_t *vm = &settings->sysctl;
    int64_t memory = global_dirtyable_memory();
    dtc->thresh =
        min(threshold(dtc, memory, vm->dirty_bytes, vm->dirty_ratio, realtime), UINT32_MAX);
    dtc->bg_thresh =
        threshold(dtc, memory, vm->dirty_background_bytes, vm->dirty_background_ratio, realtime);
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
    global_wb_domain.dirty_limit = thresh;
}

void writeback_set_ratelimit(void) {
    dirty_throttle_control_t dtc = {0};
    domain_dirty_limits(&dtc, false);
    dom->version->set_ratelimit(dtc.thresh);
    shares_set_period(dtc.thresh);
}

// A device's min_ratio and max_ratio are split among its flushers that have work, by their speeds.
static int64_t wb_part_of_ratio(const bdi_writeback_t *wb, int64_t ratio_ppm) {
    if (ratio_ppm == 0 || ratio_ppm == WHOLE_PPM || nr_mem_cgroups() == 0)
        return ratio_ppm;
    int64_t total = 0;
    for_each_wb (other)
        if (other->device == wb->device && wb_nr_inodes(other) > 0)
            total += other->avg_write_bandwidth;
    return ratio_ppm * wb->avg_write_bandwidth / max(max(total, wb->avg_write_bandwidth), 1);
}

// Devices are first given their min_ratio. The rest is shared out by recent completions.
static INLINE int64_t share_of(const bdi_writeback_t *wb, fraction_t share, int64_t thresh) {
    int64_t reserved_ppm = 0;
    for (int32_t id = 0; id < settings->nr_devices; id++)
        reserved_ppm += settings->devices[id].min_ratio_ppm;
    int64_t unreserved = thresh * (WHOLE_PPM - reserved_ppm) / WHOLE_PPM;
    int64_t earned = mult_frac(unreserved, share.numerator, share.denominator);
    int64_t reserved = thresh * wb_part_of_ratio(wb, wb->bdi->min_ratio_ppm) / WHOLE_PPM;
    int64_t most = thresh * wb_part_of_ratio(wb, wb->bdi->max_ratio_ppm) / WHOLE_PPM;
    return min(reserved + earned, most);
}

int64_t wb_calc_thresh(const bdi_writeback_t *wb, int64_t thresh) {
    return share_of(wb, dom->version->shares->share(wb), thresh);
}

int64_t wb_calc_memcg_thresh(const bdi_writeback_t *wb, int64_t thresh) {
    return share_of(wb, wb_memcg_share(wb), thresh);
}

void wb_dirty_limits(dirty_throttle_control_t *dtc, bdi_writeback_t *wb, int32_t group,
                     bool realtime) {
    dtc->wb = wb;
    dtc->thread = NULL;
    dtc->group = group;
    dtc->avail = dtc->pos_ratio = 0;
    dtc->wb_reclaimable = wb_reclaimable(wb);
    dtc->wb_dirty = dtc->wb_reclaimable + wb_in_flight(wb);
    domain_dirty_avail(dtc, true);
    domain_dirty_limits(dtc, realtime);
    dtc->wb_thresh = group == ROOT_GROUP ? wb_calc_thresh(wb, dtc->thresh)
                                         : wb_calc_memcg_thresh(wb, dtc->thresh);
    dtc->wb_bg_thresh =
        dtc->thresh > 0 ? mult_frac(dtc->wb_thresh, dtc->bg_thresh, dtc->thresh) : 0;
}

// The thresholds of mm/page-writeback.c, and the proportions of lib/flex_proportions.c.
//
// A device's share of a threshold is its share of recent completions, which are halved every three
// seconds. The kernel halves them lazily; here a timer does it for all devices at once.
// Before 6.1 they age by count instead: see proportions.h.
// Leaves out anonymous memory and slab: the scenario says how much memory is dirtyable.
#include "kernels/linux/thresholds.h"

#include "kernels/linux/proportions.h"
#include "kernels/linux/timer.h"

#define VM_COMPLETIONS_PERIOD_LEN (3 * HZ)
#define PROP_BATCH 8

// Cached pages need buffer heads and tree nodes, which are not dirtyable.
static int64_t global_dirtyable_memory(void) {
    int64_t pages = settings->machine.dirtyable_bytes / PAGE_SIZE;
    int64_t overhead = settings->machine.cache_overhead;
    return overhead > 0 ? pages - min(dom->nr_dirtied, pages) / overhead : pages;
}

static int64_t threshold(int64_t bytes, int64_t percent, bool realtime) {
    int64_t pages = bytes > 0 ? div_round_up(bytes, PAGE_SIZE)
                    : generation() == GENERATION_6_1
                        ? percent * PAGE_SIZE / 100 * global_dirtyable_memory() / PAGE_SIZE
                        : percent * global_dirtyable_memory() / 100;
    return realtime
               ? pages + pages / 4 + (generation() == GENERATION_6_1 ? dom->dirty_limit / 32 : 0)
               : pages;
}

void domain_dirty_limits(dirty_throttle_control_t *dtc, bool realtime) {
    const sysctl_settings_t *vm = &settings->sysctl;
    dtc->thresh = min(threshold(vm->dirty_bytes, vm->dirty_ratio, realtime), UINT32_MAX);
    dtc->bg_thresh = threshold(vm->dirty_background_bytes, vm->dirty_background_ratio, realtime);
    if (dtc->bg_thresh >= dtc->thresh)
        dtc->bg_thresh = dtc->thresh / 2;
}

void writeback_set_ratelimit(void) {
    dirty_throttle_control_t dtc = {0};
    domain_dirty_limits(&dtc, false);
    if (generation() == GENERATION_6_1)
        dom->dirty_limit = dtc.thresh;
    int64_t shares = 32 * settings->machine.cpus;
    dom->ratelimit_pages = generation() >= GENERATION_3_2
                               ? max(16, dtc.thresh / shares)
                               : clamp(global_dirtyable_memory() / shares, 16, 1024);
    prop_change_shift(&dom->vm_completions, dtc.thresh);
    prop_change_shift(&dom->vm_dirties, dtc.thresh);
}

// The kernel reads this count without the batch still pending on a CPU. That is why an idle
// device's share falls to nothing.
static int64_t share_numerator(const bdi_writeback_t *wb) {
    if (generation() != GENERATION_6_1)
        return prop_events(&dom->vm_completions, &wb->writeouts);
    return wb->completions < PROP_BATCH ? 0 : wb->completions;
}

static int64_t share_denominator(const bdi_writeback_t *wb) {
    if (generation() != GENERATION_6_1)
        return prop_total(&dom->vm_completions);
    return max(max(dom->completions, share_numerator(wb)), 1);
}

// A device's least and greatest shares are in parts per million, as they are from Linux 6.2 on.
enum {
    WHOLE_PPM = 1000000
};

int64_t wb_calc_thresh(const bdi_writeback_t *wb, int64_t thresh) {
    int64_t bdi_min_ratio = 0;
    for (int32_t id = 0; id < settings->nr_devices; id++)
        bdi_min_ratio += settings->devices[id].min_ratio_ppm;
    int64_t unreserved = thresh * (WHOLE_PPM - bdi_min_ratio) / WHOLE_PPM;
    int64_t earned = mult_frac(unreserved, share_numerator(wb), share_denominator(wb));
    return min(earned + thresh * wb->bdi->min_ratio_ppm / WHOLE_PPM,
               thresh * wb->bdi->max_ratio_ppm / WHOLE_PPM);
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

static bool has_its_max_share(const bdi_writeback_t *wb) {
    int64_t max_prop_frac = 1024 * wb->bdi->max_ratio_ppm / WHOLE_PPM;
    return share_denominator(wb) * max_prop_frac <= 1024 * share_numerator(wb);
}

// Each period is counted from when the last was due, so the timer's lateness does not add up.
static void arm_period_timer(int64_t from) {
    dom->period_time = from + VM_COMPLETIONS_PERIOD_LEN;
    event_schedule(&dom->period_timer, timer_fires_ns(dom->period_time - jiffies()));
}

static void count_completions(bdi_writeback_t *wb, int64_t pages) {
    if (generation() != GENERATION_6_1) {
        prop_add(&dom->vm_completions, &wb->writeouts, pages);
        return;
    }
    wb->completions += pages;
    dom->completions += pages;
}

void wb_writeout_add(bdi_writeback_t *wb, int64_t pages) {
    wb->written += pages;
    if (wb->bdi->max_ratio_ppm == WHOLE_PPM)
        count_completions(wb, pages);
    else
        for (; pages > 0 && !has_its_max_share(wb); pages--)
            count_completions(wb, 1);
    if (generation() == GENERATION_6_1 && !event_pending(&dom->period_timer))
        arm_period_timer(jiffies());
}

static bool is_written_to(int32_t device) {
    list_for_each (file, &cache->files, file_t, link)
        if (file->queue->device.id == device && settings->tasks[file->task].type != TASK_READ &&
            (!file->preexisting || file->rewritten))
            return true;
    return false;
}

void warm_up_shares(void) {
    int64_t written_to = 0;
    for (int32_t id = 0; id < settings->nr_devices; id++)
        written_to += is_written_to(id);
    for (int32_t id = 0; id < settings->nr_devices; id++)
        if (is_written_to(id))
            dom->wbs[id].writeouts =
                (prop_local_t){prop_total(&dom->vm_completions) / max(written_to, 1), 0,
                               dom->vm_completions.shift};
}

void writeout_period(event_t *event) {
    (void)event;
    if (dom->completions <= 1)
        return;
    dom->completions >>= 1;
    for (int32_t id = 0; id < settings->nr_devices; id++)
        dom->wbs[id].completions >>= 1;
    arm_period_timer(dom->period_time);
}

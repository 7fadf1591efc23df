// The proportions of lib/proportions.c and of lib/flex_proportions.c.
//
// Up to 3.2 all counts are halved after a number of completions: see proportions.h. Today they are
// halved every three seconds. The kernel does that lazily; here a timer does it for all at once.
#include "kernels/linux/shares.h"

#include "kernels/linux/proportions.h"
#include "kernels/linux/timer.h"
#include "mm/durable.h"

#define VM_COMPLETIONS_PERIOD_LEN (3 * HZ)
#define PROP_BATCH 8
#define PROP_FRAC_BASE 1024

static fraction_t prop_fraction(const bdi_writeback_t *wb) {
    const prop_t *all = &dom->vm_completions;
    return (fraction_t){prop_events(all, &wb->writeouts), prop_total(all)};
}

static void prop_count(bdi_writeback_t *wb, int64_t pages) {
    prop_add(&dom->vm_completions, &wb->writeouts, pages);
}

TOTAL(shares_t, shares_aged_by_count, {
    .share = prop_fraction,
    .count = prop_count,
    .keep_ageing = NULL,
});

void shares_set_period(int64_t thresh) {
    prop_change_shift(&dom->vm_completions, thresh);
    prop_change_shift(&dom->vm_dirties, thresh);
}

static bool is_written_to(const bdi_writeback_t *wb) {
    list_for_each (file, &cache->files, file_t, link)
        if (inode_of(file)->wb == wb && file_is_written(file))
            return true;
    return false;
}

void warm_up_shares(void) {
    const prop_t *all = &dom->vm_completions;
    int64_t written_to = 0;
    for_each_wb (wb)
        written_to += is_written_to(wb);
    for_each_wb (wb)
        if (is_written_to(wb))
            wb->writeouts =
                (prop_local_t){.events = prop_total(all) / max(written_to, 1), .shift = all->shift};
}

// The kernel reads a flusher's count without the batch still pending on a CPU. That is why an idle
// device's share falls to nothing.
static fraction_t fprop_fraction(const bdi_writeback_t *wb) {
    int64_t own = wb->completions < PROP_BATCH ? 0 : wb->completions;
    return (fraction_t){own, max(max(dom->completions, own), 1)};
}

static void fprop_count(bdi_writeback_t *wb, int64_t pages) {
    wb->completions += pages;
    dom->completions += pages;
}

// Each period is counted from when the last was due, so the timer's lateness does not add up.
static void arm_period_timer(int64_t from) {
    dom->period_time = from + VM_COMPLETIONS_PERIOD_LEN;
    event_schedule(&dom->period_timer, timer_fires_ns(dom->period_time - jiffies()));
}

static void writeout_period(event_t *event) {
    (void)event;
    if (dom->completions <= 1)
        return;
    dom->completions >>= 1;
    for_each_wb (wb)
        wb->completions >>= 1;
    arm_period_timer(dom->period_time);
}

static void keep_period_timer_running(void) {
    dom->period_timer.fire = writeout_period;
    if (!event_pending(&dom->period_timer))
        arm_period_timer(jiffies());
}

TOTAL(shares_t, shares_aged_by_time, {
    .share = fprop_fraction,
    .count = fprop_count,
    .keep_ageing = keep_period_timer_running,
});

static bool has_its_max_share(const bdi_writeback_t *wb) {
    fraction_t share = dom->version->shares->share(wb);
    int64_t max_prop_frac = PROP_FRAC_BASE * wb->bdi->max_ratio_ppm / WHOLE_PPM;
    return share.numerator * PROP_FRAC_BASE >= share.denominator * max_prop_frac;
}

void wb_writeout_add(bdi_writeback_t *wb, int64_t pages) {
    const shares_t *shares = dom->version->shares;
    wb->written += pages;
    if (wb->bdi->max_ratio_ppm == WHOLE_PPM)
        shares->count(wb, pages);
    else
        for (; pages > 0 && !has_its_max_share(wb); pages--)
            shares->count(wb, 1);
    if (shares->keep_ageing)
        shares->keep_ageing();
}

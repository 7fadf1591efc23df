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
    for_each_file (file, &cache->files)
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
static fraction_t fprop_fraction_in(const wb_domain_t *domain, int64_t completions) {
    int64_t own = completions < PROP_BATCH ? 0 : completions;
    return (fraction_t){own, max(max(domain->completions, own), 1)};
}

static fraction_t fprop_fraction(const bdi_writeback_t *wb) {
    return fprop_fraction_in(&global_wb_domain, wb->completions);
}

fraction_t wb_memcg_share(const bdi_writeback_t *wb) {
    return fprop_fraction_in(&dom->domains[wb->group], wb->memcg_completions);
}

static void fprop_count(bdi_writeback_t *wb, int64_t pages) {
    wb->completions += pages;
    global_wb_domain.completions += pages;
}

static void count_in_memcg(bdi_writeback_t *wb, int64_t pages) {
    wb->memcg_completions += pages;
    dom->domains[wb->group].completions += pages;
}

// Each period is counted from when the last was due, so the timer's lateness does not add up.
static void arm_period_timer(wb_domain_t *domain, int64_t from) {
    domain->period_time = from + VM_COMPLETIONS_PERIOD_LEN;
    event_schedule(&domain->period_timer, timer_fires_ns(domain->period_time - jiffies()));
}

static void writeout_period(event_t *event) {
    wb_domain_t *domain = container_of(event, wb_domain_t, period_timer);
    if (domain->completions <= 1)
        return;
    domain->completions >>= 1;
    for_each_wb (wb) {
        if (domain == &global_wb_domain)
            wb->completions >>= 1;
        else if (domain == &dom->domains[wb->group])
            wb->memcg_completions >>= 1;
    }
    arm_period_timer(domain, domain->period_time);
}

static void keep_ageing_in(wb_domain_t *domain) {
    domain->period_timer.fire = writeout_period;
    if (!event_pending(&domain->period_timer))
        arm_period_timer(domain, jiffies());
}

static void keep_period_timer_running(void) {
    keep_ageing_in(&global_wb_domain);
}

TOTAL(shares_t, shares_aged_by_time, {
    .share = fprop_fraction,
    .count = fprop_count,
    .keep_ageing = keep_period_timer_running,
});

static bool is_max_share(const bdi_writeback_t *wb, fraction_t share) {
    int64_t max_prop_frac = PROP_FRAC_BASE * wb->bdi->max_ratio_ppm / WHOLE_PPM;
    return share.numerator * PROP_FRAC_BASE >= share.denominator * max_prop_frac;
}

static void wb_domain_writeout_add(const shares_t *shares, bdi_writeback_t *wb, int64_t pages) {
    if (wb->bdi->max_ratio_ppm == WHOLE_PPM)
        shares->count(wb, pages);
    else
        for (; pages > 0 && !is_max_share(wb, shares->share(wb)); pages--)
            shares->count(wb, 1);
    if (shares->keep_ageing)
        shares->keep_ageing();
}

static TOTAL(shares_t, shares_of_a_group, {
    .share = wb_memcg_share,
    .count = count_in_memcg,
    .keep_ageing = NULL,
});

// A completion counts in the machine's domain and in that of the group.
void wb_writeout_add(bdi_writeback_t *wb, int64_t pages) {
    wb->written += pages;
    wb_domain_writeout_add(dom->version->shares, wb, pages);
    if (wb->group != ROOT_GROUP) {
        wb_domain_writeout_add(&shares_of_a_group, wb, pages);
        keep_ageing_in(&dom->domains[wb->group]);
    }
}

// balance_dirty(), bdflush(), sync_old_buffers() and kupdate() of fs/buffer.c.
//
// Dirty buffers leave for one of two reasons: there are too many, or they are too old. Until then
// they wait, however idle the disk is. Leaves out superblocks and inodes, which kupdate also
// writes.
#include "kernels/linux-2.4/bdflush.h"

#include "kernels/linux-2.4/early_flush.h"
#include "kernels/linux-2.4/ll_rw_blk.h"
#include "kernels/linux-2.4/walk.h"
#include "machine/sched.h"

// -1 if all is well, 0 if writing should start, and 1 if writers must be held back.
static int balance_dirty_state(void) {
    if (lru->all.dirty > dirty_limit(settings->sysctl.nfract_sync))
        return 1;
    return lru->all.dirty > dirty_limit(settings->sysctl.nfract) ? 0 : -1;
}

static cause_t too_many(void) {
    bool severe = balance_dirty_state() > 0;
    int64_t limit = dirty_limit(severe ? settings->sysctl.nfract_sync : settings->sysctl.nfract);
    return cause_comparing(severe ? RULE_OVER_NFRACT_SYNC : RULE_OVER_NFRACT, NODEV,
                           lru->all.dirty * buffer_size(), limit * buffer_size());
}

// The patch counts sectors. As posted it compares its limit with itself, and so writes nothing.
static int64_t buffers_per_round(void) {
    if (!is_patched())
        return settings->sysctl.ndirty;
    return settings->run.early_flush == EARLY_FLUSH_AS_POSTED
               ? 0
               : 8 * settings->sysctl.ndirty / buffer_sectors();
}

int64_t buffers_before_balance(void) {
    if (buffers_per_round() == 0)
        return NEVER;
    int64_t hard = dirty_limit(settings->sysctl.nfract_sync);
    int64_t soft = min(dirty_limit(settings->sysctl.nfract), hard);
    bool awake = !is_2_4_8() && list_empty(&lru->bdflush.asleep);
    return max((awake ? hard : soft) + 1 - lru->all.dirty, 1);
}

// flush_dirty_buffers() of 2.4.5, by count. `pass->taken` ends as the total.
static step_t flush_by_count(thread_t *thread, pass_t *pass) {
    int64_t *flushed = NULL;
    BEGIN(thread, flushed);
    while (*flushed < buffers_per_round()) {
        AWAIT(write_oldest_buffers(thread, NODEV, buffers_per_round() - *flushed, pass));
        *flushed += pass->taken;
        if (pass->taken == 0)
            break;
        AWAIT(cond_resched(thread));
    }
    pass->taken = *flushed;
    END;
}

step_t balance_dirty(thread_t *thread, int32_t device) {
    struct {
        pass_t pass;
        int state;
    } *f = NULL;
    BEGIN(thread, f);
    f->state = balance_dirty_state();
    if (f->state < 0)
        return DONE;
    f->pass = (pass_t){.site = is_2_4_8() ? FN_BALANCE_DIRTY : FN_FLUSH_DIRTY_BUFFERS,
                       .cause = too_many()};
    if (is_2_4_8())
        AWAIT(write_some_buffers(thread, device, &f->pass));
    if (is_2_4_8() && f->state > 0)
        AWAIT(wait_for_some_buffers(thread, device, FN_BALANCE_DIRTY, RULE_OVER_NFRACT_SYNC));
    if (!is_2_4_8() || f->state > 0)
        wake_up_all(&lru->bdflush.asleep);
    if (!is_2_4_8() && f->state > 0)
        AWAIT(flush_by_count(thread, &f->pass));
    END;
}

static step_t bdflush(thread_t *thread) {
    pass_t *pass = NULL;
    BEGIN(thread, pass);
    for (;;) {
        AWAIT(sleep_on(thread, &lru->bdflush.asleep, THREAD_SLEEPING, cause_of(RULE_NO_WORK)));
        do {
            *pass = (pass_t){.site = is_2_4_8() ? FN_BDFLUSH : FN_FLUSH_DIRTY_BUFFERS,
                             .cause = too_many()};
            AWAIT(is_2_4_8() ? write_some_buffers(thread, NODEV, pass)
                             : flush_by_count(thread, pass));
        } while (pass->taken >= (is_2_4_8() ? settings->run.nrsync : 1) &&
                 balance_dirty_state() >= 0);
        if (is_2_4_8())
            AWAIT(wait_for_some_buffers(thread, NODEV, FN_BDFLUSH, RULE_OVER_NFRACT));
        queues_unplug();
    }
    END;
}

// How many buffers at the head are due, and why. The patch fixes the age limit when it starts.
static int64_t due_at_head(int32_t device, int64_t goal, int64_t began_ns, cause_t *cause) {
    const run_t *oldest = dirty_list_first(device, false);
    int64_t age_ns = settings->sysctl.age_buffer_ns;
    if (!oldest)
        return 0;
    *cause = cause_comparing(RULE_EXPIRED, device, 0, age_ns);
    if ((is_patched() ? began_ns : now_ns()) - oldest->dirtied_ns >= age_ns)
        return oldest->count;
    *cause = cause_comparing(RULE_EARLY_FLUSH, device, queued_sectors(device, NONE), goal);
    return div_round_up(max(goal - cause->value, 0), buffer_sectors());
}

step_t sync_old_buffers(thread_t *thread, int32_t device, int64_t goal, int64_t *sectors) {
    struct {
        pass_t pass;
        int64_t began_ns, due;
    } *f = NULL;
    BEGIN(thread, f);
    f->began_ns = now_ns();
    f->pass.site = is_2_4_8() ? FN_SYNC_OLD_BUFFERS : FN_FLUSH_DIRTY_BUFFERS;
    while ((f->due = due_at_head(device, goal, f->began_ns, &f->pass.cause)) > 0) {
        AWAIT(is_2_4_8() ? write_some_buffers(thread, NODEV, &f->pass)
                         : write_oldest_buffers(thread, device, f->due, &f->pass));
        *sectors += f->pass.taken * buffer_sectors();
    }
    // 2.4.8 leaves that to kupdate's next wait for a buffer.
    if (!is_2_4_8())
        queues_unplug();
    END;
}

static step_t kupdate(thread_t *thread) {
    const sysctl_settings_t *bdf_prm = &settings->sysctl;
    int64_t *sectors = NULL;
    BEGIN(thread, sectors);
    for (;;) {
        if (is_2_4_8() && bdf_prm->interval_ns > 0)
            AWAIT(wait_for_some_buffers(thread, NODEV, FN_KUPDATE, RULE_EXPIRED));
        while (bdf_prm->interval_ns == 0)
            AWAIT(sleep_on(thread, &lru->kupdate.asleep, THREAD_SLEEPING, cause_of(RULE_NO_WORK)));
        AWAIT(sleep_until(thread, THREAD_SLEEPING,
                          now_ns() + (is_patched() ? POLL_NS : bdf_prm->interval_ns),
                          cause_of(RULE_NO_WORK)));
        AWAIT(is_patched() ? poll_and_flush(thread) : sync_old_buffers(thread, NODEV, 0, sectors));
    }
    END;
}

void bdflush_init(void) {
    daemon_start(&lru->kupdate.thread, kupdate, ROLE_KUPDATE, NONE, PRIO_DAEMON, true);
    daemon_start(&lru->bdflush.thread, bdflush, ROLE_BDFLUSH, NONE, PRIO_DAEMON, true);
}

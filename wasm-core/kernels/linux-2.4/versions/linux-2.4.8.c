// Linux 2.4.8, in which Van Maren found the lock contended. Whoever writes takes NRSYNC buffers in
// one hold of the lock, and a writer above the soft limit submits a batch itself.
#include "kernels/linux-2.4/bdflush.h"
#include "kernels/linux-2.4/walk.h"

static void boot(void) {
    lru->sweep_fix = (sweep_fix_choice_t)settings->run.sweep_fix;
}

// A short batch means that the list has no more to give.
static bool batch_was_full(const pass_t *pass) {
    return pass->taken >= settings->run.nrsync;
}

static int64_t buffers_before_balance(void) {
    return buffers_to_pass(min(soft_dirty_limit(), sync_dirty_limit()));
}

static step_t balance_dirty(thread_t *thread, int32_t device) {
    struct {
        pass_t pass;
        bool must_wait;
    } *f = NULL;
    BEGIN(thread, f);
    f->must_wait = over_sync_limit();
    f->pass = (pass_t){.site = FN_BALANCE_DIRTY, .cause = too_many_dirty()};
    AWAIT(write_some_buffers(thread, device, &f->pass));
    if (f->must_wait) {
        AWAIT(wait_for_some_buffers(thread, device, FN_BALANCE_DIRTY, RULE_OVER_NFRACT_SYNC));
        wake_up_all(&lru->bdflush.asleep);
    }
    END;
}

static step_t bdflush(thread_t *thread) {
    pass_t *pass = NULL;
    BEGIN(thread, pass);
    do {
        *pass = (pass_t){.site = FN_BDFLUSH, .cause = too_many_dirty()};
        AWAIT(write_some_buffers(thread, NODEV, pass));
    } while (batch_was_full(pass) && over_either_limit());
    AWAIT(wait_for_some_buffers(thread, NODEV, FN_BDFLUSH, RULE_OVER_NFRACT));
    END;
}

static bool oldest_has_expired(void) {
    const run_t *oldest = dirty_list_first(NODEV, false);
    return oldest && now_ns() - oldest->dirtied_ns >= settings->sysctl.age_buffer_ns;
}

// It does not unplug the queues after writing. Its wait at the start of the next round does that.
static step_t kupdate(thread_t *thread) {
    pass_t *pass = NULL;
    BEGIN(thread, pass);
    if (settings->sysctl.interval_ns > 0)
        AWAIT(wait_for_some_buffers(thread, NODEV, FN_KUPDATE, RULE_EXPIRED));
    AWAIT(kupdate_sleep(thread));
    while (oldest_has_expired()) {
        pass->site = FN_SYNC_OLD_BUFFERS;
        pass->cause = cause_comparing(RULE_EXPIRED, NODEV, 0, settings->sysctl.age_buffer_ns);
        AWAIT(write_some_buffers(thread, NODEV, pass));
    }
    END;
}

// This is the loop that Van Maren caught. Unless a fix applies, each batch is sought from the head.
static step_t write_unlocked_buffers(thread_t *thread, int32_t device, rule_t work) {
    int32_t wanted = is_fixed_by(SWEEP_FIX_ANY_DEVICE) ? NODEV : device;
    struct {
        pass_t pass;
        bookmark_t bookmark;
    } *f = NULL;
    BEGIN(thread, f);
    f->pass = (pass_t){.site = FN_WRITE_UNLOCKED_BUFFERS,
                       .cause = cause_of(work),
                       .bookmark = is_fixed_by(SWEEP_FIX_RESUME_SCAN) ? &f->bookmark : NULL};
    do
        AWAIT(write_some_buffers(thread, wanted, &f->pass));
    while (batch_was_full(&f->pass));
    END;
}

static TOTAL(lru_version_t, version, {
    .boot = boot,
    .buffers_before_balance = buffers_before_balance,
    .balance_dirty = balance_dirty,
    .bdflush = bdflush,
    .kupdate = kupdate,
    .write_unlocked_buffers = write_unlocked_buffers,
    .launder_limit = NULL,
    .io_done = NULL,
});

const release_t linux_2_4_8 = {&linux_2_4_kernel, &version};

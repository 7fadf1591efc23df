// The threads bdflush and kupdate of fs/buffer.c. How they write is in the files of the versions.
//
// Dirty buffers leave for one of two reasons: there are too many, or they are too old. Until then
// they wait, however idle the disk is. Leaves out superblocks and inodes, which kupdate also
// writes.
#include "kernels/linux-2.4/bdflush.h"

#include "kernels/linux-2.4/early_flush.h"
#include "machine/sched.h"

static int64_t buffers_in(int64_t percent_of_memory) {
    return settings->machine.dirtyable_bytes * percent_of_memory / 100 / buffer_size();
}

int64_t soft_dirty_limit(void) {
    return buffers_in(settings->sysctl.nfract);
}

int64_t sync_dirty_limit(void) {
    return buffers_in(settings->sysctl.nfract_sync);
}

cause_t too_many_dirty(void) {
    int64_t bytes = lru->all.dirty * buffer_size();
    if (over_sync_limit())
        return cause_comparing(RULE_OVER_NFRACT_SYNC, NODEV, bytes,
                               sync_dirty_limit() * buffer_size());
    return cause_comparing(RULE_OVER_NFRACT, NODEV, bytes, soft_dirty_limit() * buffer_size());
}

static step_t bdflush(thread_t *thread) {
    BEGIN_BARE(thread);
    for (;;) {
        AWAIT(sleep_on(thread, &lru->bdflush.asleep, THREAD_SLEEPING, cause_of(RULE_NO_WORK)));
        AWAIT(lru->version->bdflush(thread));
        queues_unplug();
    }
    END;
}

step_t kupdate_sleep(thread_t *thread) {
    int64_t interval_ns = is_patched() ? POLL_NS : settings->sysctl.interval_ns;
    BEGIN_BARE(thread);
    while (settings->sysctl.interval_ns == 0)
        AWAIT(sleep_on(thread, &lru->kupdate.asleep, THREAD_SLEEPING, cause_of(RULE_NO_WORK)));
    AWAIT(sleep_until(thread, THREAD_SLEEPING, now_ns() + interval_ns, cause_of(RULE_NO_WORK)));
    END;
}

static step_t kupdate(thread_t *thread) {
    BEGIN_BARE(thread);
    for (;;)
        AWAIT(lru->version->kupdate(thread));
    END;
}

void bdflush_init(void) {
    daemon_start(&lru->kupdate.thread, kupdate, ROLE_KUPDATE, NONE, PRIO_DAEMON, true);
    daemon_start(&lru->bdflush.thread, bdflush, ROLE_BDFLUSH, NONE, PRIO_DAEMON, true);
}

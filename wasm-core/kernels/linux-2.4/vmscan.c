// kswapd() and page_launder() of mm/vmscan.c, much simplified: our reading of Phillips's account.
//
// A page in flight is not yet free, so submitting it does nothing for the shortage that kswapd
// sees. It therefore goes on until the queue is full. The post proposes to stop at the queue's
// goal. Leaves out page ageing, the inactive lists and swapping.
#include "kernels/linux-2.4/vmscan.h"

#include "kernels/linux-2.4/ll_rw_blk.h"
#include "kernels/linux-2.4/walk.h"
#include "machine/sched.h"

static bool free_shortage(void) {
    return tally_level(&cache->tally) > memory_room() / 8 * 7;
}

static int64_t buffers_to_launder(void) {
    const run_t *oldest = dirty_list_first(NODEV, false);
    if (!oldest)
        return 0;
    return lru->version->launder_limit ? lru->version->launder_limit(device_of(oldest->file))
                                       : NEVER;
}

static step_t kswapd(thread_t *thread) {
    struct {
        pass_t pass;
        int64_t most;
    } *f = NULL;
    BEGIN(thread, f);
    for (;;) {
        AWAIT(sleep_on(thread, &lru->kswapd.asleep, THREAD_SLEEPING, cause_of(RULE_NO_WORK)));
        while (free_shortage() && lru->all.dirty + lru->all.locked > 0) {
            f->pass = (pass_t){.site = FN_PAGE_LAUNDER,
                               .cause = cause_comparing(RULE_LAUNDER, NODEV,
                                                        tally_level(&cache->tally), memory_room())};
            if ((f->most = buffers_to_launder()) > 0)
                AWAIT(write_oldest_buffers(thread, NODEV, f->most, &f->pass));
            else
                AWAIT(wait_on_buffer(thread, &lru->all, NODEV, RULE_LAUNDER));
        }
        queues_unplug();
    }
    END;
}

void kswapd_init(void) {
    daemon_start(&lru->kswapd.thread, kswapd, ROLE_KSWAPD, NONE, PRIO_DAEMON, true);
}

step_t wakeup_kswapd(thread_t *thread, int32_t device) {
    BEGIN_BARE(thread);
    while (free_shortage()) {
        wake_up_all(&lru->kswapd.asleep);
        int64_t level = tally_level(&cache->tally);
        if (level < memory_room() && level + buffer_size() <= settings->machine.dirtyable_bytes)
            break;
        queues_unplug();
        AWAIT(sleep_on(
            thread, &lru->memory_wait, THREAD_WAITING_IO,
            cause_comparing(RULE_MEMORY_FULL, device, tally_level(&cache->tally), memory_room())));
    }
    END;
}

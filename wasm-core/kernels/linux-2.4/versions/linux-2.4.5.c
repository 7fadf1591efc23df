// Linux 2.4.5, against which Phillips wrote his patch. Buffers are taken one at a time. Above the
// soft limit a writer only wakes bdflush, and above the higher one it does a round of its work.
#include "block/qos/qos.h"
#include "kernels/linux-2.4/bdflush.h"
#include "kernels/linux-2.4/early_flush.h"
#include "kernels/linux-2.4/ll_rw_blk.h"
#include "kernels/linux-2.4/walk.h"
#include "machine/sched.h"

#define PATCH_SECTORS_PER_BUFFER 8
#define LOW_MARK_GAP_SECTORS (128 * INT64_C(1024) * 1024 / SECTOR_SIZE)

// What is in all queues together is kept below two thirds of memory.
static int64_t high_queued_sectors(void) {
    return settings->machine.dirtyable_bytes / SECTOR_SIZE * 2 / 3;
}

static int64_t low_queued_sectors(void) {
    return max(high_queued_sectors() / 3, high_queued_sectors() - LOW_MARK_GAP_SECTORS);
}

static cause_t too_much_queued(const io_t *io) {
    return cause_during(io->cause.rule,
                        cause_comparing(RULE_QUEUED_SECTORS, device_of(io->file),
                                        queued_sectors(NODEV, NONE), low_queued_sectors()));
}

static step_t wait_for_queues_to_drain(qos_t *qos, thread_t *thread, const io_t *io) {
    bool writes_buffers = io->op == OP_WRITE && io->file;
    (void)qos;
    BEGIN_BARE(thread);
    if (writes_buffers && queued_sectors(NODEV, NONE) >= high_queued_sectors()) {
        queues_unplug();
        AWAIT(sleep_on(thread, &lru->blk_buffers_wait, THREAD_WAITING_IO, too_much_queued(io)));
    }
    END;
}

static TOTAL(qos_ops_t, queued_sectors_limit, {
    .defer = NULL,
    .throttle = wait_for_queues_to_drain,
    .track = NULL,
    .cleanup = NULL,
    .may_issue = NULL,
    .issue = NULL,
    .done = NULL,
    .describe = NULL,
});

static void boot(void) {
    lru->early_flush = (early_flush_choice_t)settings->run.early_flush;
    estimators_create();
    for_each_queue (queue)
        qos_add(queue, &queued_sectors_limit, sizeof(qos_t));
}

// The patch counts sectors. As posted it compares its limit with itself, and so writes nothing.
static int64_t buffers_per_round(void) {
    if (lru->early_flush == EARLY_FLUSH_AS_POSTED)
        return 0;
    if (lru->early_flush == EARLY_FLUSH_AS_INTENDED)
        return settings->sysctl.ndirty * PATCH_SECTORS_PER_BUFFER / buffer_sectors();
    return settings->sysctl.ndirty;
}

// Passing the soft limit changes nothing if bdflush is awake already.
static int64_t buffers_before_balance(void) {
    if (buffers_per_round() == 0)
        return NEVER;
    bool is_awake = list_empty(&lru->bdflush.asleep);
    return buffers_to_pass(is_awake ? sync_dirty_limit()
                                    : min(soft_dirty_limit(), sync_dirty_limit()));
}

// One round. `*flushed` ends as the number of buffers that it wrote.
static step_t flush_dirty_buffers(thread_t *thread, int64_t *flushed) {
    pass_t *pass = NULL;
    BEGIN(thread, pass);
    *pass = (pass_t){.site = FN_FLUSH_DIRTY_BUFFERS, .cause = too_many_dirty()};
    for (*flushed = 0; *flushed < buffers_per_round();) {
        AWAIT(write_oldest_buffers(thread, NODEV, buffers_per_round() - *flushed, pass));
        if (pass->taken == 0)
            break;
        *flushed += pass->taken;
        AWAIT(cond_resched(thread));
    }
    END;
}

static step_t balance_dirty(thread_t *thread, int32_t device) {
    (void)device;
    int64_t *flushed = NULL;
    BEGIN(thread, flushed);
    wake_up_all(&lru->bdflush.asleep);
    if (over_sync_limit())
        AWAIT(flush_dirty_buffers(thread, flushed));
    END;
}

static step_t bdflush(thread_t *thread) {
    int64_t *flushed = NULL;
    BEGIN(thread, flushed);
    do
        AWAIT(flush_dirty_buffers(thread, flushed));
    while (*flushed > 0 && over_either_limit());
    END;
}

static step_t kupdate(thread_t *thread) {
    int64_t *sectors = NULL;
    BEGIN(thread, sectors);
    AWAIT(kupdate_sleep(thread));
    AWAIT(is_patched() ? poll_and_flush(thread) : sync_old_buffers(thread, NODEV, 0, sectors));
    END;
}

static step_t sync_buffers(thread_t *thread, int32_t device, rule_t work) {
    pass_t *pass = NULL;
    BEGIN(thread, pass);
    *pass = (pass_t){.site = FN_SYNC_BUFFERS, .cause = cause_of(work)};
    do
        AWAIT(write_oldest_buffers(thread, device, NEVER, pass));
    while (pass->taken > 0);
    END;
}

// The post proposes that kswapd stop at the queue's goal. It must keep one buffer on its way.
static int64_t launder_limit(int32_t device) {
    if (settings->run.page_launder == PAGE_LAUNDER_STOCK)
        return NEVER;
    const estimator_t *estimator = estimator_for(device);
    int64_t lacking_sectors = queued_goal(estimator) - queued_sectors(estimator->device, NONE);
    int64_t least = lru->all.locked == 0 ? 1 : 0;
    return max(div_round_up(lacking_sectors, buffer_sectors()), least);
}

static void io_done(const io_t *io) {
    if (is_patched())
        blk_finished_io(io);
    if (!list_empty(&lru->blk_buffers_wait) && queued_sectors(NODEV, NONE) < low_queued_sectors())
        wake_up_all(&lru->blk_buffers_wait);
}

static TOTAL(lru_version_t, version, {
    .boot = boot,
    .buffers_before_balance = buffers_before_balance,
    .balance_dirty = balance_dirty,
    .bdflush = bdflush,
    .kupdate = kupdate,
    .write_unlocked_buffers = sync_buffers,
    .launder_limit = launder_limit,
    .io_done = io_done,
});

const release_t linux_2_4_5 = {&linux_2_4_kernel, &version};

// Writeback throttling: block/blk-wbt.c and blk-rq-qos.c of Linux 6.12.
//
// It bounds how many writes may be under way. Ten times a second or more it looks at the reads that
// were done: if even the fastest missed the target, it halves the bound, and else it doubles it.
// So it protects reads. A commit is made of writes, and gains nothing while nobody reads.
// Leaves out the separate counts for swapping and for trims, which it lets pass.
#include "block/qos/qos.h"
#include "sim/output.h"

#define RWB_DEF_DEPTH 16
#define RWB_WINDOW_NS (100 * NS_PER_MS)
#define RWB_MIN_WRITE_SAMPLES 3
#define RWB_UNKNOWN_BUMP 5

// How much of a hurry a write is in. The kernel reads that from its flags.
typedef enum {
    HURRY_EXEMPT, // A read, or REQ_SYNC | REQ_IDLE.
    HURRY_SYNC,
    HURRY_NORMAL,
    HURRY_BACKGROUND
} hurry_t;

typedef struct {
    hurry_t hurry;
    link_t link;
} waiter_t;

typedef struct {
    qos_t qos;
    timer_fires_t *timer_fires_ns;
    int64_t queue_depth, scale_step;
    bool scaled_max;
    int64_t max_depth, wb_normal, wb_background;
    int64_t inflight;
    wait_queue_t sleepers;
    list_t waiters;       // One for each sleeper, in the same order.
    int64_t last_read_ns; // When one was last submitted or done, or NONE.
    const request_t *watched_read;

    event_t window_ends;
    int64_t window_ns, unknown_cnt;
    int64_t done[OP_COUNT], fastest_read_ns; // In this window.
    int64_t slow_read_ns;                    // The one that it last scaled down for.
} rq_wb_t;

static rq_wb_t *RQWB(qos_t *qos) {
    return container_of(qos, rq_wb_t, qos);
}

static hurry_t hurry_of(const io_t *io) {
    if (io->op == OP_READ || io->direct || io->trim_sectors > 0 || io_work(io) == RULE_JOURNAL)
        return HURRY_EXEMPT;
    switch (io->cause.rule) {
    case RULE_FSYNC:
    case RULE_SYNC:
    case RULE_ORDERED_DATA:
    case RULE_CHECKPOINT:
    case RULE_CACHE_FLUSH:
        return HURRY_SYNC;
    case RULE_FLUSH_ALL:
    case RULE_FADVISE:
    case RULE_AUTO_DA_ALLOC:
    case RULE_FOREGROUND:
        return HURRY_NORMAL;
    default:
        return HURRY_BACKGROUND;
    }
}

static bool is_within(int64_t span_ns, int64_t then_ns) {
    return then_ns != NONE && now_ns() - then_ns < span_ns;
}

// Writers that are being paused need writeback to get on.
static bool wb_recent_wait(const rq_wb_t *rwb) {
    return is_within(NS_PER_S, rwb->qos.queue->last_bdp_sleep_ns);
}

static int64_t get_limit(const rq_wb_t *rwb, hurry_t hurry) {
    if (hurry == HURRY_SYNC || wb_recent_wait(rwb))
        return rwb->max_depth;
    bool reads_are_close = is_within(100 * NS_PER_MS, rwb->last_read_ns);
    return hurry == HURRY_BACKGROUND || reads_are_close ? rwb->wb_background : rwb->wb_normal;
}

static void calc_wb_limits(rq_wb_t *rwb) {
    int64_t depth = min(RWB_DEF_DEPTH, rwb->queue_depth);
    int64_t most = 3 * rwb->queue_depth / 4;
    rwb->scaled_max = false;
    if (rwb->queue_depth == 1) {
        rwb->scaled_max = rwb->scale_step <= 0;
        depth = rwb->scaled_max ? 2 : 1;
    } else if (rwb->scale_step >= 0) {
        depth = 1 + ((depth - 1) >> rwb->scale_step);
    } else {
        depth = 1 + ((depth - 1) << -rwb->scale_step);
        rwb->scaled_max = depth > most;
        depth = min(depth, most);
    }
    rwb->max_depth = depth;
    rwb->wb_normal = depth <= 2 ? depth : (depth + 1) / 2;
    rwb->wb_background = depth <= 2 ? 1 : (depth + 3) / 4;
    rwb->unknown_cnt = 0;
}

// Sleepers are let in by turns, and counted as they are woken.
static void admit_waiters(rq_wb_t *rwb) {
    for (waiter_t *first = NULL; (first = list_first(&rwb->waiters, waiter_t, link)) &&
                                 rwb->inflight < get_limit(rwb, first->hurry);) {
        rwb->inflight++;
        list_del(&rwb->waiters, &first->link);
        wake_up_one(&rwb->sleepers);
    }
}

static void scale_up(rq_wb_t *rwb) {
    if (rwb->scaled_max)
        return;
    rwb->scale_step--;
    calc_wb_limits(rwb);
    admit_waiters(rwb);
}

static void scale_down(rq_wb_t *rwb, bool hard_throttle) {
    if (rwb->max_depth == 1)
        return;
    rwb->scale_step = rwb->scale_step < 0 && hard_throttle ? 0 : rwb->scale_step + 1;
    calc_wb_limits(rwb);
    rwb->scaled_max = false;
}

// The tighter the bound, the sooner it looks again.
static void rwb_arm_timer(rq_wb_t *rwb) {
    int64_t sixteenths = int_sqrt((max(rwb->scale_step, 0) + 1) << 8);
    rwb->window_ns = (RWB_WINDOW_NS << 4) / max(sixteenths, 16);
    rwb->done[OP_READ] = rwb->done[OP_WRITE] = 0;
    rwb->fastest_read_ns = NEVER;
    event_schedule(&rwb->window_ends, rwb->timer_fires_ns(ticks_in(rwb->window_ns)));
}

// The time of a read that shows the target to be missed, or 0.
static int64_t latency_exceeded(const rq_wb_t *rwb) {
    int64_t target_ns = rwb->qos.queue->device.settings->wbt_latency_ns;
    int64_t age_ns = rwb->watched_read ? now_ns() - rwb->watched_read->command.issued_ns : 0;
    if (age_ns > rwb->window_ns || (age_ns > target_ns && rwb->done[OP_READ] == 0))
        return age_ns;
    bool is_valid = rwb->done[OP_READ] > 0 && rwb->done[OP_WRITE] >= RWB_MIN_WRITE_SAMPLES;
    return is_valid && rwb->fastest_read_ns > target_ns ? rwb->fastest_read_ns : 0;
}

static void wb_timer_fn(event_t *event) {
    rq_wb_t *rwb = container_of(event, rq_wb_t, window_ends);
    bool writes_are_under_way = rwb->inflight > 0;
    if (latency_exceeded(rwb) > 0) {
        rwb->slow_read_ns = latency_exceeded(rwb);
        scale_down(rwb, true);
    } else if (rwb->done[OP_WRITE] > 0 || writes_are_under_way || wb_recent_wait(rwb)) {
        scale_up(rwb);
    } else if (++rwb->unknown_cnt >= RWB_UNKNOWN_BUMP) { // An idle queue drifts back to the start.
        if (rwb->scale_step > 0)
            scale_up(rwb);
        else if (rwb->scale_step < 0)
            scale_down(rwb, false);
    }
    if (rwb->scale_step != 0 || writes_are_under_way)
        rwb_arm_timer(rwb);
}

static step_t wbt_wait(qos_t *qos, thread_t *thread, const io_t *io) {
    rq_wb_t *rwb = RQWB(qos);
    hurry_t hurry = hurry_of(io);
    waiter_t *waiter = NULL;
    BEGIN(thread, waiter);
    if (io->op == OP_READ)
        rwb->last_read_ns = now_ns();
    if (hurry == HURRY_EXEMPT)
        return DONE;
    if (list_empty(&rwb->waiters) && rwb->inflight < get_limit(rwb, hurry)) {
        rwb->inflight++;
    } else {
        waiter->hurry = hurry;
        list_add_tail(&rwb->waiters, &waiter->link);
        AWAIT(sleep_on(
            thread, &rwb->sleepers, THREAD_WAITING_IO,
            cause_during(io_work(io), cause_comparing(RULE_WBT, qos->queue->device.id,
                                                      rwb->inflight, get_limit(rwb, hurry)))));
    }
    if (!event_pending(&rwb->window_ends))
        rwb_arm_timer(rwb);
    END;
}

// Sleepers are woken in batches. A drive with a cache may be far behind what it has said is done,
// so there all writes must be done first, unless writers are being paused.
static void wbt_rqw_done(rq_wb_t *rwb) {
    bool must_drain = device_needs_flush(&rwb->qos.queue->device) && !wb_recent_wait(rwb);
    int64_t room = (must_drain ? 0 : rwb->wb_normal) - --rwb->inflight;
    if (rwb->inflight == 0 || room >= max(rwb->wb_background / 2, 1))
        admit_waiters(rwb);
}

static void wbt_track(qos_t *qos, request_t *request) {
    (void)qos;
    request->counted = hurry_of(list_first(&request->ios, io_t, link)) != HURRY_EXEMPT;
}

static void wbt_cleanup(qos_t *qos, const io_t *io) {
    if (hurry_of(io) != HURRY_EXEMPT)
        wbt_rqw_done(RQWB(qos));
}

static void wbt_issue(qos_t *qos, const request_t *request) {
    if (request->command.op == OP_READ && !RQWB(qos)->watched_read)
        RQWB(qos)->watched_read = request;
}

static void wbt_done(qos_t *qos, const request_t *request) {
    rq_wb_t *rwb = RQWB(qos);
    const command_t *command = &request->command;
    rwb->done[command->op] += command->sectors > 0;
    if (request == rwb->watched_read)
        rwb->watched_read = NULL;
    if (command->op == OP_READ) {
        rwb->last_read_ns = now_ns();
        rwb->fastest_read_ns = min(rwb->fastest_read_ns, now_ns() - command->issued_ns);
    }
    if (request->counted)
        wbt_rqw_done(rwb);
}

static void describe(qos_t *qos, view_device_t *view) {
    const rq_wb_t *rwb = RQWB(qos);
    const waiter_t *first = list_first(&rwb->waiters, waiter_t, link);
    *output_add(view_wbt_t) = (view_wbt_t){
        .device = view->device,
        .in_flight = rwb->inflight,
        .limit = get_limit(rwb, first ? first->hurry : HURRY_BACKGROUND),
        .step = rwb->scale_step,
        .waiters = rwb->waiters.length,
        .slow_read_ns = rwb->slow_read_ns,
    };
}

static TOTAL(qos_ops_t, ops, {
    .defer = NULL,
    .throttle = wbt_wait,
    .track = wbt_track,
    .cleanup = wbt_cleanup,
    .may_issue = NULL,
    .issue = wbt_issue,
    .done = wbt_done,
    .describe = describe,
});

void wbt_attach(queue_t *queue, timer_fires_t *timer_fires_ns) {
    const device_settings_t *config = queue->device.settings;
    if (config->wbt_latency_ns == 0 || queue->device.type->needs_commit)
        return;
    rq_wb_t *rwb = qos_add(queue, &ops, sizeof *rwb);
    int64_t usual_depth = config->queue_depth > 0 ? config->queue_depth : config->queue_slots;
    rwb->queue_depth = config->wbt_depth > 0 ? config->wbt_depth : usual_depth;
    rwb->timer_fires_ns = timer_fires_ns;
    rwb->last_read_ns = NONE;
    rwb->window_ends.fire = wb_timer_fn;
    calc_wb_limits(rwb);
}

// A cgroup's io.max for writes: block/blk-throttle.c of Linux 6.12.
//
// A bio passes whole if the group's allowance covers it. Otherwise it joins a line that has no
// bound, and its submitter goes on. So io.max slows no flusher down: the pages only stay under
// writeback for longer, and reach the queue in bursts as large as a bio. Each request counts as
// one I/O. Leaves out limits on reads, nested groups, and the debt that a change of limit carries.
#include "block/qos/io-max.h"

#include "block/submit.h"
#include "machine/sched.h"
#include "sim/output.h"

#define THROTL_SLICE (settings->machine.hz / 10)
#define SLICES_PER_TIMER_MAX 8

// Neighbouring I/Os are held as one, so that a backlog of gigabytes takes little memory.
typedef struct {
    io_t first;
    int64_t blocks; // Of all of them. Each but the last is as large as the first.
    bool one_bio;
    link_t link;
} kept_t;

// One group on one device. Times are in ticks.
typedef struct {
    struct throtl_data *td;
    const group_settings_t *limits;
    group_settings_t planned_for; // The limits as they were when `disptime` was worked out.
    int64_t slice_start, slice_end, disptime;
    int64_t bytes_disp, io_disp; // What has passed in this slice.
    list_t queued;
    int64_t queued_bytes, passed_ns, passed_bytes;
    event_t timer;
} throtl_grp_t;

typedef struct throtl_data {
    qos_t qos;
    timer_fires_t *timer_fires_ns;
    throtl_grp_t *groups;
    pool_t kept;
    list_t released;
    thread_t worker; // It is started when it is first needed.
    wait_queue_t idle;
} throtl_data_t;

static bool continues(const kept_t *kept, const io_t *io) {
    return kept && io->file && io->file == kept->first.file &&
           io->submitter == kept->first.submitter && io->first == kept->first.first + kept->blocks;
}

static bool can_join(const kept_t *kept, const io_t *io) {
    if (!continues(kept, io))
        return false;
    const io_t *first = &kept->first;
    bool is_second = kept->blocks == first->count;
    return io->batch == first->batch && io->version == first->version &&
           io->sector == first->sector + kept->blocks * io->sectors / io->count &&
           io->count <= first->count && kept->blocks % first->count == 0 &&
           (io->continues_bio || io->bio_sectors == first->bio_sectors) &&
           (is_second || io->continues_bio == kept->one_bio);
}

static void push(throtl_data_t *td, list_t *line, const io_t *io) {
    kept_t *last = list_last(line, kept_t, link);
    if (can_join(last, io)) {
        last->blocks += io->count;
        last->one_bio = io->continues_bio;
        return;
    }
    last = pool_new(&td->kept, kept_t);
    *last = (kept_t){.first = *io, .blocks = io->count};
    last->first.deferred = true;
    list_add_tail(line, &last->link);
}

static io_t *peek(const list_t *line) {
    return list_empty(line) ? NULL : &list_first(line, kept_t, link)->first;
}

static void pop(throtl_data_t *td, list_t *line) {
    kept_t *kept = list_first(line, kept_t, link);
    io_t *io = &kept->first;
    kept->blocks -= io->count;
    if (kept->blocks == 0) {
        list_del(line, &kept->link);
        pool_free(&td->kept, kept);
        return;
    }
    io->first += io->count;
    io->sector += io->sectors;
    io->count = min(io->count, kept->blocks);
    io->sectors = io->count * td->qos.queue->block_sectors;
    io->continues_bio = kept->one_bio;
}

static int64_t ticks_now(void) {
    return ticks_in(now_ns());
}

static int64_t whole_slices(int64_t ticks) {
    return div_round_up(ticks, THROTL_SLICE) * THROTL_SLICE;
}

static int64_t allowance(int64_t per_second_limit, int64_t ticks) {
    return mult_frac(per_second_limit, ticks, settings->machine.hz);
}

// The first piece of a bio pays for all of it.
static int64_t bytes_to_charge(const io_t *io) {
    return io->continues_bio ? 0 : max(io->bio_sectors, io->sectors) * SECTOR_SIZE;
}

// Each of these two gives the ticks that the I/O has to wait.
static int64_t tg_within_bps_limit(const throtl_grp_t *tg, const io_t *io) {
    int64_t limit = tg->limits->io_max_write_bytes_s;
    int64_t age = ticks_now() - tg->slice_start;
    int64_t rounded_age = whole_slices(max(age, 1));
    int64_t excess = tg->bytes_disp + bytes_to_charge(io) - allowance(limit, rounded_age);
    if (limit == 0 || io->continues_bio || excess <= 0)
        return 0;
    return max(mult_frac(excess, settings->machine.hz, limit), 1) + rounded_age - age;
}

static int64_t tg_within_iops_limit(const throtl_grp_t *tg) {
    int64_t limit = tg->limits->io_max_write_iops;
    int64_t age = ticks_now() - tg->slice_start;
    int64_t rounded_age = whole_slices(age + 1);
    if (limit == 0 || tg->io_disp < allowance(limit, rounded_age))
        return 0;
    return max(rounded_age - age, settings->machine.hz / limit + 1);
}

// A group that has been idle starts a new slice, so it saves up no credit.
static int64_t ticks_to_wait(throtl_grp_t *tg, const io_t *io) {
    if (ticks_now() > tg->slice_end && list_empty(&tg->queued)) {
        tg->slice_start = ticks_now();
        tg->bytes_disp = tg->io_disp = 0;
    }
    int64_t wait = max(tg_within_bps_limit(tg, io), tg_within_iops_limit(tg));
    tg->slice_end = max(tg->slice_end, whole_slices(ticks_now() + max(wait, THROTL_SLICE)));
    return wait;
}

// throtl_charge_bio(), and throtl_trim_slice(), which forgets the slices that are over.
static void charge(throtl_grp_t *tg, const io_t *io) {
    int64_t over = (ticks_now() - tg->slice_start) / THROTL_SLICE * THROTL_SLICE;
    int64_t bytes_trim = allowance(tg->limits->io_max_write_bytes_s, over);
    int64_t io_trim = allowance(tg->limits->io_max_write_iops, over);
    tg->bytes_disp += tg->limits->io_max_write_bytes_s > 0 ? bytes_to_charge(io) : 0;
    tg->io_disp += tg->limits->io_max_write_iops > 0;
    tg->passed_ns = now_ns();
    tg->passed_bytes = io->sectors * SECTOR_SIZE;
    tg->slice_end = whole_slices(ticks_now() + THROTL_SLICE);
    if (bytes_trim == 0 && io_trim == 0)
        return;
    tg->bytes_disp = max(tg->bytes_disp - bytes_trim, 0);
    tg->io_disp = max(tg->io_disp - io_trim, 0);
    tg->slice_start += over;
}

static void throtl_schedule_pending_timer(throtl_grp_t *tg) {
    int64_t ticks = min(tg->disptime - ticks_now(), SLICES_PER_TIMER_MAX * THROTL_SLICE);
    event_schedule(&tg->timer, tg->td->timer_fires_ns(ticks));
}

static void tg_update_disptime(throtl_grp_t *tg, int64_t wait) {
    tg->disptime = ticks_now() + wait;
    tg->planned_for = *tg->limits;
    throtl_schedule_pending_timer(tg);
}

static step_t blk_throtl_dispatch_work_fn(thread_t *thread) {
    throtl_data_t *td = container_of(thread, throtl_data_t, worker);
    BEGIN_BARE(thread);
    for (;;) {
        while (list_empty(&td->released))
            AWAIT(sleep_on(thread, &td->idle, THREAD_SLEEPING,
                           cause_comparing(RULE_NO_WORK, thread->device, 0, 0)));
        AWAIT(submit_io(thread, td->qos.queue, peek(&td->released)));
        pop(td, &td->released);
    }
    END;
}

static bool limits_have_changed(const throtl_grp_t *tg) {
    return tg->limits->io_max_write_bytes_s != tg->planned_for.io_max_write_bytes_s ||
           tg->limits->io_max_write_iops != tg->planned_for.io_max_write_iops;
}

static void throtl_pending_timer_fn(event_t *event) {
    throtl_grp_t *tg = container_of(event, throtl_grp_t, timer);
    throtl_data_t *td = tg->td;
    if (ticks_now() < tg->disptime && !limits_have_changed(tg)) {
        throtl_schedule_pending_timer(tg);
        return;
    }
    for (const io_t *io = NULL; (io = peek(&tg->queued)); pop(td, &tg->queued)) {
        int64_t wait = ticks_to_wait(tg, io);
        if (wait > 0) {
            tg_update_disptime(tg, wait);
            break;
        }
        charge(tg, io);
        tg->queued_bytes -= io->sectors * SECTOR_SIZE;
        push(td, &td->released, io);
    }
    if (!td->worker.main)
        daemon_start(&td->worker, blk_throtl_dispatch_work_fn, ROLE_THROTTLER,
                     td->qos.queue->device.id, PRIO_DAEMON, false);
    wake_up_all(&td->idle);
}

// Data counts for the group of its file, and a flush for that of its caller. What the journal
// writes for a commit counts for the root, whosever it is.
static int32_t group_of(const io_t *io) {
    if (io->op == OP_READ || io->trim_sectors > 0 || io->cause.rule == RULE_ORDERED_DATA)
        return 0;
    return io->file || !io->submitter ? io->group : io->submitter->group;
}

static bool blk_throtl_bio(qos_t *qos, const io_t *io) {
    throtl_data_t *td = container_of(qos, throtl_data_t, qos);
    throtl_grp_t *tg = &td->groups[group_of(io)];
    bool counts_ios = tg->limits->io_max_write_iops > 0;
    if (list_empty(&tg->queued) && !counts_ios && tg->limits->io_max_write_bytes_s == 0)
        return false;
    if (io->continues_bio && !counts_ios && !continues(list_last(&tg->queued, kept_t, link), io))
        return false; // Its bio has passed.
    if (list_empty(&tg->queued)) {
        int64_t wait = ticks_to_wait(tg, io);
        if (wait == 0) {
            charge(tg, io);
            return false;
        }
        tg_update_disptime(tg, wait);
    }
    tg->queued_bytes += io->sectors * SECTOR_SIZE;
    push(td, &tg->queued, io);
    return true;
}

bool io_max_holds(const queue_t *queue, int32_t group) {
    return queue->throtl_data && !list_empty(&queue->throtl_data->groups[group].queued);
}

static void describe(qos_t *qos, view_device_t *view) {
    const throtl_data_t *td = container_of(qos, throtl_data_t, qos);
    for (int32_t group = 1; group <= settings->nr_groups; group++) {
        const throtl_grp_t *tg = &td->groups[group];
        if (tg->limits->io_max_write_bytes_s + tg->limits->io_max_write_iops + tg->queued.length >
            0)
            *output_add(view_io_max_t) = (view_io_max_t){
                .device = view->device,
                .group = group,
                .limit_bytes_s = tg->limits->io_max_write_bytes_s,
                .limit_iops = tg->limits->io_max_write_iops,
                .holding = !list_empty(&tg->queued),
                .passing = !list_empty(&td->released),
                .held_bytes = tg->queued_bytes,
                .passed_ns = tg->passed_ns,
                .passed_bytes = tg->passed_bytes,
            };
    }
}

static TOTAL(qos_ops_t, ops, {
    .defer = blk_throtl_bio,
    .throttle = NULL,
    .track = NULL,
    .cleanup = NULL,
    .may_issue = NULL,
    .issue = NULL,
    .done = NULL,
    .describe = describe,
});

// Any group may be given a limit while the machine runs. An NFS mount has no block layer.
void io_max_attach(queue_t *queue, timer_fires_t *timer_fires_ns) {
    if (settings->nr_groups == 0 || queue->device.type->needs_commit)
        return;
    throtl_data_t *td = queue->throtl_data = qos_add(queue, &ops, sizeof *td);
    td->timer_fires_ns = timer_fires_ns;
    td->groups = arena_new(throtl_grp_t, settings->nr_groups + 1);
    for (int32_t group = 0; group <= settings->nr_groups; group++)
        td->groups[group] = (throtl_grp_t){.td = td,
                                           .limits = &settings->groups[group],
                                           .slice_end = NONE,
                                           .passed_ns = NONE,
                                           .timer.fire = throtl_pending_timer_fn};
}

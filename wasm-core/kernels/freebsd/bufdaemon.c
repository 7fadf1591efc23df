// buf_daemon() and flushbufqueues() of kern/vfs_bio.c.
//
// The daemon walks the dirty queue from its oldest buffer, and never waits: it skips any buffer
// that is locked, or whose vnode is. So while one writer holds its file's lock, a pass finds
// nothing but the file system's own metadata. A run of skipped buffers is paid for in one piece.
#include "kernels/freebsd/bufdaemon.h"

#include "kernels/freebsd/buf.h"
#include "kernels/freebsd/dirty_queue.h"
#include "kernels/freebsd/wbuild.h"
#include "machine/sched.h"
#include "sim/trace.h"

#define PSLEEP_NS NS_PER_S
#define QSLEEP_NS (NS_PER_S / 10)

static int64_t excess(void) {
    return bio->numdirtybuffers - settings->sysctl.lodirtybuffers;
}

static cause_t comparing_low(rule_t rule) {
    return cause_comparing(rule, NONE, bio->numdirtybuffers, settings->sysctl.lodirtybuffers);
}

// Under FULL_PREEMPTION the daemon runs as soon as it is woken, finds bdlock still held, and has to
// give the CPU back. Kraus's remedy is a critical section around the wake-up and the unlock.
step_t bd_wakeup(thread_t *thread, int64_t level) {
    bufdaemon_t *daemon = &bio->daemon;
    BEGIN_BARE(thread);
    if (bio->version->limits_dirty_buffers && !daemon->bd_request &&
        bio->numdirtybuffers >= level) {
        AWAIT(mutex_lock(thread, &daemon->bdlock, FN_BD_WAKEUP));
        daemon->bd_request = true;
        wake_up_all(&daemon->asleep);
        if (!settings->machine.bdlock_remedy)
            AWAIT(maybe_preempt(thread));
        mutex_unlock(thread, &daemon->bdlock);
        AWAIT(maybe_preempt(thread));
    }
    END;
}

step_t bwillwrite(thread_t *thread, const vnode_t *vp) {
    const sysctl_settings_t *vfs = &settings->sysctl;
    BEGIN_BARE(thread);
    while (bio->version->limits_dirty_buffers && bio->numdirtybuffers >= vfs->hidirtybuffers) {
        AWAIT(bd_wakeup(thread, 1));
        if (bio->numdirtybuffers >= vfs->hidirtybuffers)
            AWAIT(
                sleep_on(thread, &bio->flswai, THREAD_WAITING_IO,
                         cause_on(vp, RULE_OVER_HIGH, bio->numdirtybuffers, vfs->hidirtybuffers)));
    }
    END;
}

// One pass. Each write counts as one flush, however many buffers leave with it.
static step_t flushbufqueues(bufdaemon_t *daemon, bool halved) {
    thread_t *thread = &daemon->thread;
    struct {
        int64_t target, began_ns, block, dirty;
        file_t *file;
        const buf_t *bp;
    } *f = NULL;
    BEGIN(thread, f);
    f->target = halved && excess() > 2 ? excess() / 2 : excess();
    f->began_ns = now_ns();
    daemon->passes++;
    daemon->skipped = daemon->flushed = 0;
    daemon->scanning = true;
    list_add_after(&bio->dirty_queue, NULL, &daemon->sentinel.on_queue);
    trace_emit(TRACE_PASS_START, thread->id, bio->numdirtybuffers, 0, 0);
    while (daemon->flushed < f->target && daemon->sentinel.on_queue.next) {
        const buf_t *found = take_stride(daemon);
        f->file = found ? found->file : NULL;
        f->block = found ? found->block : NONE;
        AWAIT(cpu_burn(thread, FN_FLUSHBUFQUEUES, daemon->stride * settings->machine.scan_time_ns));
        daemon->stride = 0;
        if (daemon->stride_is_partial)
            continue;
        if (!f->file)
            break;
        // On another CPU, somebody may have got there first.
        f->bp = incore(f->file, f->block);
        if (!f->bp || !f->bp->delwri || reason_to_skip(f->bp) != SKIP_NONE)
            continue;
        mutex_take(thread, &f->bp->vp->file->lock, FN_FLUSHBUFQUEUES);
        daemon->flushed++;
        f->dirty = bio->numdirtybuffers;
        AWAIT(vfs_bio_awrite(
            thread, f->bp,
            cause_on(vnode_of(f->file), RULE_OVER_LOW, f->dirty, settings->sysctl.lodirtybuffers)));
        mutex_unlock(thread, &vnode_of(f->file)->file->lock);
        if (bio->numdirtybuffers <= wake_level())
            wake_up_all(&bio->flswai);
    }
    list_del(&bio->dirty_queue, &daemon->sentinel.on_queue);
    daemon->scanning = false;
    trace_emit(TRACE_PASS_END, thread->id, daemon->flushed, daemon->skipped,
               now_ns() - f->began_ns);
    END;
}

static void timed_out(event_t *event) {
    wake_up_all(&container_of(event, bufdaemon_t, timeout)->asleep);
    sched_interrupt();
}

// msleep() on bd_request: a timer or a writer ends it, and it then has to take bdlock again.
static step_t rest(bufdaemon_t *daemon, int64_t duration_ns, cause_t cause) {
    BEGIN_BARE(&daemon->thread);
    event_schedule(&daemon->timeout, now_ns() + duration_ns);
    AWAIT(sleep_on(&daemon->thread, &daemon->asleep, THREAD_SLEEPING, cause));
    event_cancel(&daemon->timeout);
    AWAIT(mutex_lock(&daemon->thread, &daemon->bdlock, FN_BUF_DAEMON));
    daemon->bd_request = false;
    mutex_unlock(&daemon->thread, &daemon->bdlock);
    END;
}

static step_t buf_daemon(thread_t *thread) {
    bufdaemon_t *daemon = &bio->daemon;
    BEGIN_BARE(thread);
    AWAIT(rest(daemon, settings->machine.bufdaemon_start_ns, comparing_low(RULE_NO_WORK)));
    for (;;) {
        while (excess() > 0) {
            AWAIT(flushbufqueues(daemon, false));
            if (daemon->flushed == 0) {
                // It tries once more, as it would for buffers with dependencies, and then gives up.
                AWAIT(flushbufqueues(daemon, true));
                break;
            }
            AWAIT(cond_resched(thread));
        }
        if (excess() > 0) {
            daemon->qsleeps++;
            AWAIT(rest(daemon, QSLEEP_NS, comparing_low(RULE_STILL_OVER_LOW)));
        } else {
            daemon->bd_request = false;
            wake_up_all(&bio->flswai);
            AWAIT(rest(daemon, PSLEEP_NS, comparing_low(RULE_NO_WORK)));
        }
    }
    END;
}

void bufdaemon_start(void) {
    bufdaemon_t *daemon = &bio->daemon;
    daemon->timeout.fire = timed_out;
    daemon->bdlock.lock_class = LOCK_BDLOCK;
    daemon_start(&daemon->thread, buf_daemon, ROLE_BUFDAEMON, NONE, PRIO_DAEMON, true);
}

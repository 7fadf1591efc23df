// write_some_buffers() and wait_for_buffers() of fs/buffer.c in 2.4.8, and the walks of 2.4.5.
//
// A walk starts at the head of the list and steps over whatever it may not take. Nothing remembers
// where the last one stopped. The list cannot change while the lock is held, so a walk is one event
// whose length is known when it begins.
#include "kernels/linux-2.4/walk.h"

#include "block/submit.h"
#include "kernels/linux-2.4/ll_rw_blk.h"
#include "machine/sched.h"
#include "sim/trace.h"

#define NEAR_NS (100 * NS_PER_MS)

void begin_turn(const thread_t *thread, walk_t *walk, int64_t work_ns) {
    walk->thread = thread->id;
    walk->began_ns = now_ns();
    walk->ends_ns = now_ns() + cpu_time_ns(work_ns);
    lru->turns[lru->nr_turns++ % TURNS_KEPT] = *walk;
}

// Pays for a walk, and lets go of the lock.
static step_t finish_walk(thread_t *thread, function_t function, walk_t *walk) {
    int64_t skipped = walk->steps - walk->taken;
    int64_t work_ns =
        walk->taken * settings->machine.take_time_ns + skipped * settings->machine.skip_time_ns;
    bool deep = skipped > max(walk->taken, BATCH_BUFFERS);
    BEGIN_BARE(thread);
    begin_turn(thread, walk, work_ns);
    lru->walks += lru->lru_list_lock.times;
    lru->taken += walk->taken;
    lru->skipped += skipped;
    if (deep) {
        lru->deep_walk = *walk;
        lru->deepest = max(lru->deepest, walk->steps <= walk->listed ? walk->steps : 0);
        trace_emit(TRACE_WALK_START, thread->id, skipped, walk->taken, walk->ends_ns - now_ns());
    }
    AWAIT(cpu_burn(thread, function, work_ns));
    if (deep)
        trace_emit(TRACE_WALK_END, thread->id, 0, 0, 0);
    spin_unlock(thread, &lru->lru_list_lock);
    END;
}

bool long_walk_is_near(const thread_t *thread) {
    const walk_t *deep = &lru->deep_walk;
    return deep->steps > 0 && deep->thread != thread->id && now_ns() < deep->ends_ns + NEAR_NS;
}

typedef struct {
    walk_t walk;
    list_t taken;
    int64_t most;
} taking_t;

step_t write_some_buffers(thread_t *thread, int32_t device, pass_t *pass) {
    taking_t *f = NULL;
    BEGIN(thread, f);
    AWAIT(spin_lock(thread, &lru->lru_list_lock, pass->site));
    f->walk = dirty_list_take(device, settings->run.nrsync, pass->bookmark, &f->taken);
    pass->taken = f->walk.taken;
    AWAIT(finish_walk(thread, FN_WRITE_SOME_BUFFERS, &f->walk));
    AWAIT(write_locked_buffers(thread, &f->taken, pass->taken, pass->cause));
    END;
}

// 2.4.5 lets go of the lock for each buffer. That comes to the same for several at once, if there
// is nothing to step over and the queue can take them all without a wait.
static int64_t batch_of_oldest(const thread_t *thread, int32_t device, int64_t most) {
    const run_t *run = dirty_list_first(device, false);
    if (!run || dirty_list_rank(run) > 0 || long_walk_is_near(thread))
        return 1;
    int64_t room = queue_room(run->file->queue, OP_WRITE, file_sector(run->file, run->first));
    int64_t wanted = min(run->count, most);
    return clamp(min(wanted, room / buffer_sectors()), 1, BATCH_BUFFERS);
}

step_t write_oldest_buffers(thread_t *thread, int32_t device, int64_t most, pass_t *pass) {
    taking_t *f = NULL;
    BEGIN(thread, f);
    f->most = batch_of_oldest(thread, device, most);
    AWAIT(spin_lock_times(thread, &lru->lru_list_lock, pass->site, f->most));
    f->walk = dirty_list_take(device, f->most, NULL, &f->taken);
    pass->taken = f->walk.taken;
    AWAIT(finish_walk(thread, pass->site, &f->walk));
    AWAIT(write_locked_buffers(thread, &f->taken, pass->taken, pass->cause));
    END;
}

static walk_t search_for_locked(int32_t device) {
    bool own_list = is_fixed_by(SWEEP_FIX_PER_DEVICE_LISTS);
    const run_t *locked = dirty_list_first(device, true);
    int64_t listed = buffers_of(own_list ? device : NODEV)->dirty;
    int64_t steps = 2 * listed; // A search that finds nothing goes round the ring twice.
    if (locked)
        steps = own_list ? 1 : dirty_list_rank(locked) + 1;
    return (walk_t){.device = device, .listed = listed, .steps = steps};
}

step_t wait_for_locked_buffers(thread_t *thread, int32_t device, rule_t work) {
    walk_t *walk = NULL;
    BEGIN(thread, walk);
    for (;;) {
        AWAIT(spin_lock(thread, &lru->lru_list_lock, FN_WAIT_FOR_LOCKED_BUFFERS));
        *walk = search_for_locked(device);
        AWAIT(finish_walk(thread, FN_WAIT_FOR_LOCKED_BUFFERS, walk));
        if (!dirty_list_first(device, true))
            break;
        AWAIT(wait_on_buffer(thread, buffers_of(device), device, work));
    }
    END;
}

step_t wait_for_some_buffers(thread_t *thread, int32_t device, function_t site, rule_t work) {
    int64_t *refiled = NULL;
    BEGIN(thread, refiled);
    AWAIT(spin_lock(thread, &lru->lru_list_lock, site));
    *refiled = lru->finished;
    lru->finished = 0;
    AWAIT(cpu_burn(thread, site, *refiled * settings->machine.skip_time_ns));
    spin_unlock(thread, &lru->lru_list_lock);
    if (buffers_of(device)->locked > 0)
        AWAIT(wait_on_buffer(thread, buffers_of(device), device, work));
    END;
}

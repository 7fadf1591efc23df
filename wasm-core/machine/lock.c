// Both kinds of lock share their ownership and their statistics, and differ in how a thread waits.
#include "machine/lock.h"

#include "machine/profile.h"
#include "machine/sched.h"
#include "sim/arena.h"

locks_t *locks;

void locks_create(void) {
    locks = arena_new(locks_t, 1);
}

static report_lock_t *stats_of(const lock_t *lock) {
    return &locks->stats[lock->lock_class][lock->site];
}

static void grant(lock_t *lock, thread_t *thread, function_t site, int64_t times) {
    SIM_ASSERT(!lock->owner);
    lock->owner = thread;
    lock->site = site;
    lock->times = (int32_t)times;
    lock->granted_ns = now_ns();
    list_add_tail(&locks->held, &lock->held);
    stats_of(lock)->acquisitions += times;
}

// Releases the lock and grants it to the first waiter, who is returned and is still in the queue.
static INLINE thread_t *hand_over(lock_t *lock, const thread_t *owner) {
    SIM_ASSERT(lock->owner == owner);
    report_lock_t *stats = stats_of(lock);
    stats->releases += lock->times;
    stats->hold_ns += now_ns() - lock->granted_ns;
    if (now_ns() - lock->granted_ns > stats->hold_max_ns)
        stats->hold_max_ns = max(stats->hold_max_ns, (now_ns() - lock->granted_ns) / lock->times);
    lock->owner = NULL;
    list_del(&locks->held, &lock->held);

    thread_t *next = list_first(&lock->waiters, thread_t, queued);
    if (next) {
        int64_t waited_ns = now_ns() - next->wait.since_ns;
        grant(lock, next, next->function, next->lock_times);
        stats = stats_of(lock);
        stats->contended += lock->times;
        stats->wait_ns += waited_ns;
        stats->wait_max_ns = max(stats->wait_max_ns, waited_ns / lock->times);
    }
    return next;
}

// True if the lock was free, and is now this thread's.
static bool try_lock(thread_t *thread, lock_t *lock, function_t site, int64_t times) {
    SIM_ASSERT(lock->owner != thread);
    if (!lock->owner) {
        grant(lock, thread, site, times);
        return true;
    }
    profile_enter(thread, site);
    thread->lock_times = (int32_t)times;
    return false;
}

// Names the owner at the time when the wait began. The value is how many others were in line.
static cause_t held_by_another(const lock_t *lock) {
    return (cause_t){.rule = RULE_LOCK_HELD,
                     .actor = lock->owner->id,
                     .object = lock->lock_class,
                     .value = lock->waiters.length};
}

INLINE step_t spin_lock_times(thread_t *thread, lock_t *lock, function_t site, int64_t times) {
    BEGIN_BARE(thread);
    thread->spinlocks_held++;
    if (!try_lock(thread, lock, site, times)) {
        thread_set_state(thread, THREAD_SPINNING, NONE, held_by_another(lock));
        list_add_tail(&lock->waiters, &thread->queued);
        SUSPEND();
    }
    END;
}

void spin_unlock(thread_t *thread, lock_t *lock) {
    thread->spinlocks_held--;
    thread_t *next = hand_over(lock, thread);
    if (next) {
        list_del(&lock->waiters, &next->queued);
        thread_set_state(next, THREAD_RUNNING, NONE, cause_of(RULE_NONE));
        event_schedule(&next->alarm, now_ns());
    }
}

INLINE step_t mutex_lock(thread_t *thread, lock_t *lock, function_t site) {
    BEGIN_BARE(thread);
    if (!try_lock(thread, lock, site, 1))
        AWAIT(sleep_on(thread, &lock->waiters, THREAD_WAITING_LOCK, held_by_another(lock)));
    END;
}

void mutex_unlock(thread_t *thread, lock_t *lock) {
    if (hand_over(lock, thread))
        wake_up_one(&lock->waiters);
}

void mutex_take(thread_t *thread, lock_t *lock, function_t site) {
    grant(lock, thread, site, 1);
}

// Spinlocks and sleeping locks, with the statistics that a lock meter keeps.
//
// A waiter for a spinlock keeps its CPU, and costs no events while it spins. A waiter for a mutex
// sleeps. Both are handed over in order of arrival, which real spinlocks do not all promise.
// Leaves out shared (reader) locking, optimistic spinning and priority inheritance.
#pragma once

#include "machine/wait.h"

typedef struct {
    lock_class_t lock_class;
    thread_t *owner;
    function_t site; // Where the owner took it.
    int32_t times;   // How many acquisitions this one stands for.
    int64_t granted_ns;
    wait_queue_t waiters;
    link_t held; // On locks->held while it has an owner.
} lock_t;

typedef struct {
    report_lock_t stats[LOCK_CLASS_COUNT][FUNCTION_COUNT];
    list_t held;
} locks_t;

extern locks_t *locks;

void locks_create(void);

// One long hold that stands for several short ones in a row, and is counted as those.
step_t spin_lock_times(thread_t *thread, lock_t *lock, function_t site, int64_t times);

static inline step_t spin_lock(thread_t *thread, lock_t *lock, function_t site) {
    return spin_lock_times(thread, lock, site, 1);
}

void spin_unlock(thread_t *thread, lock_t *lock);

step_t mutex_lock(thread_t *thread, lock_t *lock, function_t site);
void mutex_unlock(thread_t *thread, lock_t *lock);

// Takes a mutex that is known to be free.
void mutex_take(thread_t *thread, lock_t *lock, function_t site);

// The ways in which the dirty list is walked. Each takes lru_list_lock and lets go of it.
#pragma once

#include "kernels/linux-2.4/dirty_list.h"

// What one hold of the lock is to do. All but `site` and `cause` may be left at zero.
typedef struct {
    function_t site; // Who asks for the lock.
    cause_t cause;
    bookmark_t *bookmark;
    int64_t taken; // The answer.
} pass_t;

// 2.4.8: takes up to NRSYNC of a device's buffers, and submits them.
step_t write_some_buffers(thread_t *thread, int32_t device, pass_t *pass);

// 2.4.5: takes a device's oldest buffers, up to `most`, and submits them. It may take fewer, and
// takes none only if there are none.
step_t write_oldest_buffers(thread_t *thread, int32_t device, int64_t most, pass_t *pass);

// Waits until none of a device's dirty buffers is in flight.
step_t wait_for_locked_buffers(thread_t *thread, int32_t device, rule_t work);

// Clears finished buffers off BUF_LOCKED, and waits for one of the device's that is not finished.
step_t wait_for_some_buffers(thread_t *thread, int32_t device, function_t site, rule_t work);

// Stamps and remembers a hold of the lock that has just begun, and will take this much work.
void begin_turn(const thread_t *thread, walk_t *walk, int64_t work_ns);

// Whether another thread has lately held the lock for a long walk, or may be about to.
bool long_walk_is_near(const thread_t *thread);

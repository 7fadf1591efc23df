// The ways in which a thread sleeps: until a time, or on a wait queue until someone wakes it.
// Every sleep states its cause.
#pragma once

#include "machine/thread.h"

// Sleepers are woken in the order in which they came.
typedef list_t wait_queue_t;

step_t sleep_until(thread_t *thread, thread_state_t state, int64_t wake_ns, cause_t cause);
step_t sleep_on(thread_t *thread, wait_queue_t *queue, thread_state_t state, cause_t cause);

// A sleep that is expected to be ended early, so it does not say until when.
step_t sleep_at_most(thread_t *thread, thread_state_t state, int64_t wake_ns, cause_t cause);

// Ends a timed sleep now, if the thread is still in it.
void wake_early(thread_t *thread);

// Returns the thread woken, or NULL if none was asleep.
thread_t *wake_up_one(wait_queue_t *queue);
void wake_up_all(wait_queue_t *queue);

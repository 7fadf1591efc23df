// A worker's way into the kernel. Each call is traced and timed here.
#pragma once

#include "workloads/tasks.h"

step_t system_call(worker_t *worker, call_t call, file_t *file, int64_t offset, int64_t bytes);

// Counts a call toward the task's figures. An asynchronous one completes after it has returned.
void call_completed(worker_t *worker, call_t call, int64_t since_ns, int64_t bytes);

// What a worker with asynchronous calls does before it exits.
step_t wait_for_calls_in_flight(worker_t *worker);

// What a task does between calls: it computes, and then sleeps.
step_t rest(worker_t *worker);

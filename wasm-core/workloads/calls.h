// A worker's way into the kernel. Each call is traced and timed here.
#pragma once

#include "workloads/tasks.h"

step_t system_call(worker_t *worker, call_t call, file_t *file, int64_t offset, int64_t bytes);

// What a task does between calls: it computes, and then sleeps.
step_t rest(worker_t *worker);

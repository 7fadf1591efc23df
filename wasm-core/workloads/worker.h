// The life of one copy of a task.
#pragma once

#include "workloads/tasks.h"

step_t worker_main(thread_t *thread);

// The benchmark `iozone -A`.
#pragma once

#include "workloads/tasks.h"

step_t iozone_run(worker_t *worker);

// Adds what a copy is testing now to the View.
void iozone_describe(const worker_t *worker);

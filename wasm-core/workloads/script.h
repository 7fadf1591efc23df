// A task that makes the calls of a typed list, one after another, resting in between.
#pragma once

#include "workloads/tasks.h"

// While a scenario loads: starts all scripts empty, and then takes their orders.
void scripts_create(void);
refusal_t script_order(const order_t *order);

int64_t script_nr_files(int32_t task);
int64_t script_written_bytes(int32_t task);

stream_t *script_open(stream_t *stream, const process_t *process, queue_t *queue);
// Makes the files that are there before the run. Call it once files have their places.
void scripts_give_files(void);

step_t script_run(worker_t *worker);

// A script's calls on a file system that has names.
#pragma once

#include "workloads/tasks.h"

// Makes the script's directory, and does those of its steps that are given.
void names_give(const stream_t *stream, const list_t *steps);

// The rest are about the step that the worker is at.
step_t names_open(worker_t *worker);

// Whether the call is for names_call(), and not for the kernel's table.
bool names_take_call(const worker_t *worker);
step_t names_call(worker_t *worker);

void names_step_done(const worker_t *worker);

// Where the CPUs' time goes, by function: what a kernel profiler estimates by sampling, but exact.
#pragma once

#include "machine/thread.h"

extern report_function_t *profile; // One for each function_t.

void profile_create(void);

// Adds the CPU time that the thread has used since it was last billed.
void profile_add(report_function_t *totals, const thread_t *thread);

// Bills the thread up to now. From then on its time goes to this function.
void profile_enter(thread_t *thread, function_t function);

// What a writer reads before each write, if it has a feed: a link with a bounded buffer at its end.
#pragma once

#include "workloads/tasks.h"

// What the buffer holds at this instant.
int64_t feed_bytes(const worker_t *worker);

// Sleeps until this much has come, and takes it.
step_t feed_read(worker_t *worker, int64_t bytes);

// What the link could have brought so far, had the buffer never been full.
int64_t feed_missed_bytes(const worker_t *worker);

// Asynchronous direct I/O, as with Linux's io_submit() and io_getevents(), or io_uring. A worker
// submits a call and goes on, and sleeps only while it has as many in flight as it may. A call's
// time runs from its submission to its completion. Leaves out submitting and reaping in batches.
#pragma once

#include "workloads/tasks.h"

// Gives the worker an `aio` if its task asks for that and the kernel can do it.
void aio_setup(worker_t *worker);

// Submits the read or write that the worker is in. It returns when there is room for another.
step_t aio_submit(worker_t *worker, file_t *file, int64_t offset, int64_t bytes);

// Sleeps until none is in flight.
step_t aio_drain(worker_t *worker);

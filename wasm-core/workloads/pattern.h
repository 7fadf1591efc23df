// Which part of its file a task reads or writes next: in order, at random, in a shuffled order that
// covers each block once, or by hops. Leaves out skewed distributions and calls of varying size.
#pragma once

#include "workloads/tasks.h"

typedef struct {
    call_t call;
    int64_t offset, source_offset, bytes;
} transfer_t;

// False if it would not fit on the device.
bool choose_transfer(worker_t *worker, transfer_t *next);

// Whether the worker, with this transfer behind it, has moved its file's size once more.
bool ends_a_pass(const worker_t *worker, const transfer_t *last);

// What counts toward its task's size.
static inline int64_t worker_done_bytes(const worker_t *worker) {
    return worker->moved_bytes + worker->read_bytes;
}

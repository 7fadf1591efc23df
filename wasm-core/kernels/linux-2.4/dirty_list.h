// BUF_DIRTY: every dirty buffer of the machine, oldest first. The caller holds lru_list_lock.
#pragma once

#include "kernels/linux-2.4/state.h"

// Where a sweep would go on. All zeroes is the head.
typedef struct {
    const run_t *run;
    int64_t sequence;
} bookmark_t;

// Appends blocks that are about to turn dirty. `locked` says that they are in flight.
void dirty_list_append(file_t *file, int64_t first, int64_t count, bool locked);

// How many buffers stand before this run.
int64_t dirty_list_rank(const run_t *run);

bool run_is_locked(const run_t *run);

// The oldest run of a device that is locked, or that is not. NULL if there is none.
run_t *dirty_list_first(int32_t device, bool locked);

// Takes up to `most` of a device's buffers as a walk from the head would, or from the bookmark if
// there is one, and says how many steps that walk makes. The buffers are added to `taken`.
walk_t dirty_list_take(int32_t device, int64_t most, bookmark_t *bookmark, list_t *taken);

// Takes a file's buffers, which needs no search. Returns how many.
int64_t dirty_list_take_file(const file_t *file, int64_t most, list_t *taken);

// Counts buffers as taken and not yet written, or, if `count` is negative, as no longer so.
void count_locked(const file_t *file, int64_t count);

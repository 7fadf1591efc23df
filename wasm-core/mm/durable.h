// What would survive a power cut.
//
// Every block has the version that its writer last gave it and the version that is on the medium.
// The second advances when a device says that the medium was written, which is a separate moment
// from the completion of the request. A flat file's data is safe from then on. In a file with a
// `mapping` it is stranded until the metadata that leads to it would survive too.
#pragma once

#include "mm/file.h"

// The file's first blocks are on the medium from the start.
void durable_preexist(file_t *file, int64_t blocks);

void durable_advance(const io_t *io);

// From now on recovery would find the places of these blocks.
void durable_reach(file_t *file, int64_t first, int64_t count);

// Recovery would copy this version of them out of a journal.
void durable_in_journal(file_t *file, int64_t first, int64_t count, uint32_t version);

// An fsync() has returned. What it has left in a device's cache is marked as a broken promise.
void durable_note_sync(file_t *file);

typedef enum {
    FATE_NOTHING, // No write to it has returned, or it was deleted.
    FATE_SAFE,
    FATE_LOST // Its last acknowledged version is not on the medium.
} fate_t;

// What a power cut would now do to a block, and to all those after it up to *end.
fate_t durable_fate(const file_t *file, int64_t block, int64_t *end);

// Whether it is a task's file, and the task writes to it.
static inline bool file_is_written(const file_t *file) {
    return file->kind == BUFFER_DATA && (!file->preexisting || file->rewritten);
}

int64_t durable_bytes_with(const file_t *file, fate_t fate);
int64_t durable_lost_bytes(void);

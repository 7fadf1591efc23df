// Follows one block from write() to the medium. The watch is outside the simulated state, and its
// records are outside the hash, so a replay with it is the same run.
#pragma once

#include "block/queue.h"

typedef struct {
    const struct file *file; // NULL if none is watched.
    int64_t block;
} journey_t;

extern journey_t journey;

static inline bool journey_is_within(const struct file *file, int64_t first, int64_t count) {
    return file == journey.file && journey.block >= first && journey.block < first + count;
}

void journey_record(const io_t *io, page_stage_t stage);

static inline void journey_note(const io_t *io, page_stage_t stage) {
    if (journey.file && io->op == OP_WRITE && journey_is_within(io->file, io->first, io->count))
        journey_record(io, stage);
}

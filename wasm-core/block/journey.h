// Tells a watcher of each step that written data takes, from write() to the medium. The watcher is
// outside the simulated state, so a replay with one is the same run.
#pragma once

#include "block/queue.h"

// Before blocks are submitted there is no real I/O. Then `io` only names them, and its `sectors`
// are those that the step made dirty, or that it dropped while they were dirty.
typedef void journey_watcher_t(const io_t *io, page_stage_t stage);

extern journey_watcher_t *journey_watcher; // NULL if nobody watches.

static inline void journey_note(const io_t *io, page_stage_t stage) {
    if (journey_watcher && io->file && io->op == OP_WRITE)
        journey_watcher(io, stage);
}

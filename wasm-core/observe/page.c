// Follows one block from write() to the medium, in trace records that are left out of the hash.
#include "block/journey.h"
#include "observe/observe.h"
#include "sim/trace.h"

static struct {
    int32_t file;
    int64_t block;
} page;

// A step is two records: the second has the numbers that its rule compared.
static void record_step(const io_t *io, page_stage_t stage) {
    if (io->file->id != page.file || page.block < io->first || page.block >= io->first + io->count)
        return;
    const block_state_t *state = &extent_at(&io->file->extents, page.block)->state;
    // A deletion passes over blocks that are in flight.
    if (stage == STAGE_DELETED && !(state->flags & EXTENT_DELETED))
        return;
    bool in_cache = stage == STAGE_WRITTEN || stage == STAGE_DELETED;
    trace_aside(TRACE_PAGE_STEP, io->submitter ? io->submitter->id : NONE, stage,
                in_cache ? state->version : io->version, io->cause.rule);
    trace_aside(TRACE_TRACEPOINT_FIELDS, io->cause.value, io->cause.limit, 0, 0);
}

void observe_page(int32_t file, int64_t block) {
    page.file = file;
    page.block = clamp(block, 0, EXTENT_END - 1);
    journey_watcher = file == NONE ? NULL : record_step;
}

// A step is two records: the second has the numbers that its rule compared.
#include "block/journey.h"

#include "sim/trace.h"

journey_t journey;

void journey_record(const io_t *io, page_stage_t stage) {
    trace_aside(TRACE_PAGE_STEP, io->submitter ? io->submitter->id : NONE, stage, io->version,
                io->cause.rule);
    trace_aside(TRACE_TRACEPOINT_FIELDS, io->cause.value, io->cause.limit, 0, 0);
}

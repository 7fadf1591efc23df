// Counts the bytes that pass each stage on the way to the medium. The stage times its squares by
// these counts.
//
// A stream is what one task writes to one device; a device's metadata is a stream too. A record is
// made whenever a count passes a multiple of the stream's grain. The grain starts as one block, so
// that a small run is known block by block, and doubles as the stream grows, so that a large run
// makes few records. Leaves out writes that belong to no file, a journal's log, and all reads.
// The stage takes those from the queue's own requests.
#include "block/journey.h"
#include "observe/observe.h"
#include "sim/output.h"

#define TASKS_APART 16      // Later tasks count with the last of these.
#define EXACT_BLOCKS 1024   // A stream with more in memory is no longer known block by block.
#define GRAINS_IN_PEAK 256  // From then on its highest level is at most this many grains,
#define GRAINS_IN_RUN 32768 // and a few streams' whole traffic at most this many each.

typedef struct {
    int64_t grain, peak;
    int64_t counts[PAGE_STAGE_COUNT];
} flow_stream_t;

static struct flow {
    int32_t nr_streams;
    flow_stream_t streams[TASKS_APART - NONE][DEVICES_MAX];
} flow;

static int32_t task_of(const file_t *file) {
    return file->kind == BUFFER_DATA ? (int32_t)min(file->task, TASKS_APART - 1) : NONE;
}

static flow_stream_t *stream_of(const file_t *file) {
    flow_stream_t *stream = &flow.streams[task_of(file) - NONE][file->queue->device.id];
    if (stream->grain == 0) {
        stream->grain = file->block_bytes;
        flow.nr_streams++;
    }
    return stream;
}

static void coarsen(flow_stream_t *stream, int64_t block_bytes) {
    const int64_t *counts = stream->counts;
    int64_t traffic = counts[STAGE_WRITTEN] + counts[STAGE_REWRITTEN] + counts[STAGE_DELETED];
    int64_t grains_in_run = GRAINS_IN_RUN / (1 + flow.nr_streams / 4);
    stream->peak = max(stream->peak, counts[STAGE_WRITTEN] - counts[STAGE_COMPLETED]);
    // A full output loses records, which only a stream that is counted can bear.
    if (stream->grain == block_bytes && stream->peak <= EXACT_BLOCKS * block_bytes &&
        traffic <= grains_in_run * block_bytes && output.length < OUTPUT_WORDS * 3 / 4)
        return;
    stream->grain = max(stream->grain, 2 * block_bytes);
    while (stream->peak > GRAINS_IN_PEAK * stream->grain || traffic > grains_in_run * stream->grain)
        stream->grain *= 2;
}

static int64_t place_of(const io_t *io) {
    const device_t *device = &io->file->queue->device;
    if (device->medium)
        device = device->medium;
    return device->model->place_of ? device->model->place_of(device, io->sector) : NONE;
}

// Adds bytes, which may be negative, to one count. The record says that they passed `stage`.
static void count(const io_t *io, page_stage_t stage, page_stage_t counted_as, int64_t bytes) {
    const file_t *file = io->file;
    flow_stream_t *stream = stream_of(file);
    int64_t before = stream->counts[counted_as];
    int64_t total = stream->counts[counted_as] = before + bytes;
    if (stage == STAGE_WRITTEN || stage == STAGE_REWRITTEN)
        coarsen(stream, file->block_bytes);
    // The grain is a power of two, so the counts differ from that bit up if a multiple was passed.
    if ((before ^ total) < stream->grain || output.length > OUTPUT_WORDS * 7 / 8)
        return;
    *output_row(flow_step_t) = (flow_step_t){
        .at_ns = now_ns(),
        .stage = stage,
        .task = task_of(file),
        .device = file->queue->device.id,
        .total_bytes = total,
        .peak_bytes = stream->peak,
        .grain_bytes = stream->grain,
        .block_bytes = file->block_bytes,
        .direct = io->direct,
        .kind = file_block_kind(file, io->first),
        .file = file->id,
        .first_block = io->first,
        .blocks = io->count,
        .sector = io->sector,
        .place = stage == STAGE_STORED ? place_of(io) : NONE,
        .version = io->version,
    };
}

static void count_step(const io_t *io, page_stage_t stage) {
    int64_t bytes = io->sectors * SECTOR_SIZE;
    if (io->file->kind == BUFFER_JOURNAL)
        return;
    if (stage == STAGE_WRITTEN) {
        count(io, STAGE_REWRITTEN, STAGE_REWRITTEN, io->count * io->file->block_bytes - bytes);
        count(io, stage, stage, bytes);
    } else if (stage == STAGE_DELETED) {
        // What was written less what was deleted is what the later stages will see.
        stream_of(io->file)->counts[STAGE_DELETED] += bytes;
        count(io, stage, STAGE_WRITTEN, -bytes);
    } else {
        count(io, stage, stage == STAGE_SUPERSEDED ? STAGE_STORED : stage, bytes);
    }
}

void observe_flow(void) {
    flow = (struct flow){0};
    journey_watcher = count_step;
    // A run may begin with data that is dirty already.
    for_each_file (file, &cache->files)
        for (const extent_t *at = extent_find(&file->extents, 0, EXTENT_DIRTY); at;
             at = extent_find(&file->extents, extent_end(at), EXTENT_DIRTY))
            count_step(&(io_t){.file = file,
                               .first = at->first,
                               .count = at->count,
                               .sectors = at->count * file->block_bytes / SECTOR_SIZE},
                       STAGE_WRITTEN);
}

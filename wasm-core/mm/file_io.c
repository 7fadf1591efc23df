// Starts and ends I/O on blocks, and waits for it.
#include "mm/file_io.h"

#include "block/journey.h"
#include "block/submit.h"
#include "mm/durable.h"

// Dirty clears now, not on completion, so a write that lands during the I/O dirties the blocks
// again and is not forgotten.
static void set_writeback(block_state_t *state, int64_t unused) {
    (void)unused;
    SIM_ASSERT((state->flags & EXTENT_DIRTY) && !(state->flags & EXTENT_WRITEBACK));
    state->flags &= ~(uint32_t)(EXTENT_DIRTY | EXTENT_TOWRITE);
    state->flags |= EXTENT_WRITEBACK;
}

static void start_io(const io_t *io) {
    if (io->op == OP_WRITE)
        file_edit(io->file, io->first, io->count, set_writeback, 0);
    else
        file_set_flags(io->file, io->first, io->count, EXTENT_CACHED | EXTENT_LOCKED);
}

static void end_io(const io_t *io) {
    file_clear_flags(io->file, io->first, io->count,
                     io->op == OP_WRITE ? EXTENT_WRITEBACK : EXTENT_LOCKED);
    if (cache->io_done)
        cache->io_done(io);
    wake_up_all(&io->file->io_waiters);
}

static void note_data(file_t *file, int64_t first, int64_t count, page_stage_t stage) {
    int64_t sectors = count * file->block_bytes / SECTOR_SIZE;
    if (journey_watcher && file->kind == BUFFER_DATA)
        journey_note(
            &(io_t){
                .op = OP_WRITE, .file = file, .first = first, .count = count, .sectors = sectors},
            stage);
}

void file_start_writeback(file_t *file, int64_t first, int64_t count) {
    note_data(file, first, count, STAGE_TAKEN);
    file_edit(file, first, count, set_writeback, 0);
}

void file_end_writeback(file_t *file, int64_t first, int64_t count) {
    note_data(file, first, count, STAGE_CLEANED);
    end_io(&(io_t){.op = OP_WRITE, .file = file, .first = first, .count = count});
}

// Extents may differ only in their age, which is no reason to end an I/O.
static int64_t run_length(const file_t *file, const extent_t *extent, int64_t first, int64_t most) {
    uint32_t flags = extent->state.flags;
    uint32_t version = extent->state.version;
    while (extent_end(extent) < first + most) {
        extent = extent_after(&file->extents, extent);
        if (extent->state.flags != flags || extent->state.version != version)
            return extent->first - first;
    }
    return most;
}

// What is to be done with some blocks, and why.
typedef struct {
    op_t op;
    uint32_t needs, excludes; // The first block must have these flags, and none of those.
    struct io_batch *batch;   // If the caller sees to the end of it.
    bool direct, fua, follows_flush;
    int64_t bio_first, bio_blocks; // If the blocks are one bio, and not one for each I/O.
    const cause_t *cause;
} purpose_t;

// Submits one I/O. This is called anew on each resume, so it sees the blocks as they then are.
static INLINE step_t submit_run(thread_t *thread, file_t *file, const purpose_t *purpose,
                                int64_t first, int64_t most, int64_t *submitted) {
    const extent_t *extent = extent_at(&file->extents, first);
    uint32_t version = extent->state.version;
    bool wanted = (extent->state.flags & (purpose->needs | purpose->excludes)) == purpose->needs;
    most = min(most, blocks_in(file, queue_max_sectors(file->queue) * SECTOR_SIZE));
    if (file->mapping)
        most = min(most, file->mapping->contiguous(file, first));
    int64_t count = wanted ? run_length(file, extent, first, most) : 0;
    io_t io = {
        .op = purpose->op,
        .sector = file_sector(file, first),
        .sectors = count * file->queue->block_sectors,
        .file = file,
        .first = first,
        .count = count,
        .owner = file->kind == BUFFER_DATA ? file->task + 1 : 0,
        .version = version,
        .kind = file_block_kind(file, first),
        .unchanged = file->same_contents,
        .preexisting = file->preexisting,
        .direct = purpose->direct,
        .fua = purpose->fua,
        .group = file->group,
        .follows_flush = purpose->follows_flush,
        .continues_bio = purpose->bio_blocks > 0 && first > purpose->bio_first,
        .bio_sectors = purpose->bio_blocks * file->queue->block_sectors,
        .submitter = thread,
        .batch = purpose->batch,
        .cause = *purpose->cause,
        .start = purpose->batch ? NULL : start_io,
        .stored = durable_advance,
        .done = purpose->batch ? NULL : end_io,
        .passes = file->mapping && purpose->op == OP_WRITE ? file->mapping->passes : NULL,
    };
    io.cause.actor = thread->id;
    step_t step = submit_io(thread, file->queue, &io);
    *submitted = io.count;
    return step;
}

static step_t submit_range(thread_t *thread, file_t *file, purpose_t purpose, int64_t first,
                           int64_t count) {
    struct {
        int64_t done, submitted;
    } *f = NULL;
    BEGIN(thread, f);
    for (; f->done < count; f->done += f->submitted)
        AWAIT(submit_run(thread, file, &purpose, first + f->done, count - f->done, &f->submitted));
    END;
}

step_t file_write_run(thread_t *thread, file_t *file, uint32_t tag, int64_t first, int64_t most,
                      const cause_t *cause, int64_t *submitted) {
    purpose_t purpose = {
        .op = OP_WRITE, .needs = tag, .excludes = EXTENT_WRITEBACK | EXTENT_PINNED, .cause = cause};
    return submit_run(thread, file, &purpose, first, most, submitted);
}

step_t file_write_range(thread_t *thread, file_t *file, int64_t first, int64_t count,
                        cause_t cause) {
    return submit_range(thread, file, (purpose_t){.op = OP_WRITE, .cause = &cause}, first, count);
}

step_t file_submit_direct(thread_t *thread, file_t *file, op_t op, int64_t first, int64_t count,
                          struct io_batch *batch) {
    cause_t cause = cause_comparing(RULE_DIRECT, file->queue->device.id, 0, 0);
    return submit_range(thread, file,
                        (purpose_t){.op = op, .batch = batch, .direct = true, .cause = &cause},
                        first, count);
}

step_t file_write_batch(thread_t *thread, file_t *file, int64_t first, int64_t count,
                        const batch_write_t *how) {
    purpose_t purpose = {.op = OP_WRITE,
                         .batch = how->batch,
                         .direct = how->direct,
                         .fua = how->fua,
                         .follows_flush = how->follows_flush,
                         .bio_first = first,
                         .bio_blocks = how->direct ? 0 : count,
                         .cause = how->cause};
    return submit_range(thread, file, purpose, first, count);
}

static step_t wait_on_block(thread_t *thread, file_t *file, int64_t block, cause_t cause) {
    BEGIN_BARE(thread);
    thread->awaited_file = file;
    thread->awaited_block = block;
    queues_unplug();
    AWAIT(sleep_on(thread, &file->io_waiters, THREAD_WAITING_IO, cause));
    END;
}

static cause_t io_in_progress(const file_t *file, uint32_t flag, int64_t blocks) {
    int32_t device = file->queue->device.id;
    if (flag == EXTENT_WRITEBACK)
        return cause_comparing(RULE_PAGE_WRITEBACK, device, file->tally.writeback, 0);
    return cause_comparing(RULE_PAGE_READ, device, blocks * file->block_bytes, 0);
}

step_t file_wait_for_io(thread_t *thread, file_t *file, int64_t first, int64_t end, uint32_t flag,
                        rule_t work) {
    struct {
        int64_t block;
    } *f = NULL;
    BEGIN(thread, f);
    for (f->block = first;;) {
        const extent_t *busy = extent_find(&file->extents, f->block, flag);
        if (!busy || max(busy->first, f->block) >= end)
            break;
        f->block = max(busy->first, f->block);
        AWAIT(wait_on_block(thread, file, f->block,
                            cause_during(work, io_in_progress(file, flag, end - f->block))));
    }
    END;
}

step_t filemap_fdatawait(thread_t *thread, file_t *file, rule_t work) {
    int64_t *end = NULL;
    BEGIN(thread, end);
    *end = file_blocks(file);
    AWAIT(file_wait_for_io(thread, file, 0, *end, EXTENT_WRITEBACK, work));
    END;
}

step_t file_read_missing(thread_t *thread, file_t *file, int64_t first, int64_t end, rule_t work) {
    cause_t cause = cause_comparing(work, file->queue->device.id, 0, 0);
    purpose_t purpose = {.op = OP_READ, .excludes = EXTENT_CACHED, .cause = &cause};
    struct {
        int64_t block, submitted;
        bool asked;
    } *f = NULL;
    BEGIN(thread, f);
    for (f->block = first; f->block < end;) {
        const extent_t *extent = extent_at(&file->extents, f->block);
        if (extent->state.flags & EXTENT_CACHED) {
            f->block = extent_end(extent);
            continue;
        }
        AWAIT(submit_run(thread, file, &purpose, f->block, end - f->block, &f->submitted));
        f->block += f->submitted;
        f->asked = true;
    }
    if (!file->queue->merges)
        queue_close_request(file->queue);
    if (f->asked)
        queue_unplug(file->queue);
    END;
}

step_t file_truncate_range(thread_t *thread, file_t *file, int64_t first, int64_t end) {
    int64_t *in_flight = NULL;
    BEGIN(thread, in_flight);
    for (;;) {
        file_discard(file, first, end - first);
        const extent_t *busy = extent_find(&file->extents, first, EXTENT_WRITEBACK);
        if (!busy)
            break;
        *in_flight = max(busy->first, first);
        AWAIT(wait_on_block(thread, file, *in_flight, io_in_progress(file, EXTENT_WRITEBACK, 0)));
    }
    END;
}

step_t file_truncate(thread_t *thread, file_t *file) {
    return file_truncate_range(thread, file, 0, file_blocks(file));
}

// Starts and ends I/O on blocks, and waits for it.
#include "cache/file_io.h"

#include "cache/durable.h"
#include "cache/layout.h"

// Dirty clears now, not on completion, so a write that lands during the I/O dirties the blocks
// again and is not forgotten.
static void start_io(block_state_t *state, int64_t op) {
    if (op == OP_WRITE) {
        SIM_ASSERT((state->flags & EXTENT_DIRTY) && !(state->flags & EXTENT_WRITEBACK));
        state->flags &= ~(uint32_t)(EXTENT_DIRTY | EXTENT_TOWRITE);
        state->flags |= EXTENT_WRITEBACK;
    } else {
        SIM_ASSERT(!(state->flags & EXTENT_CACHED));
        state->flags |= EXTENT_CACHED | EXTENT_LOCKED;
    }
}

static void end_io(const io_t *io) {
    file_clear_flags(io->file, io->first, io->count,
                     io->op == OP_WRITE ? EXTENT_WRITEBACK : EXTENT_LOCKED);
    if (cache->io_done)
        cache->io_done(io);
    wake_up_all(&io->file->io_waiters);
}

// Extents may differ only in their age, which is no reason to end an I/O.
static int64_t run_length(const extent_t *extent, int64_t first, int64_t most) {
    const block_state_t *state = &extent->state;
    while (extent_end(extent) < first + most && extent->next->state.flags == state->flags &&
           extent->next->state.version == state->version)
        extent = extent->next;
    return min(extent_end(extent) - first, most);
}

io_t file_io(thread_t *thread, file_t *file, op_t op, int64_t first, int64_t count, cause_t cause) {
    int64_t sectors_per_block = file->block_bytes / SECTOR_SIZE;
    int64_t sector = file_sector(file, first);
    count = min(count, blocks_in(file, queue_room(file->queue, op, sector) * SECTOR_SIZE));
    if (count == 0)
        return (io_t){0};
    const extent_t *extent = extent_at(&file->extents, first);
    count = run_length(extent, first, count);
    return (io_t){
        .op = op,
        .sector = sector,
        .sectors = count * sectors_per_block,
        .file = file,
        .first = first,
        .count = count,
        .version = extent->state.version,
        .kind = file_block_kind(file, first),
        .unchanged = file->same_contents,
        .submitter = thread,
        .cause = cause,
        .preexisting = file->preexisting,
        .stored = durable_advance,
    };
}

int64_t file_submit(thread_t *thread, file_t *file, op_t op, int64_t first, int64_t count,
                    cause_t cause) {
    io_t io = file_io(thread, file, op, first, count, cause);
    if (io.count == 0)
        return 0;
    io.done = end_io;
    file_edit(file, first, io.count, start_io, op);
    queue_submit(file->queue, &io);
    return io.count;
}

static cause_t io_in_progress(const file_t *file, uint32_t flag, int64_t blocks, rule_t work) {
    bool writing = flag == EXTENT_WRITEBACK;
    cause_t cause =
        cause_comparing(writing ? RULE_PAGE_WRITEBACK : RULE_PAGE_READ, file->queue->device.id,
                        writing ? file->tally.writeback : blocks * file->block_bytes, 0);
    cause.parent = work;
    return cause;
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
        thread->awaited_file = file;
        thread->awaited_block = f->block;
        queues_unplug();
        AWAIT(sleep_on(thread, &file->io_waiters, THREAD_WAITING_IO,
                       io_in_progress(file, flag, end - f->block, work)));
    }
    END;
}

step_t file_read_missing(thread_t *thread, file_t *file, int64_t first, int64_t end, rule_t work) {
    struct {
        int64_t block;
        bool asked;
    } *f = NULL;
    BEGIN(thread, f);
    for (f->block = first; f->block < end;) {
        const extent_t *extent = extent_at(&file->extents, f->block);
        if (extent->state.flags & EXTENT_CACHED) {
            f->block = extent_end(extent);
            continue;
        }
        cause_t cause = {.rule = work, .actor = thread->id, .object = file->queue->device.id};
        int64_t submitted = file_submit(thread, file, OP_READ, f->block, end - f->block, cause);
        f->block += submitted;
        f->asked = true;
        if (submitted == 0)
            AWAIT(queue_wait_for_slot(thread, file->queue, OP_READ, work));
    }
    if (!file->queue->merges)
        queue_close_request(file->queue);
    if (f->asked)
        queue_unplug(file->queue);
    END;
}

step_t file_truncate(thread_t *thread, file_t *file) {
    BEGIN_BARE(thread);
    for (;;) {
        file_discard(file, 0, file_blocks(file));
        if (file->tally.writeback == 0)
            break;
        thread->awaited_file = file;
        thread->awaited_block = extent_find(&file->extents, 0, EXTENT_WRITEBACK)->first;
        queues_unplug();
        AWAIT(sleep_on(thread, &file->io_waiters, THREAD_WAITING_IO,
                       io_in_progress(file, EXTENT_WRITEBACK, 0, RULE_NONE)));
    }
    END;
}

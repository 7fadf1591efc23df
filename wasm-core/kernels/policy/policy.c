// A kernel with a page cache and no opinions: a policy says when to write, what, and who pauses.
//
// Only two things are not the policy's to decide. fsync() and sync() write their data themselves,
// and a writer waits when unsaved data fills all of memory. Read flusher.c for the other half, and
// interpret.c for how a decision is made. It has flat files, and leaves out O_DIRECT.
#include "kernels/common/page_cache.h"
#include "kernels/policy/describe.h"
#include "kernels/policy/flusher.h"
#include "kernels/policy/interpret.h"
#include "kernels/policy/pick.h"
#include "machine/sched.h"
#include "mm/file_io.h"
#include "mm/reclaim.h"

// A writer meets the rules after each write(), and after so much of a larger one.
#define PIECE_BYTES (256 * PAGE_SIZE)

// A pause that is repeated is no shorter than this, so that time gets on.
#define REPEATED_PAUSE_MIN_NS NS_PER_MS

ruler_t *ruler;

static void boot(void) {
    sched->preempt_in_kernel = true;
    ruler = arena_new(ruler_t, 1);
    // Zeroed bytecode ends every decision at once.
    ruler->program = *policy_program ? *policy_program : arena_new(program_t, 1);
    ruler->looping_line = NONE;
    for (mark_t mark = 0; mark < MARK_COUNT; mark++)
        ruler->marks[mark] = NONE;
    for (int32_t task = 0; task < settings->nr_tasks; task++)
        ruler->tasks_left += settings->tasks[task].count;
    flushers_create();
}

// Sleeps until flusher.c finds that the writer may go.
static step_t wait_to_be_let_go(thread_t *thread, cause_t cause) {
    return sleep_at_most(thread, THREAD_PAUSED, NEVER, cause);
}

static step_t wait_for_memory(flusher_t *flusher, writer_t *writer) {
    thread_t *thread = &writer->process->thread;
    BEGIN_BARE(thread);
    list_add_tail(&flusher->held, &writer->link);
    while (!has_room_for(writer->bytes))
        AWAIT(wait_to_be_let_go(thread, cause_comparing(RULE_MEMORY_FULL, flusher->thread.device,
                                                        tally_level(&cache->tally),
                                                        settings->machine.dirtyable_bytes)));
    list_del(&flusher->held, &writer->link);
    END;
}

// A pause with both a length and an `until` is repeated until that holds.
static step_t serve_pause(flusher_t *flusher, writer_t *writer) {
    process_t *process = writer->process;
    thread_t *thread = &process->thread;
    job_t *job = &flusher->jobs[writer->rule];
    bool repeats = ruler->program->rules[writer->rule].until != NONE;
    int64_t pause_ns = repeats ? max(writer->pause_ns, REPEATED_PAUSE_MIN_NS) : writer->pause_ns;
    BEGIN_BARE(thread);
    process->pause_cause = cause_of_rule(flusher, RULE_POLICY_PAUSE, writer->rule);
    writer->since_ns = now_ns();
    list_add_tail(&flusher->held, &writer->link);
    job->pending++;
    if (writer->pause_ns == 0) {
        process_begin_pause(process, 0, process->pause_cause);
        AWAIT(wait_to_be_let_go(thread, process->pause_cause));
        if (now_ns() > writer->since_ns)
            process_count_pause(now_ns() - writer->since_ns);
    } else {
        do {
            process_note_pause(process, pause_ns, process->pause_cause);
            AWAIT(sleep_until(thread, THREAD_PAUSED, now_ns() + pause_ns, process->pause_cause));
        } while (repeats && !is_over(flusher, writer, writer->rule));
    }
    job->pending--;
    job->latest_ns = now_ns();
    job->total += now_ns() - writer->since_ns;
    list_del(&flusher->held, &writer->link);
    process_note_stall(now_ns() - writer->since_ns);
    END;
}

static void dirty_piece(flusher_t *flusher, file_t *file, int64_t from, int64_t to) {
    int64_t blocks = file_dirty(file, from, to - from);
    if (blocks > 0)
        note_dirtied(file, blocks_in(file, from), blocks_for(file, to));
    flusher->dirtied_bytes += blocks * file->block_bytes;
    flusher->dirtied_ns = now_ns();
    reclaim_clean_blocks();
    look_soon(flusher);
}

static step_t write_to_cache(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    thread_t *thread = &process->thread;
    flusher_t *flusher = flusher_of(file);
    struct {
        int64_t from, to;
        writer_t writer;
    } *f = NULL;
    BEGIN(thread, f);
    AWAIT(mutex_lock(thread, &file->lock, FN_WRITE));
    flusher->writers++;
    for (f->from = offset; f->from < offset + bytes; f->from = f->to) {
        f->to = piece_end(f->from, min(offset + bytes, (f->from & -PAGE_SIZE) + PIECE_BYTES));
        AWAIT(process_copy(process, f->to - f->from));
        f->writer = (writer_t){.process = process,
                               .file = file,
                               .bytes = (blocks_for(file, f->to) - blocks_in(file, f->from)) *
                                        file->block_bytes,
                               .rule = NONE,
                               .since_ns = now_ns()};
        if (!has_room_for(f->writer.bytes))
            AWAIT(wait_for_memory(flusher, &f->writer));
        dirty_piece(flusher, file, f->from, f->to);
        decide(flusher, &f->writer, ENTRY_WRITER);
        if (f->writer.rule != NONE)
            AWAIT(serve_pause(flusher, &f->writer));
    }
    flusher->writers--;
    file_acknowledge(file);
    mutex_unlock(thread, &file->lock);
    END;
}

// One pass, up to where the file ended at the start, so that a busy writer cannot keep it going.
static step_t write_and_wait(thread_t *thread, file_t *file, rule_t work) {
    cause_t cause = cause_comparing(work, file->queue->device.id, 0, 0);
    struct {
        int64_t block, end, sent;
    } *f = NULL;
    BEGIN(thread, f);
    flusher_of(file)->syncers++;
    for (f->end = file_blocks(file);; f->block += f->sent) {
        const extent_t *dirty = extent_find(&file->extents, f->block, EXTENT_DIRTY);
        if (!dirty || max(dirty->first, f->block) >= f->end)
            break;
        f->block = max(dirty->first, f->block);
        AWAIT(file_wait_for_io(thread, file, f->block, f->block + 1, EXTENT_WRITEBACK, work));
        AWAIT(file_write_run(thread, file, EXTENT_DIRTY, f->block, f->end - f->block, &cause,
                             &f->sent));
    }
    AWAIT(filemap_fdatawait(thread, file, work));
    flusher_of(file)->syncers--;
    END;
}

static step_t sync_file(process_t *process, file_t *file) {
    BEGIN_BARE(&process->thread);
    AWAIT(write_and_wait(&process->thread, file, RULE_FSYNC));
    AWAIT(blkdev_issue_flush(&process->thread, file->queue, RULE_FSYNC));
    END;
}

static step_t sync_all(process_t *process) {
    thread_t *thread = &process->thread;
    struct {
        file_t *file;
        int32_t device;
    } *f = NULL;
    BEGIN(thread, f);
    walk_files (f->file, &cache->files, id)
        if (tally_level(&f->file->tally) > 0)
            AWAIT(write_and_wait(thread, f->file, RULE_SYNC));
    for (; f->device < settings->nr_devices; f->device++)
        AWAIT(blkdev_issue_flush(thread, &queues[f->device], RULE_SYNC));
    END;
}

static void end_io(const io_t *io) {
    flusher_t *flusher = flusher_of(io->file);
    if (io->op == OP_WRITE) {
        flusher->completed_bytes += io->count * io->file->block_bytes;
        flusher->stirred_ns = now_ns();
    }
    if (io->cause.rule == RULE_POLICY_WRITE) {
        flusher->jobs[io->cause.limit].pending -= io->count;
        flusher->jobs[io->cause.limit].latest_ns = now_ns();
    }
    look_soon(flusher);
}

static void count_exit(process_t *process) {
    (void)process;
    ruler->tasks_left--;
}

TOTAL(kernel_t, policy_kernel, {
    .mount = NULL,
    .create = boot,
    .write = write_to_cache,
    .read = filemap_read,
    .fsync = sync_file,
    .sync = sync_all,
    .unlink = truncate_inode_pages,
    .direct_io = NULL,
    .submit_direct_io = NULL,
    .start_writeback = NULL,
    .writeback = NULL,
    .attach = NULL,
    .plant = NULL,
    .fork = NULL,
    .exit = count_exit,
    .io_done = end_io,
    .set = NULL,
    .bandwidth = NULL,
    .marks = policy_marks,
    .counters = policy_counters,
    .describe = policy_describe,
    .describe_process = NULL,
});

const release_t policy = {&policy_kernel, NULL};

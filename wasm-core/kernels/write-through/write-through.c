// The baseline: a kernel with no cache. write() returns when the data is on the medium, and every
// read() goes to the device. So nothing acknowledged is ever at risk, and fsync() has no work.
// Leaves out reading a page in order to change part of it.
#include "block/batch.h"
#include "kernels/common/page_cache.h"
#include "machine/sched.h"
#include "mm/file_io.h"

static void create(void) {
    sched->preempt_in_kernel = true;
}

typedef struct {
    int64_t from, to;   // Bytes.
    int64_t first, end; // The blocks that hold them.
} piece_t;

static bool next_piece(piece_t *piece, int64_t end) {
    piece->from = piece->to;
    piece->to = piece_end(piece->from, end);
    piece->first = piece->from / PAGE_SIZE;
    piece->end = div_round_up(piece->to, PAGE_SIZE);
    return piece->from < end;
}

static step_t write_and_wait(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    thread_t *thread = &process->thread;
    cause_t cause = cause_comparing(RULE_WRITE_THROUGH, file->queue->device.id, 0, 0);
    piece_t *f = NULL;
    BEGIN(thread, f);
    AWAIT(mutex_lock(thread, &file->lock, FN_WRITE));
    for (f->to = offset; next_piece(f, offset + bytes);) {
        AWAIT(process_copy(process, f->to - f->from));
        file_dirty(file, f->from, f->to - f->from);
        AWAIT(file_write_range(thread, file, f->first, f->end - f->first, cause));
        AWAIT(file_wait_for_io(thread, file, f->first, f->end, EXTENT_WRITEBACK, cause.rule));
        file_drop_clean(file, f->first, f->end - f->first);
    }
    AWAIT(blkdev_issue_flush(thread, file->queue, RULE_WRITE_THROUGH));
    file_acknowledge(file);
    mutex_unlock(thread, &file->lock);
    END;
}

static step_t read_through(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    thread_t *thread = &process->thread;
    piece_t *f = NULL;
    BEGIN(thread, f);
    for (f->to = offset; next_piece(f, offset + bytes);) {
        AWAIT(file_read_missing(thread, file, f->first, f->end, RULE_READ));
        AWAIT(file_wait_for_io(thread, file, f->first, f->end, EXTENT_LOCKED, RULE_READ));
        file_drop_clean(file, f->first, f->end - f->first);
        AWAIT(process_copy(process, f->to - f->from));
    }
    END;
}

static step_t nothing_to_fsync(process_t *process, file_t *file) {
    (void)process;
    (void)file;
    return DONE;
}

static step_t nothing_to_sync(process_t *process) {
    (void)process;
    return DONE;
}

TOTAL(kernel_t, write_through_kernel, {
    .mount = NULL,
    .create = create,
    .write = write_and_wait,
    .read = read_through,
    .fsync = nothing_to_fsync,
    .sync = nothing_to_sync,
    .unlink = truncate_inode_pages,
    .direct_io = NULL,
    .submit_direct_io = NULL,
    .start_writeback = NULL,
    .writeback = NULL,
    .attach = NULL,
    .plant = NULL,
    .fork = NULL,
    .exit = NULL,
    .io_done = NULL,
    .set = NULL,
    .bandwidth = NULL,
    .marks = NULL,
    .counters = NULL,
    .describe = NULL,
    .describe_process = NULL,
});

const release_t write_through = {&write_through_kernel, NULL};

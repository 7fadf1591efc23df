// __blockdev_direct_IO() of fs/direct-io.c. The task submits its own buffer and sleeps until the
// device has said that it is done. Nothing is copied, cached, counted as dirty or throttled, and no
// flush is sent. Leaves out the rules of alignment: a call is rounded to whole pages.
#include "kernels/linux/direct_io.h"

#include "block/batch.h"
#include "cache/file_io.h"
#include "kernels/linux/journal.h"

static step_t submit_all(thread_t *thread, file_t *file, op_t op, const withheld_t *range,
                         io_batch_t *batch) {
    cause_t cause = {.rule = RULE_DIRECT, .actor = thread->id, .object = file->queue->device.id};
    int64_t *done = NULL;
    BEGIN(thread, done);
    while (*done < range->count) {
        io_t io = file_io(thread, file, op, range->first + *done, range->count - *done, cause);
        io.direct = true;
        *done += io.count;
        if (io.count > 0)
            batch_submit(batch, file->queue, io);
        else
            AWAIT(queue_wait_for_slot(thread, file->queue, op, RULE_DIRECT));
    }
    END;
}

step_t submit_direct_io(process_t *process, dio_t *dio, file_t *file, int64_t offset,
                        int64_t bytes) {
    op_t op = process->call == CALL_READ ? OP_READ : OP_WRITE;
    BEGIN_BARE(&process->thread);
    dio->range.first = offset / PAGE_SIZE;
    dio->range.count = div_round_up(offset + bytes, PAGE_SIZE) - dio->range.first;
    if (op == OP_WRITE) {
        journal_note_write(file, offset, bytes);
        file_write_direct(file, offset, bytes);
        file_withhold(file, &dio->range, offset, bytes);
    }
    AWAIT(submit_all(&process->thread, file, op, &dio->range, &dio->batch));
    END;
}

step_t blockdev_direct_io(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    thread_t *thread = &process->thread;
    dio_t *dio = NULL;
    BEGIN(thread, dio);
    AWAIT(submit_direct_io(process, dio, file, offset, bytes));
    AWAIT(
        batch_wait(thread, &dio->batch, file->queue,
                   cause_comparing(RULE_DIRECT_IO, file->queue->device.id, dio->batch.pending, 0)));
    if (process->call != CALL_READ)
        file_release(file, &dio->range);
    process_moved(process, bytes);
    END;
}

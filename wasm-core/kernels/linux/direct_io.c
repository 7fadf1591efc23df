// __blockdev_direct_IO() of fs/direct-io.c. The task submits its own buffer and sleeps until the
// device has said that it is done. Nothing is copied, cached, counted as dirty or throttled, and no
// flush is sent. Leaves out the rules of alignment: a call is rounded to whole pages.
#include "kernels/linux/operations.h"

#include "block/batch.h"
#include "mm/file_io.h"

step_t submit_direct_io(process_t *process, dio_t *dio, file_t *file, int64_t offset,
                        int64_t bytes) {
    op_t op = process->call == CALL_READ ? OP_READ : OP_WRITE;
    const fs_t *fs = sb_on(file->queue)->fs;
    BEGIN_BARE(&process->thread);
    dio->range.first = offset / PAGE_SIZE;
    dio->range.count = div_round_up(offset + bytes, PAGE_SIZE) - dio->range.first;
    if (op == OP_WRITE) {
        if (fs->write_begin)
            AWAIT(fs->write_begin(&process->thread, file, offset, bytes, true));
        file_write_direct(file, offset, bytes);
        file_withhold(file, &dio->range, offset, bytes);
    }
    AWAIT(
        fs->direct_io(&process->thread, file, op, dio->range.first, dio->range.count, &dio->batch));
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

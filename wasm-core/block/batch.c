// blkdev_issue_flush() and blkdev_issue_discard() of Linux's block layer, for every kernel.
#include "block/batch.h"

#include "block/submit.h"

void batch_put(io_batch_t *batch) {
    if (--batch->pending > 0)
        return;
    wake_up_all(&batch->waiters);
    if (batch->done)
        batch->done(batch);
}

step_t batch_wait(thread_t *thread, io_batch_t *batch, queue_t *queue, cause_t cause) {
    BEGIN_BARE(thread);
    queue_unplug(queue);
    if (batch->pending > 0)
        AWAIT(sleep_on(thread, &batch->waiters, THREAD_WAITING_IO, cause));
    END;
}

// A command without data.
static step_t issue(thread_t *thread, queue_t *queue, int64_t sector, int64_t trim_sectors,
                    bool keeps_slot, cause_t cause) {
    io_batch_t *batch = NULL;
    BEGIN(thread, batch);
    queue_close_request(queue);
    AWAIT(submit_io(thread, queue,
                    &(io_t){.op = OP_WRITE,
                            .sector = sector,
                            .trim_sectors = trim_sectors,
                            .keeps_slot = keeps_slot,
                            .submitter = thread,
                            .batch = batch,
                            .cause = cause}));
    AWAIT(batch_wait(thread, batch, queue, cause));
    END;
}

static step_t flush(thread_t *thread, queue_t *queue, bool keeps_slot, rule_t work) {
    cause_t cause = {
        .rule = RULE_CACHE_FLUSH, .parent = work, .actor = thread->id, .object = queue->device.id};
    return device_needs_flush(&queue->device) ? issue(thread, queue, 0, 0, keeps_slot, cause)
                                              : DONE;
}

step_t blkdev_issue_flush(thread_t *thread, queue_t *queue, rule_t work) {
    return flush(thread, queue, false, work);
}

step_t blkdev_issue_preflush(thread_t *thread, queue_t *queue, rule_t work) {
    return flush(thread, queue, true, work);
}

step_t blkdev_issue_discard(thread_t *thread, queue_t *queue, int64_t sector, int64_t sectors) {
    cause_t cause = {
        .rule = RULE_TRIM, .parent = RULE_TRIM, .actor = thread->id, .object = queue->device.id};
    return queue->device.type->trims && sectors > 0
               ? issue(thread, queue, sector, sectors, false, cause)
               : DONE;
}

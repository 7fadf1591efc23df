// blk_insert_flush() and blk_kick_flush() of Linux's block/blk-flush.c.
//
// A flush covers only the writes that were complete when it was sent, so one that is asked for
// meanwhile has to wait for the next. That is also held back while a journal's commit block is on
// its way, in the hope that more will gather.
#include "block/flush.h"

#define FLUSH_PENDING_TIMEOUT_NS (5 * NS_PER_S)

void blk_kick_flush(queue_t *queue) {
    flush_queue_t *fq = &queue->flush;
    if (fq->leader || list_empty(&fq->pending))
        return;
    if (fq->data_in_flight > 0 && now_ns() < fq->pending_since_ns + FLUSH_PENDING_TIMEOUT_NS)
        return;
    fq->running = fq->pending;
    fq->pending = (list_t){0};
    fq->leader = list_first(&fq->running, request_t, link);
    list_del(&fq->running, &fq->leader->link);
    queue_insert(fq->leader);
}

void blk_insert_flush(request_t *request) {
    flush_queue_t *fq = &request->queue->flush;
    if (list_empty(&fq->pending))
        fq->pending_since_ns = now_ns();
    list_add_tail(&fq->pending, &request->link);
    blk_kick_flush(request->queue);
}

request_t *flush_also_served(const request_t *done) {
    flush_queue_t *fq = &done->queue->flush;
    if (done != fq->leader)
        return NULL;
    request_t *served = list_first(&fq->running, request_t, link);
    if (!served) {
        fq->leader = NULL;
        return NULL;
    }
    list_del(&fq->running, &served->link);
    served->command.ends_ns = now_ns();
    return served;
}

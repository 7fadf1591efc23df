// submit_bio() and blk_mq_submit_bio() of Linux's block layer, for every kernel.
#include "block/submit.h"

#include "block/batch.h"
#include "block/merge.h"
#include "block/qos/qos.h"
#include "block/sched/scheduler.h"

static int64_t room_in_new_request(const queue_t *queue, op_t op) {
    return queue->scheduler->slots->is_free(queue, op) ? queue_max_sectors(queue) : 0;
}

int64_t queue_room(const queue_t *queue, op_t op, int64_t sector) {
    int64_t spare = merge_room(queue, op, sector);
    return spare >= queue->block_sectors ? spare : room_in_new_request(queue, op);
}

// Cuts the I/O to the room that there is. False if there is none.
static bool fit(const queue_t *queue, io_t *io) {
    if (io->sectors == 0)
        return room_in_new_request(queue, io->op) > 0;
    if (io->deferred || !io->file) // It has to go whole.
        return merge_room(queue, io->op, io->sector) >= io->sectors ||
               room_in_new_request(queue, io->op) > 0;
    int64_t room_blocks = queue_room(queue, io->op, io->sector) >> ilog2(queue->block_sectors);
    if (room_blocks == 0)
        return false;
    io->count = min(io->count, room_blocks);
    io->sectors = io->count * queue->block_sectors;
    return true;
}

static bool is_withdrawn(const io_t *io) {
    return io->file && io->count == 0;
}

static void start(const io_t *io) {
    if (io->start)
        io->start(io);
    if (io->batch)
        io->batch->pending++;
}

// What the submitter is busy with, to explain its wait.
static rule_t work_of(const io_t *io) {
    return io->cause.parent != RULE_NONE ? io->cause.parent : io->cause.rule;
}

static step_t pass_throttles(thread_t *thread, const queue_t *queue, const io_t *io) {
    qos_t **qos = NULL;
    BEGIN(thread, qos);
    list_walk (*qos, &queue->throttles, qos_t, link)
        if ((*qos)->ops->throttle)
            AWAIT((*qos)->ops->throttle(*qos, thread, io));
    END;
}

step_t submit_io(thread_t *thread, queue_t *queue, io_t *io) {
    BEGIN_BARE(thread);
    if (queue->throttles_submitters && !io->deferred && qos_defers(queue, io)) {
        start(io);
        return DONE;
    }
    for (;;) {
        if (queue->throttles_submitters)
            AWAIT(pass_throttles(thread, queue, io));
        if (is_withdrawn(io))
            return DONE;
        if (fit(queue, io))
            break;
        queue_unplug(queue);
        AWAIT(queue->scheduler->slots->wait(thread, queue, io->op, work_of(io)));
        if (is_withdrawn(io))
            return DONE;
    }
    if (!io->deferred)
        start(io);
    queue_add(queue, io);
    END;
}

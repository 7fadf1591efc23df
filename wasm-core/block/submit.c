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

static step_t pass_throttles(thread_t *thread, const queue_t *queue, const io_t *io) {
    qos_t **qos = NULL;
    BEGIN(thread, qos);
    list_walk (*qos, &queue->throttles, qos_t, link)
        if ((*qos)->ops->throttle)
            AWAIT((*qos)->ops->throttle(*qos, thread, io));
    END;
}

// An I/O that can join a waiting request does so before it meets a throttle.
static bool meets_throttles(const queue_t *queue, const io_t *io) {
    return queue->throttles_submitters &&
           (io->sectors == 0 || merge_room(queue, io->op, io->sector) < io->sectors);
}

step_t submit_io(thread_t *thread, queue_t *queue, io_t *io) {
    bool *admitted = NULL;
    BEGIN(thread, admitted);
    if (is_withdrawn(io))
        return DONE;
    if (io->follows_flush) {
        start(io);
        queue_add(queue, io);
        return DONE;
    }
    if (queue->throttles_submitters && !io->deferred && qos_defers(queue, io)) {
        start(io);
        return DONE;
    }
    *admitted = meets_throttles(queue, io);
    if (*admitted)
        AWAIT(pass_throttles(thread, queue, io));
    while (!is_withdrawn(io) && !fit(queue, io)) {
        queue_unplug(queue);
        AWAIT(queue->scheduler->slots->wait(thread, queue, io->op, io_work(io)));
    }
    if (!is_withdrawn(io) && !io->deferred)
        start(io);
    bool is_new_request = !is_withdrawn(io) && queue_add(queue, io);
    if (*admitted && !is_new_request)
        QOS_CALL(queue, cleanup, io);
    END;
}

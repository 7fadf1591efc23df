// The life of a request: it is made, given to the device, and completed.
#include "block/queue.h"

#include "block/batch.h"
#include "block/commit.h"
#include "block/flush.h"
#include "block/journey.h"
#include "block/merge.h"
#include "block/qos/qos.h"
#include "block/sched/scheduler.h"
#include "block/write_cache.h"
#include "sim/arena.h"
#include "sim/trace.h"

queue_t *queues;

static struct block_layer {
    pool_t ios, requests;
    int64_t next_request_id;
    int32_t nr_plugged;
} * block;

static void note_stage(const request_t *request, page_stage_t stage) {
    list_for_each (io, &request->ios, io_t, link) {
        if (io->passes)
            io->passes(io, stage);
        journey_note(io, stage);
    }
}

// By default a drive holds only the requests that it is serving.
static bool drive_has_room(const queue_t *queue) {
    int64_t depth = queue->device.settings->queue_depth;
    return queue->in_service.length < (depth > 0 ? depth : queue->device.width);
}

static void start_held_requests(queue_t *queue) {
    while (queue->next_to_start && device_has_room(&queue->device)) {
        request_t *request = queue->next_to_start;
        queue->next_to_start = list_entry(request->link.next, request_t, link);
        queue->serving_task = list_first(&request->ios, io_t, link)->owner - 1;
        queue->serving_op = request->command.op;
        note_stage(request, STAGE_STARTED);
        device_start(&queue->device, &request->command);
    }
}

static void choose_ahead(queue_t *queue) {
    if (queue->scheduler->choose_ahead && queue_nr_waiting(queue) > 0 && !drive_has_room(queue))
        queue->scheduler->choose_ahead(queue);
}

static void issue(queue_t *queue, request_t *request) {
    list_del(&queue->waiting[request->command.op], &request->link);
    elv_rqhash_del(request);
    if (request == queue->open)
        queue->open = NULL;
    queue->nr_idle -= request->idle;
    queue->nr_urgent -= request->urgent;
    request->command.issued_ns = now_ns();
    QOS_CALL(queue, issue, request);
    list_add_tail(&queue->in_service, &request->link);
    if (!queue->next_to_start)
        queue->next_to_start = request;
    start_held_requests(queue);
}

void queue_run(queue_t *queue) {
    queue->scheduler->slots->wake_submitters(queue);
    start_held_requests(queue);
    while (!queue->plugged && queue_nr_waiting(queue) > 0 && drive_has_room(queue) &&
           qos_may_issue(queue))
        issue(queue, queue->scheduler->dispatch(queue));
    choose_ahead(queue);
}

static void run_now(event_t *event) {
    queue_run(container_of(event, queue_t, run));
}

void queue_run_soon(queue_t *queue) {
    if (!event_pending(&queue->run))
        event_schedule(&queue->run, now_ns());
}

void queues_create(void) {
    block = arena_new(struct block_layer, 1);
    queues = arena_new(queue_t, settings->nr_devices);
    for_each_queue (queue) {
        device_create(&queue->device, (int32_t)(queue - queues));
        queue->device.stored = write_cache_stored;
        queue->run.fire = run_now;
        queue->block_sectors = PAGE_SECTORS;
        queue->most_sectors = NEVER;
        queue->batch_requests = 1;
        queue->merges = true;
        queue->last_bdp_sleep_ns = queue->serving_task = NONE;
        scheduler_attach(queue);
        throttles_attach(queue);
    }
}

static void request_stored(command_t *command) {
    list_for_each (io, &container_of(command, request_t, command)->ios, io_t, link)
        if (io->stored)
            io->stored(io);
}

static void copy_done(command_t *command) {
    request_t *copy = container_of(command, request_t, command);
    for (io_t *io = NULL; (io = list_first(&copy->ios, io_t, link));) {
        list_del(&copy->ios, &io->link);
        pool_free(&block->ios, io);
    }
    pool_free(&block->requests, copy);
}

static command_t *request_copy(command_t *command) {
    request_t *copy = pool_new(&block->requests, request_t);
    copy->command = (command_t){.stored = request_stored, .done = copy_done};
    list_for_each (io, &container_of(command, request_t, command)->ios, io_t, link) {
        io_t *kept = pool_alloc(&block->ios, sizeof *kept);
        copy_struct(kept, io);
        list_add_tail(&copy->ios, &kept->link);
    }
    return &copy->command;
}

void io_complete(io_t *io) {
    if (io->done)
        io->done(io);
    if (io->batch)
        batch_put(io->batch);
    pool_free(&block->ios, io);
}

static void note_habit(const request_t *request) {
    const command_t *command = &request->command;
    const io_t *io = list_first(&request->ios, io_t, link);
    habit_sort_t sort = {(int16_t)command->op, (int16_t)io->kind};
    cause_t cause = io->cause;
    cause.actor = io->submitter ? io->submitter->id : NONE;
    habits_note(&request->queue->habits, sort, &cause, command->started_ns,
                command->sectors * SECTOR_SIZE);
}

static void end_request(request_t *request) {
    queue_t *queue = request->queue;
    const io_t *first = list_first(&request->ios, io_t, link);
    queue->flush.data_in_flight += first->keeps_slot - first->follows_flush;
    if (!first->keeps_slot) {
        queue->held[request->command.op]--;
        queue->scheduler->slots->put(queue, request->command.op);
        QOS_CALL(queue, done, request);
    }
    while (!list_empty(&request->ios)) {
        io_t *io = list_first(&request->ios, io_t, link);
        list_del(&request->ios, &io->link);
        if (io->op == OP_WRITE && io->sectors > 0 && queue->device.type->needs_commit)
            commit_hold(queue, io);
        else
            io_complete(io);
    }
    pool_free(&block->requests, request);
}

static void request_done(command_t *command) {
    request_t *request = container_of(command, request_t, command);
    queue_t *queue = request->queue;
    bool urgent = request->urgent;
    list_del(&queue->in_service, &request->link);
    note_stage(request, STAGE_COMPLETED);
    note_habit(request);
    for (request_t *served = NULL; urgent && (served = flush_also_served(request));)
        end_request(served);
    end_request(request);
    if (urgent)
        blk_kick_flush(queue);
    queue_run(queue);
    commit_consider(queue);
}

static bool is_idle(const io_t *io) {
    return io->submitter && io->submitter->io_idle && io->sectors > 0;
}

void queue_insert(request_t *request) {
    queue_t *queue = request->queue;
    list_add_tail(&queue->waiting[request->command.op], &request->link);
    elv_rqhash_add(request);
    queue->nr_idle += request->idle;
    queue->nr_urgent += request->urgent;
    queue->open = request;
}

static void make_request(queue_t *queue, io_t *io) {
    SIM_ASSERT((io->follows_flush || queue->scheduler->slots->is_free(queue, io->op)) &&
               io->sectors <= queue_max_sectors(queue));
    request_t *request = pool_alloc(&block->requests, sizeof *request);
    request->command = (command_t){.op = io->op,
                                   .sector = io->sector,
                                   .sectors = io->sectors,
                                   .trim_sectors = io->trim_sectors,
                                   .version = io->version,
                                   .preexisting = io->preexisting,
                                   .fua = io->fua,
                                   .issued_ns = NONE,
                                   .keep = request_copy,
                                   .kind = io->kind,
                                   .stored = request_stored,
                                   .cached = write_cache_holds,
                                   .done = request_done};
    request->queue = queue;
    request->ios = (list_t){0};
    request->id = block->next_request_id++;
    request->queued_ns = now_ns();
    list_add_tail(&request->ios, &io->link);
    request->idle = is_idle(io);
    request->urgent = command_is_flush(&request->command) || io->follows_flush;
    request->counted = false;
    if (command_is_flush(&request->command) && queue->scheduler->shares_flushes)
        blk_insert_flush(request);
    else
        queue_insert(request);
    if (io->submitter && io->sectors > 0)
        io->submitter->requests[io->op]++;
    if (io->follows_flush)
        return;
    queue->held[io->op]++;
    QOS_CALL(queue, track, request);
}

static bool is_deserted(const queue_t *queue, op_t op) {
    return queue->held[OP_READ] + queue->held[OP_WRITE] == 0 && list_empty(&queue->submitters[op]);
}

bool queue_add(queue_t *queue, const io_t *io) {
    trace_emit(TRACE_IO_SUBMIT, queue->device.id, io->sector, io->sectors, io->cause.rule);
    journey_note(io, STAGE_SUBMITTED);
    io_t *copy = pool_alloc(&block->ios, sizeof *copy);
    copy_struct(copy, io);
    queue->submitted_sectors[io->op] += io->sectors;
    if (queue->plugs && is_deserted(queue, io->op)) {
        queue->plugged = true;
        block->nr_plugged++;
    }
    request_t *joined = io->sectors > 0 && !io->follows_flush ? merge(queue, copy) : NULL;
    if (joined)
        joined->command.fua |= io->fua;
    if (!joined) {
        make_request(queue, copy);
    } else if (joined->idle && !is_idle(io)) {
        joined->idle = false;
        queue->nr_idle--;
    }
    if (!queue->plugged && drive_has_room(queue))
        queue_run_soon(queue);
    choose_ahead(queue);
    return !joined;
}

void queue_unplug(queue_t *queue) {
    if (!queue->plugged)
        return;
    queue->plugged = false;
    block->nr_plugged--;
    queue_run_soon(queue);
}

void queues_unplug(void) {
    for (queue_t *queue = queues; block->nr_plugged > 0; queue++)
        queue_unplug(queue);
}

void queue_close_request(queue_t *queue) {
    queue->open = NULL;
    queue_run(queue);
}

int64_t queue_progress_bytes(const queue_t *queue, op_t op) {
    int64_t bytes = queue->device.counters.total.values[DEVICE_BYTES + op];
    list_for_each (request, &queue->in_service, request_t, link)
        if (request->command.op == op && request_is_started(request))
            bytes += command_progress_bytes(&request->command);
    return bytes;
}

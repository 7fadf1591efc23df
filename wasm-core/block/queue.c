// Slots, merging, and feeding the device.
#include "block/queue.h"

#include "block/commit.h"
#include "block/elevator.h"
#include "block/journey.h"
#include "block/write_cache.h"
#include "sim/arena.h"
#include "sim/trace.h"

queue_t *queues;

static struct block_layer {
    pool_t ios, requests;
    int64_t next_request_id;
    int32_t nr_plugged;
} * block;

static int64_t max_sectors(const queue_t *queue) {
    return clamp(queue->device.settings->max_request_bytes / SECTOR_SIZE, queue->block_sectors,
                 queue->most_sectors);
}

static bool slot_free(const queue_t *queue, op_t op) {
    return queue->held[op] + queue->promised[op] + queue->pending_free[op] <
           queue->device.settings->queue_slots;
}

static size_t bucket_of(int64_t sector) {
    return ((uint64_t)sector * UINT64_C(0x9e3779b97f4a7c15) >> 40) % EDGE_BUCKETS;
}

static void count_edges(queue_t *queue, const request_t *request, int change) {
    queue->edges[false][bucket_of(request->command.sector)] += change;
    queue->edges[true][bucket_of(request->command.sector + request->command.sectors)] += change;
}

// A volume's caps on requests and on bytes a second each ask for a gap after a request starts.
static int64_t capped_gap_ns(const queue_t *queue) {
    const device_settings_t *config = queue->device.settings;
    int64_t cap_bytes_s = config->rate_cap_bytes_s;
    return max(config->iops > 0 ? NS_PER_S / config->iops : 0,
               cap_bytes_s > 0 ? per_second(queue->last_start_bytes, cap_bytes_s) : 0);
}

static bool is_capped(queue_t *queue) {
    if (queue->last_start_ns == NONE ||
        queue->waiting[OP_READ].length + queue->waiting[OP_WRITE].length == 0)
        return false;
    int64_t allowed_ns = queue->last_start_ns + capped_gap_ns(queue);
    if (allowed_ns > now_ns() && !event_pending(&queue->cap_ends))
        event_schedule(&queue->cap_ends, allowed_ns);
    return allowed_ns > now_ns();
}

static void note_stage(const request_t *request, page_stage_t stage) {
    if (journey_watcher)
        list_for_each (io, &request->ios, io_t, link)
            journey_note(io, stage);
}

static void run_queue(queue_t *queue) {
    for (op_t op = 0; op < OP_COUNT; op++)
        while (slot_free(queue, op) && wake_up_one(&queue->submitters[op]))
            queue->promised[op]++;
    while (!queue->plugged && device_has_room(&queue->device) && !is_capped(queue)) {
        request_t *request = elevator_next(queue);
        if (!request)
            break;
        list_del(&queue->waiting[request->command.op], &request->link);
        count_edges(queue, request, -1);
        if (request == queue->open)
            queue->open = NULL;
        queue->nr_idle -= request->idle;
        queue->nr_flushes -= command_is_flush(&request->command);
        queue->last_start_ns = now_ns();
        queue->last_start_bytes = request->command.sectors * SECTOR_SIZE;
        note_stage(request, STAGE_STARTED);
        list_add_tail(&queue->in_service, &request->link);
        device_start(&queue->device, &request->command);
    }
}

static void unplug(event_t *event) {
    run_queue(container_of(event, queue_t, unplug));
}

static void cap_ends(event_t *event) {
    run_queue(container_of(event, queue_t, cap_ends));
}

static void run_queue_soon(queue_t *queue) {
    if (!event_pending(&queue->unplug))
        event_schedule(&queue->unplug, now_ns());
}

void queues_create(void) {
    block = arena_new(struct block_layer, 1);
    queues = arena_new(queue_t, settings->nr_devices);
    for (int32_t id = 0; id < settings->nr_devices; id++) {
        device_create(&queues[id].device, id);
        queues[id].device.stored = write_cache_stored;
        queues[id].unplug.fire = unplug;
        queues[id].cap_ends.fire = cap_ends;
        queues[id].last_start_ns = NONE;
        queues[id].block_sectors = PAGE_SIZE / SECTOR_SIZE;
        queues[id].most_sectors = NEVER;
        queues[id].batch_requests = 1;
        queues[id].merges = true;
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
        io_t *kept = pool_new(&block->ios, io_t);
        *kept = *io;
        list_add_tail(&copy->ios, &kept->link);
    }
    return &copy->command;
}

void io_complete(io_t *io) {
    io->done(io);
    pool_free(&block->ios, io);
}

static void note_habit(const request_t *request) {
    const command_t *command = &request->command;
    const io_t *io = list_first(&request->ios, io_t, link);
    habit_sort_t sort = {(int16_t)command->op, (int16_t)io->kind};
    cause_t cause = io->cause;
    cause.actor = io->submitter ? io->submitter->id : NONE;
    habits_note(&request->queue->habits, sort, cause, command->started_ns,
                command->sectors * SECTOR_SIZE);
}

static void request_done(command_t *command) {
    request_t *request = container_of(command, request_t, command);
    queue_t *queue = request->queue;
    list_del(&queue->in_service, &request->link);
    note_stage(request, STAGE_COMPLETED);
    note_habit(request);
    queue->held[command->op]--;
    if (++queue->pending_free[command->op] >= queue->batch_requests)
        queue->pending_free[command->op] = 0;
    while (!list_empty(&request->ios)) {
        io_t *io = list_first(&request->ios, io_t, link);
        list_del(&request->ios, &io->link);
        if (io->op == OP_WRITE && io->sectors > 0 && queue->device.model->needs_commit)
            commit_hold(queue, io);
        else
            io_complete(io);
    }
    pool_free(&block->requests, request);
    run_queue(queue);
    commit_consider(queue);
}

// The waiting request that ends at a sector, or starts at it. The newest is the likeliest.
static request_t *neighbour(const queue_t *queue, op_t op, int64_t sector, bool ending) {
    if (!queue->merges) {
        const command_t *open = queue->open ? &queue->open->command : NULL;
        return open && ending && open->op == op && open->sector + open->sectors == sector
                   ? queue->open
                   : NULL;
    }
    if (queue->edges[ending][bucket_of(sector)] == 0)
        return NULL;
    for (link_t *link = queue->waiting[op].tail; link; link = link->prev) {
        request_t *request = list_entry(link, request_t, link);
        if (request->command.sector + (ending ? request->command.sectors : 0) == sector)
            return request;
    }
    return NULL;
}

static int64_t spare_sectors(const queue_t *queue, const request_t *request) {
    return request && request->command.sectors > 0 ? max_sectors(queue) - request->command.sectors
                                                   : 0;
}

int64_t queue_room(const queue_t *queue, op_t op, int64_t sector) {
    int64_t spare = spare_sectors(queue, neighbour(queue, op, sector, true));
    if (spare >= queue->block_sectors)
        return spare;
    return slot_free(queue, op) ? max_sectors(queue) : 0;
}

static bool is_idle(const io_t *io) {
    return io->submitter && io->submitter->io_idle && io->sectors > 0;
}

static bool merge(queue_t *queue, io_t *io) {
    request_t *request = neighbour(queue, io->op, io->sector, true);
    if (spare_sectors(queue, request) >= io->sectors) {
        list_add_tail(&request->ios, &io->link);
    } else {
        request = neighbour(queue, io->op, io->sector + io->sectors, false);
        if (spare_sectors(queue, request) < io->sectors)
            return false;
        list_add_after(&request->ios, NULL, &io->link);
    }
    count_edges(queue, request, -1);
    request->command.sector = min(request->command.sector, io->sector);
    request->command.sectors += io->sectors;
    count_edges(queue, request, 1);
    if (request->idle && !is_idle(io)) {
        request->idle = false;
        queue->nr_idle--;
    }
    return true;
}

static void make_request(queue_t *queue, io_t *io) {
    SIM_ASSERT(slot_free(queue, io->op) && io->sectors <= max_sectors(queue));
    request_t *request = pool_alloc(&block->requests, sizeof *request);
    request->command = (command_t){.op = io->op,
                                   .sector = io->sector,
                                   .sectors = io->sectors,
                                   .trim_sectors = io->trim_sectors,
                                   .version = io->version,
                                   .preexisting = io->preexisting,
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
    list_add_tail(&queue->waiting[io->op], &request->link);
    count_edges(queue, request, 1);
    queue->held[io->op]++;
    request->idle = is_idle(io);
    queue->nr_idle += request->idle;
    queue->nr_flushes += command_is_flush(&request->command);
    queue->open = request;
    if (io->submitter && io->sectors > 0)
        io->submitter->requests[io->op]++;
}

void queue_submit(queue_t *queue, const io_t *io) {
    trace_emit(TRACE_IO_SUBMIT, queue->device.id, io->sector, io->sectors, io->cause.rule);
    journey_note(io, STAGE_SUBMITTED);
    io_t *copy = pool_alloc(&block->ios, sizeof *copy);
    *copy = *io;
    queue->submitted_sectors[io->op] += io->sectors;
    if (queue->plugs && queue->held[OP_READ] + queue->held[OP_WRITE] == 0 &&
        list_empty(&queue->submitters[io->op])) {
        queue->plugged = true;
        block->nr_plugged++;
    }
    if (io->sectors == 0 || !merge(queue, copy))
        make_request(queue, copy);
    if (!queue->plugged && device_has_room(&queue->device))
        run_queue_soon(queue);
}

void queue_unplug(queue_t *queue) {
    if (!queue->plugged)
        return;
    queue->plugged = false;
    block->nr_plugged--;
    run_queue_soon(queue);
}

void queues_unplug(void) {
    for (queue_t *queue = queues; block->nr_plugged > 0; queue++)
        queue_unplug(queue);
}

void queue_close_request(queue_t *queue) {
    queue->open = NULL;
    run_queue(queue);
}

static cause_t queue_full(const queue_t *queue, op_t op, rule_t work) {
    cause_t cause = cause_comparing(RULE_QUEUE_FULL, queue->device.id, queue->held[op],
                                    queue->device.settings->queue_slots);
    cause.parent = work;
    return cause;
}

step_t queue_wait_for_slot(thread_t *thread, queue_t *queue, op_t op, rule_t work) {
    BEGIN_BARE(thread);
    SIM_ASSERT(!slot_free(queue, op));
    queue_unplug(queue);
    AWAIT(sleep_on(thread, &queue->submitters[op], THREAD_WAITING_IO, queue_full(queue, op, work)));
    queue->promised[op]--;
    // The thread may find that it no longer needs the slot. Then the next in line must get it.
    if (!list_empty(&queue->submitters[op]))
        run_queue_soon(queue);
    END;
}

int64_t queue_progress_bytes(const queue_t *queue, op_t op) {
    int64_t bytes = queue->device.counters.total.values[DEVICE_BYTES + op];
    list_for_each (request, &queue->in_service, request_t, link)
        if (request->command.op == op)
            bytes += command_progress_bytes(&request->command);
    return bytes;
}

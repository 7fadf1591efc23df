// A device's part of the View: its queue, its files, and how much of them is on the medium.
#include "block/qos/qos.h"
#include "block/sched/scheduler.h"
#include "observe/observe.h"
#include "sim/output.h"

#define REQUESTS_MAX 24
#define FILES_SHOWN 32

static int64_t earlier_than(const request_t *request) {
    const queue_t *queue = request->queue;
    list_for_each (held, &queue->in_service, request_t, link)
        if (held == request)
            return list_rank(&held->link);
    int64_t count = queue->in_service.length;
    for (op_t op = 0; op < OP_COUNT; op++)
        for (const link_t *link = queue->waiting[op].head;
             link && container_of(link, request_t, link)->id < request->id; link = link->next)
            count++;
    return count;
}

void observe_request(const request_t *request, bool awaited) {
    bool started = request_is_started(request);
    const command_t *command = &request->command;
    const io_t *io = list_first(&request->ios, io_t, link);
    view_request_t *view =
        output_tagged(awaited ? TAG_OF_view_awaited_t : TAG_OF_view_request_t, sizeof *view);
    *view = (view_request_t){
        .device = request->queue->device.id,
        .id = request->id,
        .op = command->op,
        .sector = command->sector,
        .bytes = command->sectors * SECTOR_SIZE,
        .rule = io->cause.rule,
        .cause_actor = io->submitter ? io->submitter->id : NONE,
        .cause_object = io->cause.object,
        .cause_value = io->cause.value,
        .cause_limit = io->cause.limit,
        .task = io->file ? io->file->task : NONE,
        .ahead = started ? 0 : earlier_than(request),
        .in_drive = command->issued_ns != NONE,
        .idle = request->idle,
        .kind = io->kind,
        .file = io->file ? io->file->id : NONE,
        .copy = io->file ? io->file->copy : NONE,
        .first_block = io->first,
        .blocks = command->sectors / request->queue->block_sectors,
        .queued_ns = request->queued_ns,
        .started_ns = started ? command->started_ns : NONE,
        .seek_end_ns = command->seek_end_ns,
        .transfer_ns = command->transfer_ns,
        .ends_ns = command->ends_ns,
    };
}

static void view_list(const list_t *requests) {
    int shown = 0;
    list_for_each (request, requests, request_t, link) {
        if (shown++ == REQUESTS_MAX)
            break;
        observe_request(request, false);
    }
}

// The part of the device that a file has, or is known to be going to need.
static int64_t span_bytes(const file_t *file) {
    if (file->kind != BUFFER_DATA)
        return 0;
    return file->wanted_bytes == NEVER ? file_blocks(file) * file->block_bytes : file->zone_bytes;
}

static void view_files(const queue_t *queue, const view_device_t *device) {
    int shown = 0;
    for_each_file (file, &cache->files) {
        if (file->queue != queue || file->kind != BUFFER_DATA)
            continue;
        if (shown++ == FILES_SHOWN)
            break;
        *output_add(view_file_t) = (view_file_t){
            .file = file->id,
            .task = file->task,
            .copy = file->copy,
            .device = device->device,
            .sector = file->first_sector,
            .span_bytes = span_bytes(file),
            .durable_bytes = file->tally.durable,
            .at_risk_bytes = file->tally.at_risk,
        };
    }
}

// Only where requests are served in order of arrival is that known in advance.
static int64_t writes_before_read(const queue_t *queue) {
    const request_t *read = list_first(&queue->waiting[OP_READ], request_t, link);
    if (!read || !queue->scheduler->keeps_order)
        return 0;
    int64_t writes = queue->held[OP_WRITE] - queue->waiting[OP_WRITE].length;
    list_for_each (write, &queue->waiting[OP_WRITE], request_t, link)
        writes += write->id < read->id;
    return writes;
}

void observe_device(const queue_t *queue) {
    const device_t *device = &queue->device;
    view_device_t *view = output_add(view_device_t);
    *view = (view_device_t){
        .device = device->id,
        .rate_bytes_s = device->settings->rate_bytes_s * device_nr_drives(device),
        .sectors = device->sectors,
        .slots = device->settings->queue_slots,
        .writes_held = queue->held[OP_WRITE],
        .reads_held = queue->held[OP_READ],
        .in_drive = queue->in_service.length,
        .keeps_order = queue->scheduler->keeps_order,
        .unsaved_bytes = tally_level(&cache->device_tallies[device->id]),
        .written_bytes = device->counters.total.values[DEVICE_BYTES + OP_WRITE],
        .read_bytes = device->counters.total.values[DEVICE_BYTES + OP_READ],
        .recent_write_bytes_s = recent_per_second(&device->counters, DEVICE_BYTES + OP_WRITE),
        .recent_read_bytes_s = recent_per_second(&device->counters, DEVICE_BYTES + OP_READ),
        .recent_busy_permille = device_recent_busy_permille(device),
        .writes = device->counters.total.values[DEVICE_COMMANDS + OP_WRITE],
        .volatile_bytes = max(cache->device_tallies[device->id].at_risk -
                                  tally_level(&cache->device_tallies[device->id]),
                              0),
        .busy_ns = device_busy_ns(device, OP_READ) + device_busy_ns(device, OP_WRITE),
        .plugged = queue->plugged,
        .writes_before_read = writes_before_read(queue),
        .capped_until_ns = NONE,
        .last_read_ns = device->last_done_ns[OP_READ],
        .last_write_ns = device->last_done_ns[OP_WRITE],
        .head = NONE,
        .angle = NONE,
    };
    QOS_CALL(queue, describe, view);
    if (device->model->describe)
        device->model->describe(device, view);
    if (device->type->needs_commit) {
        const commit_t *commit = &queue->commit;
        *output_add(view_commit_t) =
            (view_commit_t){device->id,       commit->unstable_bytes,      commit->bytes,
                            commit->began_ns, event_due_ns(&commit->done), commit->count};
    }
    view_list(&queue->in_service);
    view_list(&queue->waiting[OP_READ]);
    view_list(&queue->waiting[OP_WRITE]);
    view_files(queue, view);
}

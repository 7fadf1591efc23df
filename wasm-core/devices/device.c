// What all devices share: starting a command, finishing it and counting.
#include "devices/device.h"

#include "abi/parts.h"
#include "sim/arena.h"
#include "sim/trace.h"

// An array takes enough at once to keep all its members busy.
#define COMMANDS_PER_MEMBER 8

DEVICE_REGISTRY(device_type_t, types);

const device_type_t *device_type(const device_settings_t *config) {
    return types[config->type];
}

// `members` is how many drives lie behind it as an array, and 0 if it is not one or in front of
// one.
static void init(device_t *device, int32_t id, const device_model_t *model, int64_t members) {
    const device_settings_t *config = &settings->devices[id];
    const device_type_t *type = device_type(config);
    int64_t drive_bytes =
        type->capacity_bytes ? type->capacity_bytes(config) : config->capacity_bytes;
    int64_t whole_chunks = drive_bytes / config->chunk_bytes * members;
    device->id = id;
    device->settings = config;
    device->type = type;
    device->model = model;
    device->state = arena_alloc(model->state_bytes);
    device->sectors =
        (whole_chunks > 0 ? whole_chunks * config->chunk_bytes : drive_bytes) / SECTOR_SIZE;
    device->width = config->parallel * max(COMMANDS_PER_MEMBER * members, 1);
    device->erasing_since_ns = NONE;
}

// From the outside in: the drive's cache if it has one, the array if it is one, and the drives.
void device_create(device_t *device, int32_t id) {
    const device_settings_t *config = &settings->devices[id];
    const device_type_t *type = device_type(config);
    int32_t members = config->stripes > 1 && !type->needs_commit ? (int32_t)config->stripes : 0;
    if (type->takes_drive_cache && config->cache_bytes > 0) {
        init(device, id, &drive_cache_model, members);
        device->medium = arena_new(device_t, 1);
        device->medium->outer = device;
        device = device->medium;
    }
    init(device, id, members > 0 ? &raid0_model : type->model, members);
    device->nr_members = members;
    device->members = members > 0 ? arena_new(device_t, members) : NULL;
    for (int32_t index = 0; index < members; index++) {
        init(&device->members[index], id, type->model, 0);
        device->members[index].outer = device;
    }
}

void device_boot(device_t *device) {
    device_t *medium = device->medium ? device->medium : device;
    if (medium->model->boot)
        medium->model->boot(medium);
}

static int64_t unaccounted_busy_ns(const device_t *device) {
    return device->in_service > 0 ? now_ns() - device->busy_since_ns : 0;
}

static void account_busy(device_t *device) {
    recent_add(&device->counters, DEVICE_BUSY_NS + (int)device->busy_with,
               unaccounted_busy_ns(device));
    device->busy_since_ns = now_ns();
}

static void trace_command(trace_kind_t kind, const command_t *command) {
    if (!command->device->outer)
        trace_emit(kind, command->device->id, command->op, command->sectors * SECTOR_SIZE,
                   command->ends_ns == NONE ? NONE : command->ends_ns - command->started_ns);
}

void device_finish(command_t *command) {
    device_t *device = command->device;
    command->ends_ns = device->last_done_ns[command->op] = now_ns();
    // Counted first, so that a reading taken by account_busy() includes this command.
    device->counters.total.values[DEVICE_BYTES + command->op] += command->sectors * SECTOR_SIZE;
    device->counters.total.values[DEVICE_COMMANDS + command->op] += command->sectors > 0;
    account_busy(device);
    device->in_service--;
    trace_command(TRACE_REQUEST_DONE, command);
    command->done(command);
}

static void command_ends(event_t *event) {
    command_t *command = container_of(event, command_t, ends);
    if (command->device->model->ends) {
        command->device->model->ends(command);
        return;
    }
    if (command->op == OP_WRITE && !command->device->type->needs_commit)
        command->stored(command);
    device_finish(command);
}

void device_start(device_t *device, command_t *command) {
    SIM_ASSERT(device_has_room(device) && command->sector + command->sectors <= device->sectors);
    account_busy(device);
    device->in_service++;
    device->busy_with = command->op;
    command->device = device;
    command->started_ns = now_ns();
    device->model->plan(device, command);
    command->ends.fire = command_ends;
    if (command->ends_ns != NONE)
        event_schedule(&command->ends, command->ends_ns);
    trace_command(TRACE_REQUEST_START, command);
}

int64_t device_busy_ns(const device_t *device, op_t op) {
    return device->counters.total.values[DEVICE_BUSY_NS + op] +
           (device->busy_with == op ? unaccounted_busy_ns(device) : 0);
}

int64_t command_progress_bytes(const command_t *command) {
    if (command->ends_ns == NONE)
        return 0;
    int64_t span_ns = max(command->ends_ns - command->transfer_ns, 1);
    int64_t share = mult_frac(clamp(now_ns() - command->transfer_ns, 0, span_ns), 4096, span_ns);
    return command->sectors * SECTOR_SIZE * share / 4096;
}

int64_t device_recent_busy_permille(const device_t *device) {
    int64_t busy_ns = 0;
    for (op_t op = 0; op < OP_COUNT; op++)
        busy_ns += device_busy_ns(device, op) -
                   recent_start(&device->counters)->values[DEVICE_BUSY_NS + op];
    return min(busy_ns * 1000 / max(recent_span_ns(&device->counters), 1), 1000);
}

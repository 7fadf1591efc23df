// What all devices share: starting a command, finishing it and counting.
#include "devices/device.h"

#include "sim/arena.h"
#include "sim/trace.h"

static const device_model_t *const models[DEVICE_TYPE_CHOICE_COUNT] = {
    [DEVICE_FIXED] = &fixed_rate_model, [DEVICE_DISK] = &disk_model,
    [DEVICE_RAMDISK] = &ramdisk_model,  [DEVICE_FLASH] = &flash_model,
    [DEVICE_NFS] = &nfs_model,          [DEVICE_SSD] = &ssd_model,
};

static void init(device_t *device, int32_t id, const device_model_t *model) {
    device->id = id;
    device->erasing_since_ns = NONE;
    device->settings = &settings->devices[id];
    device->model = model;
    device->state = arena_alloc(model->state_bytes);
}

static void create_medium(device_t *device, int32_t id) {
    const device_settings_t *config = &settings->devices[id];
    bool striped = config->stripes > 1 && !models[config->type]->needs_commit;
    init(device, id, striped ? &raid0_model : models[config->type]);
    if (!striped)
        return;
    device->nr_members = (int32_t)config->stripes;
    device->members = arena_new(device_t, device->nr_members);
    for (device_t *member = device->members; member < device->members + device->nr_members;
         member++) {
        init(member, id, models[config->type]);
        member->outer = device;
    }
}

void device_create(device_t *device, int32_t id) {
    const device_settings_t *config = &settings->devices[id];
    bool may_cache =
        config->type == DEVICE_FIXED || config->type == DEVICE_DISK || config->type == DEVICE_SSD;
    if (!may_cache || config->cache_bytes == 0) {
        create_medium(device, id);
        return;
    }
    init(device, id, &drive_cache_model);
    device->medium = arena_new(device_t, 1);
    device->medium->outer = device;
    create_medium(device->medium, id);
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
    if (command->op == OP_WRITE && !command->device->model->needs_commit)
        command->stored(command);
    device_finish(command);
}

void device_start(device_t *device, command_t *command) {
    SIM_ASSERT(device_has_room(device) &&
               command->sector + command->sectors <= device_sectors(device));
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

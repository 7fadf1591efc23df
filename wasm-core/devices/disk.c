// A hard disk: the head seeks to the track, waits for the sector to come round, and transfers.
//
// The platter's angle is a function of time. A track holds what passes under the head in one turn.
// A seek takes longer with the square root of its distance, as an arm that accelerates and brakes
// would. A request that carries on where the last one ended costs neither seek nor wait, if it
// follows at once, or if both are reads, which the drive has been reading ahead for.
// A flat access time can stand in for all that.
// Leaves out zones (outer tracks are faster), several surfaces and command queueing.
#include "devices/device.h"

#define WHOLE 65536 // A full turn, or the head's full stroke.

typedef struct {
    op_t last_op;
    int64_t next_sector, last_end_ns; // Where and when the last request ends.
    int64_t head_from, head_to;       // The last seek, in sectors.
    int64_t seek_start_ns, seek_end_ns;
} disk_t;

static int64_t turn_ns(const device_t *device) {
    return 60 * NS_PER_S / device->settings->rpm;
}

static int64_t track_sectors(const device_t *device) {
    return max(device->settings->rate_bytes_s * 60 / device->settings->rpm / SECTOR_SIZE, 1);
}

static int64_t stroke_of(const device_t *device, int64_t sectors) {
    return sectors * WHOLE / device->sectors;
}

static int64_t seek_ns(const device_t *device, int64_t from, int64_t to) {
    if (from / track_sectors(device) == to / track_sectors(device))
        return 0;
    const device_settings_t *config = device->settings;
    int64_t root = int_sqrt(stroke_of(device, max(from, to) - min(from, to)) * WHOLE);
    return config->seek_min_ns + (config->seek_max_ns - config->seek_min_ns) * root / WHOLE;
}

static int64_t rotation_ns(const device_t *device, int64_t sector, int64_t at_ns) {
    int64_t turn = turn_ns(device);
    int64_t passes_at_ns = sector % track_sectors(device) * turn / track_sectors(device);
    return (passes_at_ns - at_ns % turn + turn) % turn;
}

static void plan(device_t *device, command_t *command) {
    disk_t *disk = device->state;
    bool carries_on = command->sector == disk->next_sector;
    bool was_read_ahead = command->op == OP_READ && disk->last_op == OP_READ;
    bool streaming = carries_on && (now_ns() == disk->last_end_ns || was_read_ahead);
    int64_t ready_ns = now_ns() + device->settings->latency_ns;
    int64_t flat_ns = device->settings->access_time_ns;

    command->seek_end_ns = ready_ns;
    if (!carries_on)
        command->seek_end_ns +=
            flat_ns > 0 ? flat_ns : seek_ns(device, disk->next_sector, command->sector);
    device->seeks += command->seek_end_ns > ready_ns;
    command->transfer_ns = command->seek_end_ns;
    if (!streaming && flat_ns == 0)
        command->transfer_ns += rotation_ns(device, command->sector, command->seek_end_ns);
    command->ends_ns = command->transfer_ns +
                       per_second(command->sectors * SECTOR_SIZE, device->settings->rate_bytes_s);
    *disk = (disk_t){
        .last_op = command->op,
        .next_sector = command->sector + command->sectors,
        .last_end_ns = command->ends_ns,
        .head_from = disk->next_sector,
        .head_to = command->sector,
        .seek_start_ns = ready_ns,
        .seek_end_ns = command->seek_end_ns,
    };
}

static void describe(const device_t *device, view_device_t *view) {
    const disk_t *disk = device->state;
    int64_t from = stroke_of(device, disk->head_from);
    int64_t to = stroke_of(device, disk->head_to);
    int64_t seek = disk->seek_end_ns - disk->seek_start_ns;
    view->head =
        seek > 0 ? from + (to - from) * clamp(now_ns() - disk->seek_start_ns, 0, seek) / seek : to;
    view->angle = now_ns() % turn_ns(device) * WHOLE / turn_ns(device);
}

static TOTAL(device_model_t, model, {
    .state_bytes = sizeof(disk_t),
    .boot = NULL,
    .plan = plan,
    .ends = NULL,
    .describe = describe,
    .place_of = NULL,
});

TOTAL(device_type_t, disk_device, {
    .model = &model,
    .capacity_bytes = NULL,
    .alignment_bytes = NULL,
    .serves_in_parallel = false,
    .seeks = true,
    .trims = false,
    .interrupts = true,
    .has_own_cache = false,
    .takes_drive_cache = true,
    .needs_commit = false,
});

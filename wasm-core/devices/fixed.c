// A device on which position does not matter: a request takes a fixed time, plus its size at the
// device's rate. It stands for a USB stick, a network volume or the kernel's null_blk.
// Leaves out everything inside real flash: mapping, erases and cleaning.
#include "devices/device.h"

static void plan(device_t *device, command_t *command) {
    const device_settings_t *config = device->settings;
    int64_t bytes = command->sectors * SECTOR_SIZE;
    int64_t charged_bytes = config->whole_requests ? config->max_request_bytes : bytes;
    // Its way to the drive overlaps with the service of those ahead of it.
    command->seek_end_ns = max(now_ns(), command->issued_ns + config->travel_time_ns);
    if (command_is_flush(command) && config->flush_latency_ns > 0) {
        command->transfer_ns = command->ends_ns = command->seek_end_ns + config->flush_latency_ns;
        device->flushes++;
        return;
    }
    command->transfer_ns = command->seek_end_ns + config->latency_ns;
    command->ends_ns = command->transfer_ns + per_second(charged_bytes, config->rate_bytes_s) +
                       div_round_up(bytes, PAGE_SIZE) * config->page_time_ns;
}

static TOTAL(device_model_t, model, {
    .state_bytes = 0,
    .boot = NULL,
    .plan = plan,
    .ends = NULL,
    .describe = NULL,
    .place_of = NULL,
});

TOTAL(device_type_t, fixed_device, {
    .model = &model,
    .capacity_bytes = NULL,
    .alignment_bytes = NULL,
    .serves_in_parallel = true,
    .seeks = false,
    .trims = false,
    .interrupts = true,
    .has_own_cache = false,
    .takes_drive_cache = true,
    .needs_commit = false,
});

// The network to an NFS server. A WRITE is done when it is in the server's memory, which promises
// nothing: block/commit.c has what follows. A read is as slow as the slower of network and disk.
// Leaves out the server's own cache for reads, other clients, and lost packets.
#include "devices/device.h"

static void plan(device_t *device, command_t *command) {
    const device_settings_t *config = device->settings;
    int64_t rate = command->op == OP_READ ? min(config->network_rate_bytes_s, config->rate_bytes_s)
                                          : config->network_rate_bytes_s;
    command->seek_end_ns = now_ns();
    command->transfer_ns = now_ns() + config->latency_ns;
    command->ends_ns = command->transfer_ns + per_second(command->sectors * SECTOR_SIZE, rate);
}

static TOTAL(device_model_t, model, {
    .state_bytes = 0,
    .boot = NULL,
    .plan = plan,
    .ends = NULL,
    .describe = NULL,
    .place_of = NULL,
});

TOTAL(device_type_t, nfs_device, {
    .model = &model,
    .capacity_bytes = NULL,
    .alignment_bytes = NULL,
    .serves_in_parallel = false,
    .seeks = false,
    .trims = false,
    .interrupts = true,
    .has_own_cache = false,
    .takes_drive_cache = false,
    .needs_commit = true,
});

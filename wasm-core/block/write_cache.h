// Writes that a device has taken into its own cache. They are complete, but not yet durable.
#pragma once

#include "block/queue.h"

// What a device calls as data enters its cache, and as it leaves for the medium.
bool write_cache_holds(command_t *command, int64_t sector, int64_t sectors);
void write_cache_stored(device_t *device, int64_t sector, int64_t sectors);

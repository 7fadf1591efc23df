// Writes that a device has taken into its own cache. They are complete, but not yet durable.
#pragma once

#include "block/queue.h"

// What a device calls as data enters its cache, and as it leaves for the medium.
bool write_cache_holds(command_t *command, int64_t sector, int64_t sectors);
void write_cache_stored(device_t *device, int64_t sector, int64_t sectors);

// Sleeps until all that the device has completed is on its medium. `work` is why that is wanted.
step_t write_cache_flush(thread_t *thread, queue_t *queue, rule_t work);

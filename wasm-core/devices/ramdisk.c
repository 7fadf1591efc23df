// A RAM disk is a driver thread that copies, and nothing more. It stores nothing durably.
#include "devices/driver.h"

static void boot(device_t *device) {
    driver_start(device, NULL);
}

static TOTAL(device_model_t, model, {
    .state_bytes = sizeof(driver_t),
    .boot = boot,
    .plan = driver_plan,
    .ends = NULL,
    .describe = NULL,
    .place_of = NULL,
});

TOTAL(device_type_t, ramdisk_device, {
    .model = &model,
    .capacity_bytes = NULL,
    .alignment_bytes = NULL,
    .serves_in_parallel = false,
    .seeks = false,
    .trims = false,
    .interrupts = false,
    .has_own_cache = false,
    .takes_drive_cache = false,
    .needs_commit = false,
});

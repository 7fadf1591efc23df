// A storage device: it is given commands, and says when the medium is written and when it is done.
//
// Each type of device is a device_model_t, with one line in the registry in device.c.
// Hardware plans a command when it starts. A RAM disk or raw flash is a thread: see driver.h.
// Leaves out errors.
#pragma once

#include "sim/clock.h"
#include "sim/recent.h"
#include "sim/settings.h"

typedef struct command {
    op_t op;
    buffer_kind_t kind;      // What it carries first. Only the View needs it.
    int64_t sector, sectors; // A write of no sectors asks the device to empty its cache.
    void (*stored)(struct command *command); // A write has reached the medium.
    // Or else: these sectors of it are in the device's cache. Returns whether they changed
    // anything.
    bool (*cached)(struct command *command, int64_t sector, int64_t sectors);
    void (*done)(struct command *command);
    // The plan, made when the device starts it: seek, then wait, then transfer.
    struct device *device;
    int64_t started_ns, seek_end_ns, transfer_ns, ends_ns;
    event_t ends;
    int32_t pieces; // In an array: how many members have yet to do their part.
} command_t;

typedef struct {
    size_t state_bytes;
    bool has_cache;
    bool needs_commit; // A write that is done is not stored: see block/commit.c.
    void (*boot)(
        struct device *device); // Called once, after all tasks have their threads. May be NULL.
    // Fills in the command's seek_end_ns, transfer_ns and ends_ns. If the last is NONE, the model
    // itself says when the data is stored, and calls device_finish().
    void (*plan)(struct device *device, command_t *command);
    // Adds what only this type of device has to its record in the View. May be NULL.
    void (*describe)(const struct device *device, view_device_t *view);
} device_model_t;

// A device's counters. Each is followed by the same for OP_WRITE.
enum {
    DEVICE_BYTES = 0,
    DEVICE_COMMANDS = 2,
    DEVICE_BUSY_NS = 4
};

typedef struct device {
    int32_t id;
    const device_settings_t *settings;
    const device_model_t *model;
    void *state; // The model's own.
    struct device *members,
        *array; // An array has members, and they have its id. Else both are NULL.
    int32_t nr_members;
    int64_t in_service;
    op_t busy_with; // Busy time goes to the operation started last.
    int64_t busy_since_ns;
    int64_t last_done_ns[OP_COUNT];
    int64_t seeks, flushes, erases, most_erases;
    int64_t erased_ns, erasing_since_ns; // The latter is NONE unless it is erasing.
    int64_t completion_ns;               // Of its driver's CPU time, what went on completions.
    // These sectors have gone from its cache to the medium.
    void (*stored)(struct device *device, int64_t sector, int64_t sectors);
    recent_t counters;
} device_t;

extern const device_model_t fixed_rate_model, disk_model, ramdisk_model, flash_model, nfs_model,
    raid0_model;

void device_create(device_t *device, int32_t id);

// The devices that do the work: an array's members, or else the device itself.
static inline const device_t *device_drives(const device_t *device) {
    return device->members ? device->members : device;
}

static inline int64_t device_nr_drives(const device_t *device) {
    return max(device->nr_members, 1);
}

static inline int64_t device_sectors(const device_t *device) {
    const device_settings_t *config = device->settings;
    if (!device->members)
        return config->capacity_bytes / SECTOR_SIZE;
    int64_t chunks = config->capacity_bytes / config->chunk_bytes * device->nr_members;
    return (chunks > 0 ? chunks * config->chunk_bytes : config->capacity_bytes) / SECTOR_SIZE;
}

// An array takes enough at once to keep all its members busy.
static inline bool device_has_room(const device_t *device) {
    return device->in_service <
           device->settings->parallel * max(8 * (int64_t)device->nr_members, 1);
}

void device_start(device_t *device, command_t *command);
void device_finish(command_t *command);

// Time spent on one kind of operation, up to this instant.
int64_t device_busy_ns(const device_t *device, op_t op);

int64_t device_recent_busy_permille(const device_t *device);

static inline int64_t device_erasing_ns(const device_t *device) {
    return device->erased_ns +
           (device->erasing_since_ns == NONE ? 0 : now_ns() - device->erasing_since_ns);
}

// How much of a command in service has moved so far.
int64_t command_progress_bytes(const command_t *command);

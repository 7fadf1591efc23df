// A storage device: it is given commands, and says when the medium is written and when it is done.
//
// Each type of device is a device_model_t, with one line in the registry in device.c.
// Leaves out errors, and any cache in the drive: a write is on the medium when it completes.
#pragma once

#include "sim/clock.h"
#include "sim/recent.h"
#include "sim/settings.h"

typedef struct command {
    op_t op;
    int64_t sector, sectors;
    void (*stored)(struct command *command); // A write has reached the medium.
    void (*done)(struct command *command);
    // The plan, made when the device starts it: seek, then wait, then transfer.
    struct device *device;
    int64_t started_ns, seek_end_ns, transfer_ns, ends_ns;
    event_t ends;
} command_t;

typedef struct {
    size_t state_bytes;
    // Fills in the command's seek_end_ns, transfer_ns and ends_ns.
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
    int64_t in_service;
    op_t busy_with; // Busy time goes to the operation started last.
    int64_t busy_since_ns;
    int64_t seeks;
    recent_t counters;
} device_t;

extern const device_model_t fixed_rate_model, disk_model;

void device_create(device_t *device, int32_t id);

static inline int64_t device_sectors(const device_t *device) {
    return device->settings->capacity_bytes / SECTOR_SIZE;
}

static inline bool device_has_room(const device_t *device) {
    return device->in_service < device->settings->parallel;
}

void device_start(device_t *device, command_t *command);

// Time spent on one kind of operation, up to this instant.
int64_t device_busy_ns(const device_t *device, op_t op);

// How much of a command in service has moved so far.
int64_t command_progress_bytes(const command_t *command);

// A storage device: it is given commands, and says when the medium is written and when it is done.
//
// Each type of device has a file here, and a declaration in src/scenario/parts/.
// Hardware plans a command when it starts. A RAM disk or raw flash is a thread: see driver.h.
// Leaves out errors.
#pragma once

#include "sim/clock.h"
#include "sim/recent.h"
#include "sim/settings.h"
#include "sim/table.h"

typedef struct command {
    op_t op;
    buffer_kind_t kind;      // What it carries first. Only the View needs it.
    int64_t sector, sectors; // A write of no sectors asks the device to empty its cache.
    int64_t trim_sectors;    // Or else, to forget this many.
    uint32_t version;        // Of what it carries first. Only the View needs it.
    bool preexisting;        // It reads data from before the run.
    bool fua;                // Forced unit access: it is not done until it is on the medium.
    int64_t issued_ns;       // When the queue gave it to the drive, or NONE until then.
    void (*stored)(struct command *command); // A write has reached the medium.
    // Or else: these sectors of it are in the device's cache. Returns whether they changed
    // anything.
    bool (*cached)(struct command *command, int64_t sector, int64_t sectors);
    // For a drive's cache: a copy that outlives the command, with a `stored` and a `done` of its
    // own.
    struct command *(*keep)(struct command *command);
    void (*done)(struct command *command);
    // The plan, made when the device starts it: seek, then wait, then transfer.
    struct device *device;
    int64_t started_ns, seek_end_ns, transfer_ns, ends_ns;
    event_t ends;
    int32_t pieces; // In an array: how many members have yet to do their part.
} command_t;

// How commands are served. A drive's cache and an array have models too, and pass commands on.
typedef struct {
    size_t state_bytes;
    // Called once, after all tasks have their threads. May be NULL.
    void (*boot)(struct device *device);
    // Fills in the command's seek_end_ns, transfer_ns and ends_ns. If the last is NONE, the model
    // itself says when the data is stored, and calls device_finish().
    void (*plan)(struct device *device, command_t *command);
    // Called at `ends_ns`, in place of storing the data and finishing. May be NULL.
    void (*ends)(command_t *command);
    // Adds what only this type of device has to its record in the View. May be NULL.
    void (*describe)(const struct device *device, view_device_t *view);
    // Where it has put a sector, in units of its own. NULL if every sector has a fixed place.
    int64_t (*place_of)(const struct device *device, int64_t sector);
} device_model_t;

// One choice of the setting DEVICE.type: a model, and what the rest of the engine may ask about it.
typedef struct {
    const device_model_t *model;
    int64_t (*capacity_bytes)(const device_settings_t *config);  // NULL if it is just the setting.
    int64_t (*alignment_bytes)(const device_settings_t *config); // Of files. NULL if any will do.
    bool serves_in_parallel;                                     // It can have several channels.
    bool seeks; // So the order of writes matters to it.
    bool trims;
    bool interrupts;        // It is hardware. A driver thread needs no interrupt.
    bool has_own_cache;     // Which a flush empties.
    bool takes_drive_cache; // The one of drive_cache.c can stand in front of it.
    bool needs_commit;      // It is remote, and a write that is done is not stored: block/commit.c.
} device_type_t;

// A device's counters. Each is followed by the same for OP_WRITE.
enum {
    DEVICE_BYTES = 0,
    DEVICE_COMMANDS = 2,
    DEVICE_BUSY_NS = 4
};

typedef struct device {
    int32_t id;
    const device_settings_t *settings;
    const device_type_t *type;
    const device_model_t *model;
    void *state; // The model's own.
    // A drive with a cache has a medium behind it, and an array has members. Those are devices too,
    // with the same id, and `outer` leads back.
    struct device *medium, *members, *outer;
    int32_t nr_members;
    int64_t sectors; // Its capacity.
    int64_t width;   // How many commands it serves at once.
    int64_t in_service;
    op_t busy_with; // Busy time goes to the operation started last.
    int64_t busy_since_ns;
    int64_t last_done_ns[OP_COUNT];
    int64_t seeks, flushes, erases, most_erases;
    int64_t host_pages, programs, flash_reads, copied_pages; // Of an SSD.
    int64_t phase_ns[SSD_PHASE_COUNT], latency_ns;           // What its commands have waited for.
    bool flash_full;
    int64_t erased_ns, erasing_since_ns; // The latter is NONE unless it is erasing.
    int64_t completion_ns;               // Of its driver's CPU time, what went on completions.
    // These sectors have gone from its cache to the medium.
    void (*stored)(struct device *device, int64_t sector, int64_t sectors);
    recent_t counters;
} device_t;

extern const device_model_t raid0_model, drive_cache_model;

const device_type_t *device_type(const device_settings_t *config);

void device_create(device_t *device, int32_t id);

static inline const device_t *device_medium(const device_t *device) {
    return device->medium ? device->medium : device;
}

// The devices that do the work: an array's members, or else the medium itself.
static inline const device_t *device_drives(const device_t *device) {
    return device_medium(device)->members ? device_medium(device)->members : device_medium(device);
}

static inline int64_t device_nr_drives(const device_t *device) {
    return max(device_medium(device)->nr_members, 1);
}

static inline bool device_has_room(const device_t *device) {
    return device->in_service < device->width;
}

// Whether it says that it has a cache which a power cut would wipe.
static inline bool device_needs_flush(const device_t *device) {
    return device->medium ? device->settings->cache_mode != CACHE_MODE_POWER_SAFE
                          : device->type->has_own_cache || device->settings->flush_latency_ns > 0;
}

static inline bool device_has_fua(const device_t *device) {
    return device->medium || device->settings->flush_latency_ns > 0;
}

static inline bool command_is_flush(const command_t *command) {
    return command->sectors == 0 && command->trim_sectors == 0;
}

// Calls the `boot` of its model, and of those inside it.
void device_boot(device_t *device);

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

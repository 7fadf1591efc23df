// A drive's own write cache, in front of its medium.
//
// A write is done as soon as it is in the cache. The drive then stores it when it suits: a disk in
// sweeps over its oldest writes, so not in the order in which they came. A flush is done when the
// cache is empty, and holds up the writes behind it. Reads go first, straight to the medium.
// A write with FUA is stored before all others, and is done only then.
// Leaves out reading from the cache, and merging writes in it.
#include "devices/device.h"
#include "sim/arena.h"
#include "sim/list.h"
#include "sim/output.h"
#include "sim/trace.h"

#define SWEEP_WINDOW 64     // How many of the oldest writes a disk chooses among.
#define OVERDUE_NS NS_PER_S // A sweep passes a write by for no longer than this.

typedef struct {
    command_t command; // For the medium.
    command_t *host;   // The host's command, or the copy kept of it. NULL if that is safe already.
    int64_t since_ns;
    link_t link;
} entry_t;

typedef struct {
    pool_t entries;
    list_t blocked, held, passing; // Waiting to get in; in the cache; reads, trims and FUA.
    int64_t sectors, leaving_sectors;
    int64_t next_sector, bus_free_ns;
} drive_cache_t;

static entry_t *entry_of(link_t *link) {
    return list_entry(link, entry_t, link);
}

static entry_t *enlist(drive_cache_t *drive, list_t *list, command_t *host) {
    entry_t *entry = pool_alloc(&drive->entries, sizeof *entry);
    entry->command = (command_t){.op = host->op,
                                 .kind = host->kind,
                                 .sector = host->sector,
                                 .sectors = host->sectors,
                                 .trim_sectors = host->trim_sectors,
                                 .version = host->version,
                                 .preexisting = host->preexisting};
    entry->host = host;
    entry->since_ns = now_ns();
    list_add_tail(list, &entry->link);
    return entry;
}

static bool can_enter(const device_t *device, const command_t *command) {
    const drive_cache_t *drive = device->state;
    if (drive->sectors == 0)
        return true;
    if (command_is_flush(command)) // Only a volatile cache that is honest has to empty first.
        return device->settings->cache_mode != CACHE_MODE_VOLATILE;
    return (drive->sectors + command->sectors) * SECTOR_SIZE <= device->settings->cache_bytes;
}

static void admit(device_t *device) {
    const device_settings_t *config = device->settings;
    drive_cache_t *drive = device->state;
    for (entry_t *entry = NULL;
         (entry = entry_of(drive->blocked.head)) && can_enter(device, entry->host);) {
        command_t *command = entry->host;
        list_del(&drive->blocked, &entry->link);
        pool_free(&drive->entries, entry);
        drive->sectors += command->sectors;
        command->transfer_ns = max(now_ns(), drive->bus_free_ns);
        command->ends_ns = drive->bus_free_ns =
            command->transfer_ns +
            (command_is_flush(command) ? config->flush_time_ns : config->command_time_ns) +
            per_second(command->sectors * SECTOR_SIZE, config->interface_rate_bytes_s);
        event_schedule(&command->ends, command->ends_ns);
    }
}

static entry_t *next_to_store(const device_t *device) {
    const drive_cache_t *drive = device->state;
    entry_t *best = entry_of(drive->held.head);
    if (!device->type->seeks || now_ns() - best->since_ns > OVERDUE_NS)
        return best;
    int looked_at = 0;
    // Unsigned, what lies behind the head is furthest away.
    list_for_each (entry, &drive->held, entry_t, link) {
        if (looked_at++ == SWEEP_WINDOW)
            break;
        if ((uint64_t)(entry->command.sector - drive->next_sector) <
            (uint64_t)(best->command.sector - drive->next_sector))
            best = entry;
    }
    return best;
}

static void feed_medium(device_t *device) {
    drive_cache_t *drive = device->state;
    while (device_has_room(device->medium) && drive->passing.length + drive->held.length > 0) {
        bool passing = !list_empty(&drive->passing);
        entry_t *entry = passing ? entry_of(drive->passing.head) : next_to_store(device);
        command_t *command = &entry->command;
        list_del(passing ? &drive->passing : &drive->held, &entry->link);
        drive->next_sector = command->sector + command->sectors;
        device_start(device->medium, command);
        if (command->op == OP_READ || command->sectors == 0)
            continue;
        drive->leaving_sectors += command->sectors;
        trace_emit(TRACE_COMMIT_START, device->id, command->sectors * SECTOR_SIZE, NONE, 0);
    }
}

static void entry_stored(command_t *command) {
    command_t *kept = container_of(command, entry_t, command)->host;
    if (kept && command->sectors > 0)
        kept->stored(kept);
}

static void entry_done(command_t *command) {
    device_t *device = command->device->outer;
    drive_cache_t *drive = device->state;
    entry_t *entry = container_of(command, entry_t, command);
    command_t *host = entry->host;
    int64_t sectors = command->op == OP_WRITE ? command->sectors : 0;
    pool_free(&drive->entries, entry);
    drive->sectors -= sectors;
    drive->leaving_sectors -= sectors;
    if (sectors == 0 || (host && host->fua))
        device_finish(host);
    else if (host)
        host->done(host);
    if (sectors > 0)
        trace_emit(TRACE_COMMIT_END, device->id, sectors * SECTOR_SIZE, 0, 0);
    feed_medium(device);
    admit(device);
}

static entry_t *send_on(drive_cache_t *drive, list_t *list, command_t *host) {
    entry_t *entry = enlist(drive, list, host);
    entry->command.stored = entry_stored;
    entry->command.done = entry_done;
    return entry;
}

static void entered(command_t *command) {
    device_t *device = command->device;
    drive_cache_t *drive = device->state;
    bool safe = device->settings->cache_mode == CACHE_MODE_POWER_SAFE;
    if (command->fua && device->settings->cache_mode == CACHE_MODE_VOLATILE) {
        send_on(drive, &drive->passing, command);
        feed_medium(device);
        return;
    }
    if (command->sectors > 0)
        send_on(drive, &drive->held, command)->host = safe ? NULL : command->keep(command);
    if (safe)
        command->stored(command);
    device->flushes += command_is_flush(command);
    device_finish(command);
    feed_medium(device);
}

static void plan(device_t *device, command_t *command) {
    drive_cache_t *drive = device->state;
    command->seek_end_ns = now_ns();
    command->transfer_ns = command->ends_ns = NONE;
    if (command->op == OP_READ || command->trim_sectors > 0)
        send_on(drive, &drive->passing, command);
    else
        enlist(drive, &drive->blocked, command);
    admit(device);
    feed_medium(device);
}

static void describe(const device_t *device, view_device_t *view) {
    const drive_cache_t *drive = device->state;
    const device_t *medium = device->medium;
    const entry_t *oldest = entry_of(drive->held.head);
    const entry_t *blocked = entry_of(drive->blocked.head);
    if (medium->model->describe)
        medium->model->describe(medium, view);
    *output_add(view_drive_cache_t) = (view_drive_cache_t){
        .device = device->id,
        .bytes = drive->sectors * SECTOR_SIZE,
        .leaving_bytes = drive->leaving_sectors * SECTOR_SIZE,
        .oldest_ns = oldest ? oldest->since_ns : NONE,
        .blocked = drive->blocked.length,
        .flushing = blocked && command_is_flush(blocked->host),
        .flushes = device->flushes,
        .stored_bytes = medium->counters.total.values[DEVICE_BYTES + OP_WRITE],
        .recent_bytes_s = recent_per_second(&medium->counters, DEVICE_BYTES + OP_WRITE),
        .recent_busy_permille = device_recent_busy_permille(medium),
    };
}

TOTAL(device_model_t, drive_cache_model, {
    .state_bytes = sizeof(drive_cache_t),
    .boot = NULL,
    .plan = plan,
    .ends = entered,
    .describe = describe,
    .place_of = NULL,
});

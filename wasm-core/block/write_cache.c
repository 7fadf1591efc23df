// Keeps a copy of each I/O for as long as its data is only in the device's cache.
#include "block/write_cache.h"

#include "block/journey.h"
#include "sim/arena.h"

#define LOOK_BACK 1024 // Bounds the cost of one write. An older copy that is missed does no harm.

// The blocks of an I/O whose last sector is in the range.
static io_t part_of(const io_t *io, int64_t block_sectors, int64_t sector, int64_t sectors) {
    int64_t from = clamp(sector - io->sector, 0, io->sectors) / block_sectors;
    int64_t to = clamp(sector + sectors - io->sector, 0, io->sectors) / block_sectors;
    io_t part = *io;
    part.first += from;
    part.count = to - from;
    part.sector += from * block_sectors;
    part.sectors = part.count * block_sectors;
    return part;
}

static void forget(queue_t *queue, io_t *io) {
    list_del(&queue->cached, &io->link);
    pool_free(&queue->cached_ios, io);
}

static void remember(queue_t *queue, const io_t *part) {
    // A block that is written again and again needs only its latest copy.
    int looked_at = 0;
    for (link_t *link = queue->cached.tail; link && looked_at++ < LOOK_BACK; link = link->prev) {
        io_t *older = list_entry(link, io_t, link);
        if (older->sector == part->sector && older->sectors == part->sectors &&
            older->version <= part->version) {
            journey_note(older, STAGE_SUPERSEDED);
            forget(queue, older);
            break;
        }
    }
    io_t *copy = pool_new(&queue->cached_ios, io_t);
    *copy = *part;
    list_add_tail(&queue->cached, &copy->link);
}

bool write_cache_holds(command_t *command, int64_t sector, int64_t sectors) {
    request_t *request = container_of(command, request_t, command);
    bool changed = false;
    list_for_each (io, &request->ios, io_t, link) {
        io_t part = part_of(io, request->queue->block_sectors, sector, sectors);
        if (part.count > 0 && io->stored)
            remember(request->queue, &part);
        changed |=
            !io->unchanged && io->sector < sector + sectors && io->sector + io->sectors > sector;
    }
    return changed;
}

void write_cache_stored(device_t *device, int64_t sector, int64_t sectors) {
    queue_t *queue = container_of(device, queue_t, device);
    for (link_t *link = queue->cached.head, *next = NULL; link; link = next) {
        io_t *io = list_entry(link, io_t, link);
        int64_t last = io->sector + io->sectors - 1;
        next = link->next;
        if (last >= sector && last < sector + sectors) {
            io->stored(io);
            forget(queue, io);
        }
    }
}

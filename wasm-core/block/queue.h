// The request queue in front of a device.
//
// An io_t is what a kernel submits (a bio, or a buffer). Neighbours merge into a request, which is
// what the device serves. A request takes one of a bounded number of slots from its creation to its
// completion; reads and writes have separate slots, and submitters wait their turn for one.
// An idle device is started only after all that is due at this instant, so a burst of submissions
// can merge first. That is today's plugging. Under Linux 2.4 a queue that was empty stays plugged
// until somebody needs it to move, and its slots come back in batches.
// A kernel that builds its own requests, as FreeBSD does, turns merging off.
// Leaves out merging two waiting requests, and writeback throttling (wbt).
#pragma once

#include "devices/device.h"
#include "machine/wait.h"
#include "sim/arena.h"

typedef struct io {
    op_t op;
    int64_t sector, sectors;
    int64_t trim_sectors;
    struct file *file;    // NULL for a flush, a trim or a block of the journal.
    int64_t first, count; // Blocks of the file.
    uint32_t version;     // Of the data that a write carries.
    buffer_kind_t kind;
    bool unchanged;   // It writes what the medium already holds.
    bool preexisting; // It reads data from before the run.
    bool direct;      // Its blocks are not in the cache.
    thread_t *submitter;
    struct io_batch *batch; // If its submitter waits for it: see block/batch.h.
    cause_t cause;
    void (*stored)(const struct io *io); // A write has reached the medium.
    void (*done)(const struct io *io);
    link_t link;
} io_t;

typedef struct request {
    command_t command;
    struct queue *queue;
    int64_t id, queued_ns;
    bool idle;   // Of the idle class of I/O priority.
    list_t ios;  // In order of sector.
    link_t link; // On queue->waiting, then on queue->in_service.
} request_t;

// The state of the sorted scheduler.
typedef struct {
    op_t op;
    int32_t batched, writes_starved;
    int64_t next_sector;
} elevator_t;

// What an NFS server has yet to commit.
typedef struct {
    list_t unstable; // Oldest first.
    int64_t unstable_bytes;
    int64_t bytes, began_ns; // Of the COMMIT under way.
    int64_t count, busy_ns;  // Of those that are done.
    event_t done;
} commit_t;

#define EDGE_BUCKETS 1024

typedef struct queue {
    device_t device;
    list_t waiting[OP_COUNT]; // In order of arrival.
    // How many of those start, and how many end, at the sectors of each bucket of a hash. Where
    // there are none, there is no need to look for a request to merge with.
    uint16_t edges[2][EDGE_BUCKETS];
    list_t in_service;
    int64_t held[OP_COUNT];     // Slots in use.
    int64_t promised[OP_COUNT]; // Slots kept for submitters who were woken and have yet to run.
    wait_queue_t submitters[OP_COUNT];
    elevator_t elevator;
    event_t unplug;
    event_t cap_ends; // Pending while a cap on requests or bytes a second holds the next back.
    int64_t last_start_ns, last_start_bytes;
    int32_t nr_idle, nr_flushes; // Among those waiting.
    int64_t reserved_bytes;      // At the start of the device, for a journal.
    int64_t block_sectors;       // No I/O is smaller, and a request can always hold one.
    int64_t most_sectors;        // The kernel's own bound on a request.
    int64_t batch_requests, pending_free[OP_COUNT]; // Freed slots are kept until there are a batch.
    int64_t submitted_sectors[OP_COUNT];
    bool merges, plugs, plugged;
    request_t *open; // Without merging, the one request that may still grow.
    commit_t commit;
    habits_t habits; // The sorts of request that it has served lately.
    pool_t cached_ios;
    list_t cached; // Writes that are in the device's cache and not on its medium, oldest first.
} queue_t;

// One for each device.
extern queue_t *queues;

void queues_create(void);

// How many sectors starting here the queue would take now, by merging or in a free slot.
int64_t queue_room(const queue_t *queue, op_t op, int64_t sector);

// Queues a copy of the I/O, for which there must be room.
void queue_submit(queue_t *queue, const io_t *io);

// Without merging: ends the request that the last submissions built, and starts an idle device.
void queue_close_request(queue_t *queue);

// Tells its submitter that an I/O is done, and frees it.
void io_complete(io_t *io);

void queue_unplug(queue_t *queue);

// Unplugs every queue: run_task_queue(&tq_disk).
void queues_unplug(void);

// Sleeps until a slot is free for this thread. `work` is why it wants one.
step_t queue_wait_for_slot(thread_t *thread, queue_t *queue, op_t op, rule_t work);

// Bytes moved so far, counting part of each request in service.
int64_t queue_progress_bytes(const queue_t *queue, op_t op);

// The request queue in front of a device.
//
// An io_t is what a kernel submits (a bio, or a buffer). It comes in by submit.c, past the queue's
// throttles (qos/). Neighbours merge into a request, which holds one of a bounded number of slots
// until it completes. A scheduler (sched/) chooses which request the device gets next.
//
// An idle device is started only after all that is due at this instant, so a burst of submissions
// can merge first. That is today's plugging. Under Linux 2.4 a queue that was empty stays plugged
// until somebody needs it to move, and its slots come back in batches.
// A kernel that builds its own requests, as FreeBSD does, turns merging off.
// Leaves out merging two waiting requests, and a drive that reorders the requests that it holds.
#pragma once

#include "devices/device.h"
#include "machine/wait.h"
#include "sim/arena.h"

typedef struct io {
    op_t op;
    int64_t sector, sectors;
    int64_t trim_sectors;
    struct file *file;    // NULL for a flush, a trim or a block of the simple journal.
    int64_t first, count; // Blocks of the file.
    int32_t owner;        // One more than the task whose data it is, or 0.
    uint32_t version;     // Of the data that a write carries.
    buffer_kind_t kind;
    bool unchanged;   // It writes what the medium already holds.
    bool preexisting; // It reads data from before the run.
    bool direct;      // Its blocks are not in the cache.
    bool fua;         // It is not to be done until it is on the medium.
    bool deferred;    // A throttle has kept it back since it was started: see block/qos/qos.h.
    int32_t group;    // The cgroup that it is charged to. 0 is the root.
    // A bio may be larger than a request, and is then submitted in pieces. The first says how large
    // it is, if not just as large as itself.
    bool continues_bio;
    int64_t bio_sectors;
    // REQ_PREFLUSH, in two steps: a flush that keeps its slot, and then the write that takes it.
    bool keeps_slot, follows_flush;
    thread_t *submitter;
    struct io_batch *batch; // If its submitter waits for it: see block/batch.h.
    cause_t cause;
    // Each of these may be NULL.
    void (*start)(const struct io *io);  // The block layer has taken it, cut to its final size.
    void (*stored)(const struct io *io); // A write has reached the medium.
    void (*done)(const struct io *io);
    void (*passes)(struct io *io, page_stage_t stage); // A write is started, or completed.
    link_t link;
} io_t;

// The sector at which a request starts, and the one after its last.
typedef enum {
    EDGE_START,
    EDGE_END,
    EDGE_COUNT
} edge_t;

typedef struct request {
    command_t command;
    struct queue *queue;
    int64_t id, queued_ns;
    bool idle;       // Of the idle class of I/O priority.
    bool urgent;     // A flush, or the write that follows one. It is neither merged nor sorted.
    bool counted;    // By wbt.
    list_t ios;      // In order of sector.
    link_t link;     // On queue->waiting, then on queue->in_service.
    int64_t arrival; // Greater for one that is further back on queue->waiting.
    struct request *hash_next[EDGE_COUNT]; // In its buckets of queue->hash, while it waits.
} request_t;

// What an NFS server has yet to commit.
typedef struct {
    list_t unstable; // Oldest first.
    int64_t unstable_bytes;
    int64_t bytes, began_ns; // Of the COMMIT under way.
    int64_t count, busy_ns;  // Of those that are done.
    event_t done;
} commit_t;

// Flushes that wait for their turn: see flush.c.
typedef struct {
    request_t *leader;       // The one that the device is to get, or NULL.
    list_t running, pending; // Those that it serves too, and those that came too late for that.
    int64_t pending_since_ns;
    int32_t data_in_flight; // Writes that follow a flush.
} flush_queue_t;

#define EDGE_BUCKETS 512

typedef struct queue {
    device_t device;
    const struct scheduler *scheduler;
    void *scheduler_state;
    list_t throttles;                // Of qos_t, in the order in which an I/O meets them.
    struct throtl_data *throtl_data; // Of io.max, or NULL.
    bool throttles_submitters; // One of those can defer an I/O, or put its submitter to sleep.

    list_t waiting[OP_COUNT];   // In order of arrival.
    int32_t nr_idle, nr_urgent; // Among those waiting.
    list_t in_service;          // Those that the drive holds. It starts them in this order.
    request_t *next_to_start;   // The first of them that it has yet to start, or NULL.
    event_t run;                // Starts what can be started.
    bool plugs, plugged;
    flush_queue_t flush;
    int64_t last_bdp_sleep_ns; // When a writer to this device was last paused, or NONE.
    int32_t serving_task;      // Whose data the request that was started last carries, or NONE.
    op_t serving_op;

    // Slots.
    int64_t held[OP_COUNT];
    int64_t promised[OP_COUNT]; // Kept for submitters who were woken and have yet to run.
    int64_t batch_requests, pending_free[OP_COUNT]; // Freed slots are kept until there are a batch.
    wait_queue_t submitters[OP_COUNT];

    // Merging.
    bool merges;
    request_t *open;       // Without merging, the one request that may still grow.
    int64_t block_sectors; // No I/O is smaller, and a request can always hold one.
    int64_t most_sectors;  // The kernel's own bound on a request.
    request_t
        *hash[EDGE_COUNT][EDGE_BUCKETS]; // The waiting requests, by the sectors of their edges.
    int64_t arrivals;

    int64_t submitted_sectors[OP_COUNT];
    commit_t commit;
    habits_t habits; // The sorts of request that it has served lately.
    pool_t cached_ios;
    list_t cached; // Writes that are in the device's cache and not on its medium, oldest first.
} queue_t;

// One for each device.
extern queue_t *queues;

#define for_each_queue(queue)                                                                      \
    for (queue_t *queue = queues; queue < queues + settings->nr_devices; queue++)

void queues_create(void);

// What its submitter is busy with.
static inline rule_t io_work(const io_t *io) {
    return io->cause.parent != RULE_NONE ? io->cause.parent : io->cause.rule;
}

static inline bool request_is_started(const request_t *request) {
    return request->command.device != NULL;
}

static inline int64_t queue_nr_waiting(const queue_t *queue) {
    return queue->waiting[OP_READ].length + queue->waiting[OP_WRITE].length;
}

static inline int64_t queue_max_sectors(const queue_t *queue) {
    int64_t wanted = queue->device.settings->max_request_bytes / SECTOR_SIZE;
    return clamp(wanted, queue->block_sectors, queue->most_sectors);
}

// For submit_io() alone: queues a copy of an I/O for which there is room. False if it was merged.
bool queue_add(queue_t *queue, const io_t *io);

// Puts a request that has its slot before the scheduler.
void queue_insert(request_t *request);

// Gives the device all that it can take: now, or after all else that is due at this instant.
void queue_run(queue_t *queue);
void queue_run_soon(queue_t *queue);

// Without merging: ends the request that the last submissions built, and starts an idle device.
void queue_close_request(queue_t *queue);

// Tells its submitter that an I/O is done, and frees it.
void io_complete(io_t *io);

void queue_unplug(queue_t *queue);

// Unplugs every queue: run_task_queue(&tq_disk).
void queues_unplug(void);

// Bytes moved so far, counting part of each request in service.
int64_t queue_progress_bytes(const queue_t *queue, op_t op);

// Linux 2.4's side of the request queue, from drivers/block/ll_rw_blk.c.
//
// A request holds at most 255 sectors. An empty queue is plugged by its first request, and the disk
// stays idle until the slots run out or somebody waits for a buffer. Leaves out the elevator of
// 2.4: the order of service is the device's.
#include "kernels/linux-2.4/ll_rw_blk.h"

#include "kernels/linux-2.4/dirty_list.h"
#include "kernels/linux-2.4/io_request_lock.h"
#include "mm/file_io.h"

#define MAX_SECTORS 255
#define BATCH_REQUESTS_MAX 32

void blk_init_queues(void) {
    io_request_lock_init();
    for_each_queue (queue) {
        queue->block_sectors = buffer_sectors();
        queue->most_sectors = MAX_SECTORS;
        queue->plugs = true;
        // An eighth of the slots for both directions.
        queue->batch_requests =
            clamp(queue->device.settings->queue_slots / 4, 1, BATCH_REQUESTS_MAX);
    }
}

static int64_t submitted_to(const queue_t *queue, op_t op) {
    return queue->submitted_sectors[op];
}

// A request completes buffer by buffer.
static int64_t completed_by(const queue_t *queue, op_t op) {
    return queue_progress_bytes(queue, op) / buffer_size() * buffer_sectors();
}

static int64_t total(int64_t (*count)(const queue_t *, op_t), int32_t device, int32_t op) {
    int64_t sum = 0;
    for_each_queue (queue)
        for (op_t each = 0; each < OP_COUNT; each++)
            if ((device == NODEV || device == queue->device.id) &&
                (op == NONE || op == (int32_t)each))
                sum += count(queue, each);
    return sum;
}

int64_t submitted_sectors(int32_t device, int32_t op) {
    return total(submitted_to, device, op);
}

int64_t completed_sectors(int32_t device, int32_t op) {
    return total(completed_by, device, op);
}

static step_t submit_bh(thread_t *thread, const run_t *run, cause_t cause) {
    cause.object = device_of(run->file);
    return file_write_range(thread, run->file, run->first, run->count, cause);
}

// Somebody may have begun to wait for these buffers before they were in the queue.
static bool is_awaited(const file_t *file) {
    return !list_empty(&buffers_of_file(file)->waiters) || !list_empty(&lru->all.waiters) ||
           !list_empty(&buffers_of(device_of(file))->waiters) || !list_empty(&lru->memory_wait) ||
           !list_empty(&lru->blk_buffers_wait);
}

step_t write_locked_buffers(thread_t *thread, list_t *taken, int64_t count, cause_t cause) {
    BEGIN_BARE(thread);
    AWAIT(submit_under_lock(thread, count));
    while (!list_empty(taken)) {
        AWAIT(submit_bh(thread, list_first(taken, run_t, on_list), cause));
        run_t *run = list_first(taken, run_t, on_list);
        if (is_awaited(run->file))
            queue_unplug(run->file->queue);
        list_del(taken, &run->on_list);
        pool_free(&lru->runs, run);
    }
    END;
}

static void unlock_buffers(const file_t *file, int64_t count) {
    count_locked(file, -count);
    wake_up_all(&buffers_of_file(file)->waiters);
    wake_up_all(&buffers_of(device_of(file))->waiters);
    wake_up_all(&lru->all.waiters);
    if (tally_level(&cache->tally) < memory_room())
        wake_up_all(&lru->memory_wait);
}

void bforget(list_t *taken) {
    for (run_t *run = NULL; (run = list_first(taken, run_t, on_list));) {
        file_discard(run->file, run->first, run->count);
        unlock_buffers(run->file, run->count);
        list_del(taken, &run->on_list);
        pool_free(&lru->runs, run);
    }
}

void end_buffer_io(const io_t *io) {
    io_request_lock_driver(&io->file->queue->device);
    if (io->op != OP_WRITE)
        return;
    lru->finished += io->count;
    unlock_buffers(io->file, io->count);
}

// A wait for any device is put down to the first that has buffers on their way.
static cause_t on_their_way(const buffers_t *buffers, int32_t device, rule_t work) {
    for (int32_t id = 0; device == NODEV && id < settings->nr_devices; id++)
        device = buffers_of(id)->locked > 0 ? id : NODEV;
    int64_t bytes = buffers->locked * buffer_size();
    return cause_during(work, cause_comparing(RULE_BUFFERS_LOCKED, device, bytes, 0));
}

step_t wait_on_buffer(thread_t *thread, buffers_t *buffers, int32_t device, rule_t work) {
    BEGIN_BARE(thread);
    SIM_ASSERT(buffers->locked > 0);
    queues_unplug();
    AWAIT(sleep_on(thread, &buffers->waiters, THREAD_WAITING_IO,
                   on_their_way(buffers, device, work)));
    END;
}

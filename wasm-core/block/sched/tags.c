// blk_mq_get_tag() of block/blk-mq-tag.c, and sbitmap_queue_wake_up() of lib/sbitmap.c.
//
// Reads and writes draw on the same tags. None is kept for a sleeper: whoever asks first gets a
// free one, and a woken thread that comes too late goes back to the end of the line.
// Leaves out several hardware queues.
#include "block/sched/tags.h"

#include "sim/random.h"

#define WAKE_BATCH_MAX 8

// The queue has a line of sleepers, and a count of freed slots, for each direction. This uses one.
#define SHARED OP_WRITE

static int64_t tags_in_use(const queue_t *queue) {
    return queue->held[OP_READ] + queue->held[OP_WRITE];
}

static bool is_free(const queue_t *queue, op_t op) {
    (void)op;
    return tags_in_use(queue) < queue->device.settings->queue_slots;
}

// dd_limit_depth(): writes may be kept to some of the tags, so that a read finds one.
static bool is_free_within_async_depth(const queue_t *queue, op_t op) {
    int64_t async_depth = queue->device.settings->async_depth;
    return is_free(queue, op) &&
           (op == OP_READ || async_depth == 0 || queue->held[OP_WRITE] < async_depth);
}

static step_t wait(thread_t *thread, queue_t *queue, op_t op, rule_t work) {
    cause_t cause = queue_full(queue, tags_in_use(queue), work);
    if (is_free(queue, op))
        cause.value = cause.limit = queue->held[OP_WRITE];
    return sleep_on(thread, &queue->submitters[SHARED], THREAD_WAITING_IO, cause);
}

static void put(queue_t *queue, op_t op) {
    (void)op;
    if (!list_empty(&queue->submitters[SHARED]))
        queue->pending_free[SHARED]++;
}

// Which of the first sleepers gets to run first is a matter of chance.
static void wake_in_any_order(wait_queue_t *sleepers, int64_t count) {
    random_t random = random_stream(settings->run.seed, now_ns());
    for (count = min(count, sleepers->length); count > 0; count--) {
        link_t *lucky = sleepers->head;
        for (int64_t place = random_below(&random, count); place > 0; place--)
            lucky = lucky->next;
        list_del(sleepers, lucky);
        list_add_after(sleepers, NULL, lucky);
        wake_up_one(sleepers);
    }
}

// Each time that a batch of tags has been freed, as many sleepers are woken. If those did not want
// their tags after all, the queue runs empty, and then nobody may be left asleep.
static void wake_after(queue_t *queue, int64_t batch) {
    bool is_empty = tags_in_use(queue) == 0;
    if (queue->pending_free[SHARED] >= batch) {
        queue->pending_free[SHARED] = 0;
        wake_in_any_order(&queue->submitters[SHARED], is_empty ? WAKE_BATCH_MAX : batch);
    }
    if (is_empty)
        wake_up_all(&queue->submitters[SHARED]);
}

static void wake_in_batches(queue_t *queue) {
    wake_after(queue,
               clamp(queue->device.settings->queue_slots / WAKE_BATCH_MAX, 1, WAKE_BATCH_MAX));
}

static void wake_singly(queue_t *queue) {
    wake_after(queue, 1);
}

TOTAL(slots_t, tags_woken_in_batches, {
    .is_free = is_free,
    .wait = wait,
    .put = put,
    .wake_submitters = wake_in_batches,
});

TOTAL(slots_t, tags_woken_singly, {
    .is_free = is_free_within_async_depth,
    .wait = wait,
    .put = put,
    .wake_submitters = wake_singly,
});

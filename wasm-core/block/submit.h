// The one way into a queue. Every kernel, file system and task submits all its I/O through here.
#pragma once

#include "block/queue.h"

// Takes the I/O past the queue's throttles, waits for a slot if it needs one, and queues a copy.
// An I/O on a file is cut to what the queue has room for, so `io->count` ends as the blocks taken.
//
// The caller builds `io` afresh each time that it is resumed, since blocks may change during a
// sleep. If they no longer need it, it gives a `count` of 0, and nothing is submitted.
step_t submit_io(thread_t *thread, queue_t *queue, io_t *io);

// How many sectors starting here the queue would take now, by merging or in a free slot.
int64_t queue_room(const queue_t *queue, op_t op, int64_t sector);

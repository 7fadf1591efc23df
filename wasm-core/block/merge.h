// Joins an I/O to a waiting request that it continues, or that continues it.
#pragma once

#include "block/queue.h"

// How many sectors starting here could be added to the end of a waiting request.
int64_t merge_room(const queue_t *queue, op_t op, int64_t sector);

// Returns the request that has taken the I/O, or NULL.
request_t *merge(queue_t *queue, io_t *io);

// A request can be merged with between these two.
void elv_rqhash_add(request_t *request);
void elv_rqhash_del(request_t *request);

// One flush at a time goes to the drive, and it serves all who were waiting for one.
#pragma once

#include "block/queue.h"

// Takes a new flush, which has its slot.
void blk_insert_flush(request_t *request);

// Sends the next flush on its way, if one is wanted and may go.
void blk_kick_flush(queue_t *queue);

// A request is done. Hands out, one by one, the flushes that are done with it.
request_t *flush_also_served(const request_t *done);

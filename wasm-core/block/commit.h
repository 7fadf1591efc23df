// Writes that an NFS server has received and not yet promised to keep: unstable pages.
#pragma once

#include "block/queue.h"

// Takes over a write whose request has ended.
void commit_hold(queue_t *queue, io_t *io);

// Sends a COMMIT if one is called for and none is under way.
void commit_consider(queue_t *queue);

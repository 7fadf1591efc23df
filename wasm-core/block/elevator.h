// Chooses which waiting request a device serves next.
#pragma once

#include "block/queue.h"

// NULL if none is waiting. The caller takes the request off its list.
request_t *elevator_next(queue_t *queue);

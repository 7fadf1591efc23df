// A cgroup's io.max.
#pragma once

#include "block/qos/qos.h"

void io_max_attach(queue_t *queue, timer_fires_t *timer_fires_ns);

// Whether it is keeping any of this group's writes from the queue.
bool io_max_holds(const queue_t *queue, int32_t group);

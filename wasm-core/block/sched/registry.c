// Every scheduler, by the number of its name in the settings table.
#include "abi/parts.h"
#include "block/sched/scheduler.h"

SCHEDULER_REGISTRY(scheduler_t, schedulers);

void scheduler_attach(queue_t *queue) {
    queue->scheduler = schedulers[queue->device.settings->scheduler];
    queue->scheduler_state = arena_alloc(queue->scheduler->state_bytes);
}

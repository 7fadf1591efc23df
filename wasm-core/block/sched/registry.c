// Every scheduler, by the number of its name in the settings table.
#include "block/sched/scheduler.h"

extern const scheduler_t sorted_scheduler, fifo_scheduler;

static REGISTRY(scheduler_t, schedulers, SCHEDULER_CHOICE_COUNT, {
    [SCHEDULER_SORTED] = &sorted_scheduler,
    [SCHEDULER_FIFO] = &fifo_scheduler,
});

void scheduler_attach(queue_t *queue) {
    queue->scheduler = schedulers[queue->device.settings->scheduler];
    queue->scheduler_state = arena_alloc(queue->scheduler->state_bytes);
}

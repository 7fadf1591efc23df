// Requests are served in order of arrival, except that those of the idle class give way.
#include "block/sched/scheduler.h"

static request_t *dispatch(queue_t *queue) {
    return first_come(queue);
}

TOTAL(scheduler_t, fifo_scheduler, {
    .state_bytes = 0,
    .slots = &slots_per_direction,
    .dispatch = dispatch,
    .choose_ahead = NULL,
    .keeps_order = true,
    .shares_flushes = false,
});

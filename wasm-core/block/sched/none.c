// Linux with no scheduler. Requests go to the drive in order of arrival, whatever their priority.
// Leaves out that the kernel would allow no more slots than the drive's depth.
#include "block/sched/tags.h"

static request_t *dispatch(queue_t *queue) {
    request_t *read = list_first(&queue->waiting[OP_READ], request_t, link);
    request_t *write = list_first(&queue->waiting[OP_WRITE], request_t, link);
    return !read || (write && write->id < read->id) ? write : read;
}

TOTAL(scheduler_t, none_scheduler, {
    .state_bytes = 0,
    .slots = &tags_woken_in_batches,
    .dispatch = dispatch,
    .choose_ahead = NULL,
    .keeps_order = true,
    .shares_flushes = true,
});

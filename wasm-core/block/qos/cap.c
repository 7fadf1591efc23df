// The caps of a cloud volume, on requests and on bytes a second. Each asks for a gap after a
// request starts. Leaves out the credit with which a real volume may burst.
#include "block/qos/qos.h"

typedef struct {
    qos_t qos;
    int64_t last_start_ns, last_bytes;
    event_t gap_ends; // Pending while it holds a request back.
} cap_t;

static int64_t gap_ns(const cap_t *cap) {
    const device_settings_t *config = cap->qos.queue->device.settings;
    int64_t cap_bytes_s = config->rate_cap_bytes_s;
    int64_t for_requests = config->iops > 0 ? NS_PER_S / config->iops : 0;
    int64_t for_bytes = cap_bytes_s > 0 ? per_second(cap->last_bytes, cap_bytes_s) : 0;
    return max(for_requests, for_bytes);
}

static bool may_issue(qos_t *qos) {
    cap_t *cap = container_of(qos, cap_t, qos);
    if (cap->last_start_ns == NONE)
        return true;
    int64_t allowed_ns = cap->last_start_ns + gap_ns(cap);
    if (allowed_ns > now_ns() && !event_pending(&cap->gap_ends))
        event_schedule(&cap->gap_ends, allowed_ns);
    return allowed_ns <= now_ns();
}

static void issue(qos_t *qos, const request_t *request) {
    cap_t *cap = container_of(qos, cap_t, qos);
    cap->last_start_ns = now_ns();
    cap->last_bytes = request->command.sectors * SECTOR_SIZE;
}

static void gap_ends(event_t *event) {
    queue_run(container_of(event, cap_t, gap_ends)->qos.queue);
}

static void describe(qos_t *qos, view_device_t *view) {
    view->capped_until_ns = event_due_ns(&container_of(qos, cap_t, qos)->gap_ends);
}

static TOTAL(qos_ops_t, ops, {
    .defer = NULL,
    .throttle = NULL,
    .track = NULL,
    .cleanup = NULL,
    .may_issue = may_issue,
    .issue = issue,
    .done = NULL,
    .describe = describe,
});

// Every queue has it, since a cap may be set while the machine runs.
void cap_attach(queue_t *queue) {
    cap_t *cap = qos_add(queue, &ops, sizeof *cap);
    cap->last_start_ns = NONE;
    cap->gap_ends.fire = gap_ends;
}

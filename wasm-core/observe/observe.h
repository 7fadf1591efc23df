// Questions about the machine. Each answers through sim/output.h and leaves the simulated state
// as it was, so a run is the same whether or not anybody watches.
#pragma once

#include "workloads/tasks.h"

// The threads that get a place in the View and a lane in samples: the first copies of each task,
// as many as fit, and then the kernel's daemons.
#define WATCHED_WORKERS_MAX 32
#define WATCHED_MAX (WATCHED_WORKERS_MAX + (2 + STRIPES_MAX + GROUPS_MAX) * DEVICES_MAX + 4)

typedef struct {
    const thread_t *thread;
    const worker_t *worker; // NULL for a daemon.
} watched_t;

typedef struct {
    int32_t length;
    watched_t threads[WATCHED_MAX];
} watch_list_t;

const watch_list_t *watched_threads(void);
void watched_threads_choose(void);

// Watches one more worker, after all the others, unless it is among them. NONE for no more.
void watched_threads_pick(int32_t thread);

// The machine at this instant. A kernel may describe the file of `focus_task` block by block.
void observe_view(int32_t focus_task);
void observe_device(const queue_t *queue);
void observe_waits(void);

// `awaited` asks for a view_awaited, which has the same fields as a view_request.
void observe_request(const request_t *request, bool awaited);

// Each starts to watch written data on its way: one block of a file (or NONE), or all of it.
void observe_page(int32_t file, int64_t block);
void observe_flow(void);

// Starts afresh to sum up why calls take their time, or stops. While `delays_watched`, the run has
// to say how far time is about to move before each event.
void observe_delays(bool watched);
extern bool delays_watched;
void delays_count_until(int64_t at_ns);
void report_delays(void);

// One row for the charts. It starts a new interval for the least and most level, and for pauses.
void observe_sample(void);

// The cgroups' part of the View, of a sample and of the report.
void observe_groups(void);
void sample_groups(void);
void report_groups(void);

// Totals since the start.
void observe_report(void);
void observe_fates(void);
void observe_locks(void);
void observe_profile(void);

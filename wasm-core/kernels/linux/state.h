// The state of writeback from Linux 3.0 to 6.12, under the names that 6.12 uses.
//
// Sizes are in pages, speeds in pages a second and times in jiffies. A ratio of 1.0 is 1024.
// Counters are exact, where the kernel's lag by a batch for each CPU.
// Leaves out laptop mode.
#pragma once

#include "kernels/kernel.h"
#include "mm/page_alloc.h"

#define HZ (settings->machine.hz)
#define MAX_PAUSE (HZ / 5)
#define BANDWIDTH_INTERVAL (HZ / 5)
#define RATELIMIT_CALC_SHIFT 10
#define RATIO_ONE (INT64_C(1) << RATELIMIT_CALC_SHIFT)

// Recent events, and one member's part of them. See proportions.h.
typedef struct {
    int64_t count, periods;
    int shift;
} prop_t;

typedef struct {
    int64_t events, periods;
    int shift;
} prop_local_t;

// A job for a flusher.
typedef struct {
    cause_t reason;
    int64_t nr_pages; // Its budget.
    int64_t start_time;
    bool for_kupdate, for_background, for_sync;
    bool queued; // It has filled b_io itself.
    wait_queue_t done;
    link_t link;
} wb_writeback_work_t;

// What one visit to an inode may write, and how far it has got.
typedef struct {
    cause_t reason;
    bool sync_all;   // WB_SYNC_ALL: everything that is dirty now, even if that means waiting.
    bool from_start; // It leaves the flusher's place in the file alone, as a sync does.
    int64_t range_start, range_end; // An end of 0 means the whole file.
    int64_t nr_to_write, written;
} writeback_control_t;

typedef struct {
    file_t *file;
    struct bdi_writeback *wb;
    int64_t dirtied_when;
    int64_t writeback_index; // Where the flusher's next visit starts.
    list_t *io_list;         // The list of its wb that it is on, or NULL while it is clean.
    link_t link;
    bool sync; // I_SYNC: somebody is submitting its pages.
    wait_queue_t sync_waiters;
} inode_t;

// One thread's walk over b_io.
typedef struct {
    wb_writeback_work_t *work; // NULL between a flusher's jobs.
    int64_t budget, written;
    int64_t dirtied_before; // Files that are newer than this have no claim to a second turn.
    inode_t *inode;         // The one in hand, or NULL.
    inode_t *busy;          // One that it had to pass by, since somebody else had it.
    writeback_control_t wbc;
    bool progress;
} pass_t;

// A flusher, its files, and all that is known about how fast they are written. A device has
// one for the root group, and one for each other group that has files on it.
typedef struct bdi_writeback {
    int32_t device, group;
    bool unused; // A group's comes to life, and gets its stamps, at the group's first write.
    const device_settings_t *bdi;
    group_tally_t tally; // Of its files.
    link_t link;         // On dom->wbs.

    int64_t dirtied, written;                            // Since boot.
    int64_t dirtied_stamp, written_stamp, bw_time_stamp; // At the last estimate.
    int64_t write_bandwidth, avg_write_bandwidth;
    int64_t dirty_ratelimit, balanced_dirty_ratelimit;
    int64_t completions;       // Recent ones, which decide its share of the thresholds.
    int64_t memcg_completions; // Likewise for its group's thresholds.
    prop_local_t writeouts;    // The same before 6.1.
    list_t completion_waiters;
    bool dirty_exceeded;
    event_t bw_dwork;

    thread_t flusher;
    wait_queue_t idle;
    event_t dwork; // The next wake-up.
    bool dwork_is_immediate, wanted, running, start_all;
    int64_t last_old_flush;
    lock_t own_lock, *list_lock;
    list_t b_dirty, b_io, b_more_io, work_list;
    wb_writeback_work_t own_work; // A job that the flusher set itself.
    pass_t pass;
    int32_t foreground; // Writers that are making passes of their own.
} bdi_writeback_t;

typedef struct {
    int64_t nr_dirtied, nr_dirtied_pause;
    int64_t dirty_paused_when; // 0 until it is first set.
    int64_t start_time;        // When it last entered balance_dirty_pages().
    prop_local_t dirties;
    wb_writeback_work_t sync_work;
    view_reckoning_t reckoning; // Of its latest pause.

    // While it waits for completions.
    thread_t *thread;
    int64_t pages_owed;
    link_t waiting;
} task_struct_t;

typedef struct {
    int64_t bdp_ratelimits, dirty_throttle_leaks;
} per_cpu_t;

// Memory that has dirty thresholds of its own: the machine's, or a group's.
typedef struct {
    int64_t dirty_limit, dirty_limit_tstamp;
    int64_t completions, period_time;
    event_t period_timer;
} wb_domain_t;

// The whole machine.
typedef struct {
    const struct linux_version *version;
    wb_domain_t domains[1 + GROUPS_MAX]; // By group. The root's is that of the machine.
    int64_t ratelimit_pages;
    int64_t nr_dirtied; // Since boot.
    prop_t vm_completions, vm_dirties;
    view_reckoning_t reckoning; // Of the decision that is being made.
    int64_t balance_calls, zero_pauses, foreground_pages, partial_page_reads;
    list_t wbs; // Oldest first.
    per_cpu_t *cpus;
    int64_t line_cpus[SHARED_COUNT], lines_fetched; // See cache_lines.c.
} linux_t;

extern linux_t *dom;

#define global_wb_domain (dom->domains[ROOT_GROUP])

#define for_each_wb(wb) list_for_each (wb, &dom->wbs, bdi_writeback_t, link)

// The numbers on which one throttling decision rests.
typedef struct {
    bdi_writeback_t *wb;
    const thread_t *thread; // Who is asking.
    int32_t group;          // Whose domain they are of. The root's is that of the machine.
    int64_t avail;          // A group's dirtyable memory.
    int64_t reclaimable, dirty, thresh, bg_thresh;
    int64_t wb_reclaimable, wb_dirty, wb_thresh, wb_bg_thresh;
    int64_t pos_ratio;
} dirty_throttle_control_t;

static inline task_struct_t *task_of(const process_t *process) {
    return process->kernel_data;
}

static inline inode_t *inode_of(const file_t *file) {
    return file->kernel_data;
}

// Dirty pages that have not been submitted.
static inline int64_t nr_reclaimable(void) {
    return cache->tally.dirty / PAGE_SIZE;
}

static inline int64_t wb_reclaimable(const bdi_writeback_t *wb) {
    return wb->tally.dirty / PAGE_SIZE;
}

static inline int64_t wb_in_flight(const bdi_writeback_t *wb) {
    return wb->tally.writeback / PAGE_SIZE;
}

static inline int64_t wb_nr_inodes(const bdi_writeback_t *wb) {
    return (int64_t)wb->b_dirty.length + wb->b_io.length + wb->b_more_io.length;
}

static inline int64_t times_ratio(int64_t value, int64_t ratio) {
    return value * ratio >> RATELIMIT_CALC_SHIFT;
}

// The kernel's way to keep a divisor from being zero.
static inline int64_t odd(int64_t value) {
    return value | 1;
}

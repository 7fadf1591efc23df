// The state of Linux 6.1's writeback, under the kernel's names.
//
// Sizes are in pages, speeds in pages a second and times in jiffies. A ratio of 1.0 is 1024.
// Counters are exact, where the kernel's lag by a batch for each CPU.
// Leaves out cgroup writeback, so a device has one bdi_writeback, and laptop mode.
#pragma once

#include "kernels/kernel.h"

#define HZ (settings->machine.hz)
#define MAX_PAUSE (HZ / 5)
#define BANDWIDTH_INTERVAL (HZ / 5)
#define RATELIMIT_CALC_SHIFT 10

// A job for a flusher.
typedef struct {
    cause_t reason;
    int64_t nr_pages; // Its budget.
    bool for_kupdate, for_background, for_sync;
    wait_queue_t done;
    link_t link;
} wb_writeback_work_t;

// What one visit to an inode may write, and how far it has got.
typedef struct {
    cause_t reason;
    bool sync_all; // WB_SYNC_ALL: everything that is dirty now, even if that means waiting.
    int64_t nr_to_write, written;
} writeback_control_t;

typedef struct {
    file_t *file;
    struct bdi_writeback *wb;
    int64_t dirtied_when;
    int64_t writeback_index; // Where the flusher's next visit starts.
    list_t *io_list;         // The list of its wb that it is on, or NULL while it is clean.
    link_t link;
} inode_t;

// A device's flusher, and all that is known about how fast the device writes.
typedef struct bdi_writeback {
    int32_t id;
    const device_settings_t *bdi;

    int64_t dirtied, written;                            // Since boot.
    int64_t dirtied_stamp, written_stamp, bw_time_stamp; // At the last estimate.
    int64_t write_bandwidth, avg_write_bandwidth;
    int64_t dirty_ratelimit, balanced_dirty_ratelimit;
    int64_t completions; // Recent ones, which decide its share of the thresholds.
    bool dirty_exceeded;
    event_t bw_dwork;

    thread_t flusher;
    wait_queue_t idle;
    event_t dwork; // The next wake-up.
    bool dwork_is_immediate, wanted, running, start_all;
    int64_t last_old_flush;
    lock_t list_lock;
    list_t b_dirty, b_io, b_more_io, work_list;
    wb_writeback_work_t own_work; // A job that the flusher set itself.
    wb_writeback_work_t *work;    // The job in hand, or NULL.
    inode_t *inode;               // The inode in hand, or NULL.
    writeback_control_t wbc;
} bdi_writeback_t;

typedef struct {
    int64_t nr_dirtied, nr_dirtied_pause;
    int64_t dirty_paused_when; // 0 until it is first set.
    wb_writeback_work_t sync_work;
} task_struct_t;

typedef struct {
    int64_t bdp_ratelimits, dirty_throttle_leaks;
} per_cpu_t;

// The whole machine.
typedef struct {
    int64_t dirty_limit, dirty_limit_tstamp;
    int64_t ratelimit_pages;
    int64_t nr_dirtied; // Since boot.
    int64_t completions, period_time;
    event_t period_timer;
    bdi_writeback_t *wbs;
    per_cpu_t *cpus;
} wb_domain_t;

extern wb_domain_t *dom;

// The numbers on which one throttling decision rests.
typedef struct {
    bdi_writeback_t *wb;
    int64_t dirty, thresh, bg_thresh;
    int64_t wb_dirty, wb_thresh, wb_bg_thresh;
    int64_t pos_ratio;
} dirty_throttle_control_t;

static inline inode_t *inode_of(const file_t *file) {
    return file->kernel_data;
}

// Dirty pages that have not been submitted.
static inline int64_t nr_reclaimable(void) {
    return cache->tally.dirty / PAGE_SIZE;
}

static inline int64_t wb_reclaimable(const bdi_writeback_t *wb) {
    return cache->device_tallies[wb->id].dirty / PAGE_SIZE;
}

static inline int64_t wb_in_flight(const bdi_writeback_t *wb) {
    return cache->device_tallies[wb->id].writeback / PAGE_SIZE;
}

// The kernel's way to keep a divisor from being zero.
static inline int64_t odd(int64_t value) {
    return value | 1;
}

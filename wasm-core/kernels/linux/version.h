// All that differs between the versions of Linux since 3.0. Each has a file in versions/.
//
// Where several versions share a way of doing something, that way stands in the file of its
// mechanism, and their tables name it. Where one is alone, its own file has the code.
#pragma once

#include "kernels/linux/state.h"

// How dirtied pages are counted, so that a writer need only look at the thresholds now and then.
typedef struct {
    // How many more pages the process may dirty before the gate could fire.
    int64_t (*pages_left)(const process_t *process, const bdi_writeback_t *wb);
    void (*count)(process_t *process, int64_t pages);
    // The pages to answer for if the gate fires, and else NONE.
    int64_t (*pass)(process_t *process, const bdi_writeback_t *wb);
} gate_t;

typedef struct {
    int64_t numerator, denominator;
} fraction_t;

// How recent completions are counted. A flusher's share of them is its share of the thresholds.
typedef struct {
    fraction_t (*share)(const bdi_writeback_t *wb);
    void (*count)(bdi_writeback_t *wb, int64_t pages);
    void (*keep_ageing)(void); // Called after each completion. NULL if counting is what ages them.
} shares_t;

// The feedback loop that sets a writer's speed.
typedef struct {
    int64_t (*setpoint)(const dirty_throttle_control_t *dtc); // The level that it steers toward.
    int64_t (*position_ratio)(const dirty_throttle_control_t *dtc);
    void (*update_ratelimit)(const dirty_throttle_control_t *dtc);
    int64_t (*nonzero)(int64_t divisor);
    // The ratio to draw for a level, or NONE if a setting has put the loop out of use.
    int64_t (*curve)(const dirty_throttle_control_t *dtc);
} controller_t;

typedef struct linux_version {
    // Throttling writers.
    const gate_t *gate;
    int64_t first_allowance; // The pages that a new task may dirty before it first looks.
    bool leaks_at_exit;      // An exiting task leaves its unpaid pages to the next on its CPU.
    step_t (*balance_dirty_pages)(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied);
    const controller_t *controller; // NULL if writers are given no speed.
    bool write_is_killable;         // A fatal signal ends a pause, and the write() with it.

    // Memory.
    bool has_cgroups; // And with them reclaim that makes a task wait: see mm/page_alloc.h.
    // Gets ready the pages for some of these bytes, and says up to which block.
    step_t (*grab_pages)(process_t *process, file_t *file, int64_t from, int64_t end,
                         allocation_t *pages);
    int64_t (*pages_with_overhead)(void); // Those that machine.cache_overhead is reckoned on.

    // Thresholds.
    int64_t (*ratio_pages)(int64_t percent, int64_t pages);
    int64_t (*realtime_bonus)(int64_t thresh);
    void (*set_ratelimit)(int64_t thresh); // Called at boot, and when the hard limit is written.
    const shares_t *shares;
    bool has_strictlimit;
    bool has_background_share; // A flusher also starts when it is above its share of that mark.

    // The flusher.
    bool has_one_list_lock; // For the lists of all flushers.
    void (*begin_pass)(bdi_writeback_t *wb, wb_writeback_work_t *work);
    int64_t (*chunk_size)(const bdi_writeback_t *wb, int64_t budget); // The pages of one turn.
    bool background_takes_new_files; // Even those that were dirtied after its job began.
    bool pass_stops_at_new_file;     // At one that was dirtied after its job began.
    bool pass_has_time_limit;
    int64_t (*second_turn_cutoff)(const wb_writeback_work_t *work);
    bool refills_before_giving_up; // A job does not end on what an earlier one left on b_io.

    // The moments at which it may estimate a device's speed. Each may be NULL.
    void (*before_writepages)(bdi_writeback_t *wb);
    void (*after_writepages)(bdi_writeback_t *wb);
    void (*after_pass)(bdi_writeback_t *wb, int64_t job_start_time);
    void (*pages_written)(const inode_t *inode, int64_t pages);
    bool estimates_bandwidth;

    int64_t (*timer_expires)(int64_t ticks); // The tick on which a timer that is set now fires.
    bool traces_dirty_state;                 // It has the tracepoint global_dirty_state.
} linux_version_t;

// Under strictlimit, a device with fewer dirty pages than this is never held back.
#define STRICT_FREE_PAGES 8

static inline bool is_strict(const bdi_writeback_t *wb) {
    return dom->version->has_strictlimit && wb->bdi->strictlimit;
}

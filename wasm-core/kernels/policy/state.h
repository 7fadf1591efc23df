// The state of the kernel that follows a policy. Each device has a flusher, and with it a copy of
// the policy's variables. All of it is in the arena, so a checkpoint holds it.
#pragma once

#include "kernels/common/bytecode.h"
#include "kernels/kernel.h"

// The rules are looked at this often, besides whenever a level changes.
#define TICK_NS (POLICY_TICK_MS * NS_PER_MS)

// What one rule is doing on one device.
typedef struct {
    int64_t left_bytes; // It is a job for the flusher while this is above 0.
    int64_t reading;    // Of its gauge, when it last fired.
    int64_t pending;    // Its blocks in flight, or the writers that it is pausing.
    int64_t latest_ns, total;
} job_t;

// Blocks of a file that were made dirty at about the same time. Some may have been written since.
typedef struct {
    file_t *file;
    int64_t first, end;
    int64_t since_ns, latest_ns;
    link_t link;
} dirty_run_t;

// Some blocks of a file, from `first` up to `end`.
typedef struct {
    file_t *file;
    int64_t first, end;
} span_t;

typedef struct {
    thread_t thread;
    queue_t *queue;
    wait_queue_t rest;
    event_t look;
    int32_t serving; // The rule that it last sent something for.

    list_t runs;        // Oldest first.
    span_t sweep, turn; // How far `by place` and `by file` have got.
    list_t held;        // Writers that wait, in the order in which they began to.

    int64_t completed_bytes, dirtied_bytes, dirtied_ns;
    int64_t stirred_ns; // When it last had anything in flight.
    int64_t writers, syncers;

    int64_t variables[POLICY_VARIABLES_MAX];
    int64_t timers_ns[POLICY_RULES_MAX]; // When each `every` last came round.
    job_t jobs[POLICY_RULES_MAX];
} flusher_t;

// A writer in write(), from the moment at which it has to wait or has dirtied something.
typedef struct {
    process_t *process;
    const file_t *file;
    int64_t bytes;    // That it has just copied.
    int32_t rule;     // That pauses it. NONE if none does, or if it waits for memory.
    int64_t pause_ns; // Or 0, to wait until the rule's `until` holds.
    int64_t since_ns;
    link_t link;
} writer_t;

typedef struct {
    const program_t *program;
    flusher_t *flushers;
    pool_t runs;
    event_t tick;
    int64_t marks[MARK_COUNT];
    int64_t steps;        // That have yet to be counted as events.
    int64_t looping_line; // Where the step budget ran out, or NONE.
    int64_t tasks_left;   // Copies that have yet to exit.
} ruler_t;

extern ruler_t *ruler;

static inline flusher_t *flusher_of(const file_t *file) {
    return &ruler->flushers[file->queue->device.id];
}

static inline const tally_t *tally_of(const flusher_t *flusher) {
    return &cache->device_tallies[flusher->queue->device.id];
}

static inline bool has_room_for(int64_t bytes) {
    return tally_level(&cache->tally) + bytes <= settings->machine.dirtyable_bytes;
}

static inline cause_t cause_of_rule(const flusher_t *flusher, rule_t kind, int32_t rule) {
    return cause_comparing(kind, flusher->queue->device.id, flusher->jobs[rule].reading, rule);
}

#define for_each_flusher(flusher)                                                                  \
    for (flusher_t *flusher = ruler->flushers; flusher < ruler->flushers + settings->nr_devices;   \
         flusher++)

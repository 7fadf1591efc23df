// Shorthand for building a machine and running it.
#pragma once

#include "api/engine.h"
#include "check.h"
#include "machine/sched.h"
#include "sim/trace.h"
#include "workloads/tasks.h"

#define KIB INT64_C(1024)
#define MIB (1024 * KIB)
#define GIB (1024 * MIB)
#define US INT64_C(1000)
#define MS NS_PER_MS
#define SECONDS NS_PER_S

static inline void begin(int32_t nr_devices, int32_t nr_tasks) {
    CHECK_EQUAL(engine_begin(nr_devices, nr_tasks), REFUSAL_NONE);
}

static inline void set_at(int64_t at_ns, setting_t setting, int32_t index, int64_t value) {
    refusal_t refusal = engine_order(at_ns, ACTION_SET, setting, index, value);
    CHECK_EQUAL(refusal, REFUSAL_NONE);
}

static inline void set_of(int32_t index, setting_t setting, int64_t value) {
    set_at(NONE, setting, index, value);
}

static inline void set(setting_t setting, int64_t value) {
    set_of(0, setting, value);
}

static inline void start(void) {
    CHECK_EQUAL(engine_start(), REFUSAL_NONE);
}

static inline void run_to(int64_t at_ns) {
    while (!engine_advance(at_ns, INT32_MAX))
        continue;
}

// Runs to the end of the first instant with a record of this kind, and returns that record.
static inline trace_record_t run_until(trace_kind_t kind) {
    engine_watch_kind(kind, true, true);
    engine_advance(NEVER, INT32_MAX);
    engine_watch_kind(kind, false, false);
    CHECK(engine_trace_length() > 0);
    return trace_watch.records[0];
}

static inline void keep_all_kinds(bool keep) {
    for (trace_kind_t kind = 0; kind < TRACE_KIND_COUNT; kind++)
        engine_watch_kind(kind, keep, false);
}

// For calling a coroutine from a test, where it must not block.
static inline thread_t *onlooker(void) {
    static thread_t thread;
    thread = (thread_t){.id = NONE};
    frames_rewind(&thread.frames);
    return &thread;
}

static inline worker_t *worker_of(int32_t task, int32_t copy) {
    return &workload->tasks[task].workers[copy];
}

static inline thread_t *thread_of(int32_t task, int32_t copy) {
    return &worker_of(task, copy)->process.thread;
}

static inline file_t *file_of(int32_t task) {
    return worker_of(task, 0)->stream->file;
}

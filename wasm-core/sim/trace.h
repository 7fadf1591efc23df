// The record of what happened.
//
// Every record goes into a running hash, which is part of the simulated state and identifies the
// run. Records are kept only if somebody asked for their kind, and outside the arena, so watching a
// run cannot change it.
#pragma once

#include "abi/records.h"
#include "sim/base.h"

#define TRACE_CAPACITY 65536

typedef struct {
    struct {
        bool keep, stop;
    } kinds[TRACE_KIND_COUNT];
    bool stop_seen;
    int32_t length; // A full buffer drops records.
    trace_record_t records[TRACE_CAPACITY];
} trace_watch_t;

extern trace_watch_t trace_watch;

void trace_create(void);
void trace_emit(trace_kind_t kind, int64_t actor, int64_t a, int64_t b, int64_t c);
uint64_t trace_hash(void);

// Keeps a record that is left out of the hash, since it is made only while somebody watches.
void trace_aside(trace_kind_t kind, int64_t actor, int64_t a, int64_t b, int64_t c);

static inline bool trace_points_watched(void) {
    return trace_watch.kinds[TRACE_TRACEPOINT].keep;
}

// Keeps a record of many fields, which is left out of the hash.
void trace_point(int64_t thread, tracepoint_t tracepoint, int64_t cpu, int64_t device,
                 const int64_t *fields, int count);

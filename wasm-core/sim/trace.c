// Hashes trace records, and keeps those that are being watched.
#include "sim/trace.h"

#include "sim/arena.h"
#include "sim/clock.h"

trace_watch_t trace_watch;
ARENA_FIXED(uint64_t, hash, ARENA_HASH, ARENA_SCHED);

void trace_create(void) {
    trace_watch.length = 0;
}

static uint64_t mix(uint64_t state, int64_t word) {
    state = (state ^ (uint64_t)word) * UINT64_C(0x9e3779b97f4a7c15);
    return state ^ (state >> 32);
}

// An actor and a kind share one word. The kind has its lowest six bits and its highest sixteen.
static int64_t pack(int64_t actor, trace_kind_t kind) {
    return actor * 64 + kind % 64 + ((int64_t)(kind / 64) << 48);
}

void trace_emit(trace_kind_t kind, int64_t actor, int64_t a, int64_t b, int64_t c) {
    *hash = mix(mix(mix(mix(mix(*hash, now_ns()), pack(actor, kind)), a), b), c);
    if (trace_watch.kinds[kind].keep | trace_watch.kinds[kind].stop)
        trace_aside(kind, actor, a, b, c);
}

SELDOM void trace_aside(trace_kind_t kind, int64_t actor, int64_t a, int64_t b, int64_t c) {
    if (trace_watch.kinds[kind].stop)
        trace_watch.stop_seen = true;
    if (trace_watch.kinds[kind].keep && trace_watch.length < TRACE_CAPACITY)
        trace_watch.records[trace_watch.length++] =
            (trace_record_t){now_ns(), kind, actor, a, b, c};
}

uint64_t trace_hash(void) {
    return *hash;
}

void trace_point(int64_t thread, tracepoint_t tracepoint, int64_t cpu, int64_t device,
                 const int64_t *fields, int count) {
    if (trace_watch.length + 1 + count > TRACE_CAPACITY)
        return;
    trace_watch.records[trace_watch.length++] =
        (trace_record_t){now_ns(), TRACE_TRACEPOINT, thread, tracepoint, cpu, device};
    for (int at = 0; at < count; at += 4) {
        int64_t four[4] = {0};
        for (int index = at; index < min(at + 4, count); index++)
            four[index - at] = fields[index];
        trace_watch.records[trace_watch.length++] =
            (trace_record_t){now_ns(), TRACE_TRACEPOINT_FIELDS, four[0], four[1], four[2], four[3]};
    }
}

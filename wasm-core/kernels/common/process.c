// Accounts for what processes copy, and for their pauses.
#include "kernels/common/process.h"

#include "machine/sched.h"
#include "mm/file.h"
#include "sim/arena.h"
#include "sim/trace.h"

#define PIECES_PER_MEMORY 16
#define PIECE_PAGES_MAX 4096

process_stats_t *process_stats;
int64_t pause_watch_ns, stall_watch_ns;

void processes_create(void) {
    process_stats = arena_new(process_stats_t, 1);
    process_stats->pauses.precision = 8;
    process_stats->task_pauses = arena_new(int64_t, settings->nr_tasks);
    process_stats->first_pause_ns = NONE;
    process_stats->stalls.precision = 5;
    pause_watch_ns = stall_watch_ns = 0;
}

static int64_t copy_rate(call_t call) {
    int64_t for_reads = settings->machine.read_copy_rate_bytes_s;
    return call == CALL_READ && for_reads > 0 ? for_reads : settings->machine.copy_rate_bytes_s;
}

INLINE step_t process_copy(process_t *process, int64_t bytes) {
    thread_t *thread = &process->thread;
    BEGIN_BARE(thread);
    AWAIT(cpu_burn_through(thread, process->call == CALL_READ ? FN_COPY_TO_USER : FN_COPY_FROM_USER,
                           max(per_second(bytes, copy_rate(process->call)), 1)));
    process_moved(process, bytes);
    END;
}

void process_moved(process_t *process, int64_t bytes) {
    process->call_done_bytes += bytes;
    if (process->call == process->main_call)
        recent_add(&process->thread.counters, COUNTER_BYTES_MOVED, bytes);
    if (process->call == CALL_WRITE)
        process_stats->copied_in_bytes += bytes;
}

INLINE void process_begin_pause(process_t *process, int64_t pause_ns, cause_t cause) {
    int64_t level = tally_level(&cache->tally);
    process->pause_ns = pause_ns;
    process->pause_cause = cause;
    if (process_stats->first_pause_ns == NONE) {
        process_stats->first_pause_ns = now_ns();
        process_stats->first_pause_level_bytes = level;
    }
    if (process_stats->task_pauses[process->task]++ == 0)
        trace_emit(TRACE_FIRST_PAUSE, process->thread.id, process->task, cause.rule, pause_ns);
    trace_emit(TRACE_PAUSE, process->thread.id, pause_ns, cause.rule, level);
}

void process_count_pause(int64_t pause_ns) {
    histogram_add(&process_stats->pauses, pause_ns);
    pause_watch_ns = max(pause_watch_ns, pause_ns);
}

INLINE void process_note_pause(process_t *process, int64_t pause_ns, cause_t cause) {
    process_begin_pause(process, pause_ns, cause);
    process_count_pause(pause_ns);
}

void process_note_stall(int64_t stall_ns) {
    if (stall_ns > 0)
        histogram_add(&process_stats->stalls, stall_ns);
    stall_watch_ns = max(stall_watch_ns, stall_ns);
}

int64_t piece_end(int64_t offset, int64_t end) {
    int64_t memory_pages = settings->machine.dirtyable_bytes / PAGE_SIZE;
    int64_t pages = min(memory_pages / PIECES_PER_MEMORY, PIECE_PAGES_MAX);
    return min((offset / PAGE_SIZE + pages) * PAGE_SIZE, end);
}

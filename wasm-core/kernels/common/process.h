// A thread that makes system calls, as any kernel sees it: the call it is in, the data it copies
// and the pauses it is given. Leaves out address spaces, credentials and file descriptors.
#pragma once

#include "machine/thread.h"
#include "sim/histogram.h"

typedef struct {
    thread_t thread;
    int32_t task, copy;
    call_t main_call; // The kind of call whose bytes count as its progress.
    call_t call;
    int64_t call_since_ns, call_bytes, call_done_bytes;
    int64_t next_read_offset; // A read that starts here is sequential.
    int64_t pause_ns;         // Its latest pause, or 0.
    cause_t pause_cause;
    int64_t allowed_bytes_s; // The speed that the kernel holds it to, or NONE.
    bool o_sync, o_direct;   // How it has opened the files that it writes, or a reader its own.
    bool killed;             // A fatal signal is pending.
    bool killable;           // It is in a sleep that such a signal ends.
    bool writes_back;        // It is being throttled by having to submit pages itself.
    void *kernel_data;
} process_t;

typedef struct {
    int64_t copied_in_bytes; // By all write() calls, finished or not.
    histogram_t pauses, stalls;
    int64_t *task_pauses; // How many each task has had.
    int64_t first_pause_ns, first_pause_level_bytes;
} process_stats_t;

extern process_stats_t *process_stats;

// The longest pause and stall since a watcher last reset them. Not part of the simulated state.
extern int64_t pause_watch_ns, stall_watch_ns;

void processes_create(void);

// Spends the CPU time of copying between the task's buffer and the kernel's.
step_t process_copy(process_t *process, int64_t bytes);

// Counts bytes toward the call and toward the task's progress.
void process_moved(process_t *process, int64_t bytes);

// Notes that a kernel is about to put the process to sleep in order to slow it down.
void process_note_pause(process_t *process, int64_t pause_ns, cause_t cause);

// The same in two halves, for a pause whose length is known only when it is over.
void process_begin_pause(process_t *process, int64_t pause_ns, cause_t cause);
void process_count_pause(int64_t pause_ns);

// Notes how long one visit to the kernel's throttling took, all its pauses and work together.
void process_note_stall(int64_t stall_ns);

// A large call is served in pieces, so that it never needs more than a little of memory at once.
// Gives the end of the piece that starts at `offset`: a page boundary, or else `end`.
int64_t piece_end(int64_t offset, int64_t end);

// The programs that the machine runs. A task is a line of the scenario; each of its copies is a
// worker, with a thread of its own.
#pragma once

#include "kernels/kernel.h"
#include "sim/random.h"

// An open file and the position in it. Copies may share one.
typedef struct {
    file_t *file;
    file_t *source;        // What a copy reads.
    int64_t position;      // In a shuffled order, how far it has come in that order.
    int64_t read_position; // A writer that also reads in order does so from here.
    int64_t passes;        // How often it has been through a shuffled order.
    file_t *first;  // If it fills many files in turn. They are neighbours in the cache's table.
    file_t **files; // A script's.
    int64_t test_bytes, record_bytes; // Of iozone's test. Its `passes` are the tests that are done.
} stream_t;

// One call of a script. CALL_NONE is a sleep, and its `amount` is in nanoseconds. The
// `offset` of a truncation is the length that it leaves.
typedef struct {
    call_t call;
    int32_t file;
    int64_t offset, amount;
    struct {
        int32_t directory, name;
    } paths[2]; // On a file system with names: its file's, and the one that it leads to.
    int32_t nr_paths;
    bool given; // It was done before the run.
    link_t link;
} script_step_t;

typedef struct {
    int64_t total_ns, max_since_ns;
    int32_t max_thread;
    histogram_t histogram;
} latencies_t;

typedef struct {
    const task_settings_t *settings;
    struct worker *workers;
    int64_t killed_ns;                     // NONE until then.
    latencies_t *latencies[CALL_COUNT];    // NULL until such a call returns.
    int64_t time_by_cause[2][TIME_CAUSES]; // The second is for calls other than read() and write().
} task_t;

typedef struct worker {
    process_t process;
    task_t *task;
    stream_t *stream;
    random_t random;
    int64_t calls, moved_bytes; // Of its main kind of call, once they have returned.
    int64_t planted_bytes;      // Of those, what counts as done before the run.
    int64_t reads, read_bytes;  // Those that a writer mixes in.
    struct kioctx *aio;         // NULL if it waits for each call: see aio.h.
    int64_t heap_bytes;
    int64_t feed_empty_ns, feed_stopped_ns;
    const script_step_t *step; // The one that it is at, and how many it has begun.
    int64_t steps_begun;
    int64_t due_ns;                  // When it was to start.
    int64_t started_ns, finished_ns; // NONE until then.
} worker_t;

typedef struct {
    task_t *tasks;
    int64_t phase, left_in_phase;
    int64_t unfinished; // Workers that have an end and have yet to exit.
    bool all_done;      // There were some, and they have.
    until_choice_t until;
    event_t end;
    int32_t next_own_device;
    int64_t written_bytes; // By write() calls that have returned.
} workload_t;

extern workload_t *workload;

#define for_each_task(task)                                                                        \
    for (task_t *task = workload->tasks; task < workload->tasks + settings->nr_tasks; task++)
#define for_each_worker(worker, task)                                                              \
    for (worker_t *worker = (task)->workers; worker < (task)->workers + (task)->settings->count;   \
         worker++)

// How many files the tasks will open, at most.
int64_t workload_nr_files(void);

// The devices that copies have to themselves. They are the last, in order of task and copy.
int64_t workload_nr_own_devices(void);

// Ends the run, now or soon, if it has come to what it was to run until.
void workload_consider_ending(void);

// Opens the files and starts the threads, whose numbers run from 0 in order of task and copy.
void workload_create(void);

// A worker has exited. The next phase may now begin, or the run end.
void workload_worker_exited(const worker_t *worker);

// Sends every copy of a task a fatal signal.
void task_kill(task_t *task);

// Brings in the files that tasks find cached. Call it once files have their places.
void workload_warm_cache(void);

// How much a task moves in one call, and in all. The latter is 0 if it is endless.
static inline int64_t task_call_bytes(const task_settings_t *config) {
    return config->type == TASK_COPY   ? config->buffer_bytes
           : config->type == TASK_SEEK ? config->write_size_bytes
                                       : config->block_bytes;
}

static inline int64_t task_files(const task_settings_t *config) {
    return config->type == TASK_WRITE ? config->files : 1;
}

static inline bool task_shares_file(const task_settings_t *config) {
    bool makes_its_own = config->type == TASK_SCRIPT || config->type == TASK_IOZONE;
    return config->shared_file && task_files(config) == 1 && !makes_its_own;
}

static inline bool task_mixes_reads(const task_settings_t *config) {
    return config->type == TASK_WRITE && config->read_share > 0;
}

// Whether it writes to a file that is there from the start.
static inline bool task_rewrites(const task_settings_t *config) {
    return config->type == TASK_SEEK || task_mixes_reads(config) ||
           (config->type == TASK_WRITE && config->prewritten);
}

static inline bool task_uses_blocks(const task_settings_t *config) {
    return config->type == TASK_WRITE || config->type == TASK_READ || config->type == TASK_COPY;
}

static inline int64_t task_size_bytes(const task_settings_t *config) {
    return config->type == TASK_SEEK ? config->steps * config->write_size_bytes
                                     : config->size_bytes;
}

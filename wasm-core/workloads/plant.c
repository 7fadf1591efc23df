// The copies of a planted task have been writing side by side. The first has finished, and the
// oldest part of its data (its lead) is on the medium. The others have a little left (their lag).
#include "workloads/plant.h"

#include "mm/durable.h"
#include "workloads/tasks.h"

#define TURN_BLOCKS 32
#define TURNS_MAX (1 << 18) // Beyond this, turns get longer.

static bool is_planted(const task_settings_t *config) {
    return config->planted && config->type == TASK_WRITE && config->file_size_bytes == 0 &&
           !config->shared_file && config->files == 1 && !task_mixes_reads(config);
}

static int64_t lead_blocks(const worker_t *worker) {
    int64_t blocks = worker->planted_bytes / worker->stream->file->block_bytes;
    return worker->process.copy == 0 ? blocks * worker->task->settings->lead_permille / 1000 : 0;
}

static int64_t lag_bytes(const worker_t *worker) {
    const task_settings_t *config = worker->task->settings;
    int64_t first = config->laggards > 0 ? max(config->count - config->laggards, 1) : 1;
    return worker->process.copy >= first ? config->lag_bytes : 0;
}

static void write_ahead(worker_t *worker, int64_t most_bytes) {
    const task_settings_t *config = worker->task->settings;
    file_t *file = worker->stream->file;
    int64_t bytes = min(min(config->size_bytes, most_bytes), file->zone_bytes);
    bytes = max(bytes - lag_bytes(worker), 0);
    bytes -= bytes % file->block_bytes;
    worker->planted_bytes = worker->moved_bytes = worker->stream->position = bytes;
    file->size_bytes = bytes;
    counter_preset(&worker->process.thread.counters, COUNTER_BYTES_MOVED, bytes);
    int64_t lead_bytes = lead_blocks(worker) * file->block_bytes;
    if (lead_bytes > 0)
        durable_preexist(file, lead_blocks(worker));
    if (bytes > lead_bytes)
        file_dirty(file, lead_bytes, bytes - lead_bytes);
    file_acknowledge(file);
}

static void plant_task(task_t *task, int64_t most_bytes, int64_t most_turns) {
    int64_t block_bytes = task->workers->stream->file->block_bytes;
    int64_t longest = 0;
    for_each_worker (worker, task) {
        write_ahead(worker, most_bytes);
        longest = max(longest, worker->planted_bytes / block_bytes);
    }
    int64_t turn = max(TURN_BLOCKS, div_round_up(longest, most_turns));
    for (int64_t block = 0; block < longest; block += turn) {
        for_each_worker (worker, task) {
            int64_t first = max(block, lead_blocks(worker));
            int64_t count = min(block + turn, worker->planted_bytes / block_bytes) - first;
            if (count > 0)
                kernel()->plant(worker->stream->file, first, count);
        }
    }
}

void workload_plant(void) {
    int64_t copies = 0;
    for_each_task (task)
        copies += is_planted(task->settings) ? task->settings->count : 0;
    if (copies == 0 || !kernel()->plant)
        return;
    for_each_task (task)
        if (is_planted(task->settings) && task->settings->count > 0)
            plant_task(task, settings->machine.dirtyable_bytes / 2 / copies, TURNS_MAX / copies);
}

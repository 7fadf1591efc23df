// Moves a stream's positions on, and its file if it has several.
#include "workloads/pattern.h"

#include "fs/layout.h"

// The stretch of a file within which a task stays. A writer with no bound fills its whole zone.
static int64_t span_of(const file_t *file) {
    return file->wanted_bytes == NEVER ? max(file->zone_bytes, 1) : file->wanted_bytes;
}

// Every round visits each position once.
static bool choose_position(const worker_t *worker, transfer_t *next) {
    const task_settings_t *config = worker->task->settings;
    int64_t hop = coprime_step(config->hop, config->positions);
    next->offset = worker->calls * hop % config->positions * config->stride_bytes;
    next->bytes = config->write_size_bytes;
    return file_fits(worker->stream->file, next->offset + next->bytes);
}

// A random order leaves out what remains of the file after its last whole block.
static int64_t whole_blocks(const worker_t *worker) {
    return max(span_of(worker->stream->file) / task_call_bytes(worker->task->settings), 1);
}

// Each pass has an order of its own.
static int64_t next_shuffled_block(const worker_t *worker) {
    stream_t *stream = worker->stream;
    int64_t span = span_of(stream->file);
    int64_t call_bytes = task_call_bytes(worker->task->settings);
    int64_t place = stream->position / call_bytes % whole_blocks(worker);
    uint64_t key = scramble(random_stream(settings->run.seed, stream->file->id).state +
                            (uint64_t)stream->passes);
    bool last = place + 1 == whole_blocks(worker);
    stream->position = last ? span : (place + 1) * call_bytes;
    stream->passes += last;
    return shuffled(place, whole_blocks(worker), key);
}

static bool choose_block(worker_t *worker, transfer_t *next) {
    const task_settings_t *config = worker->task->settings;
    stream_t *stream = worker->stream;
    if (task_files(config) > 1 && stream->position >= span_of(stream->file)) {
        stream->file = stream->file->packed ? next_packed_file(stream->file) : stream->first;
        stream->position = 0;
    }
    int64_t span = span_of(stream->file);
    int64_t call_bytes = task_call_bytes(config);
    bool appending = stream->file->wanted_bytes == NEVER && !stream->file->preexisting;
    int64_t *position =
        next->call == worker->process.main_call ? &stream->position : &stream->read_position;
    if (config->pattern == PATTERN_SHUFFLED)
        next->offset = next_shuffled_block(worker) * call_bytes;
    else if (config->pattern == PATTERN_RANDOM)
        next->offset = random_below(&worker->random, whole_blocks(worker)) * call_bytes;
    else
        next->offset = appending ? *position : *position % span;
    next->bytes = appending ? call_bytes : min(call_bytes, span - next->offset);
    if (config->size_bytes > 0)
        next->bytes = min(next->bytes, config->size_bytes - worker_done_bytes(worker));
    if (config->pattern != PATTERN_SHUFFLED)
        *position = next->offset + next->bytes;
    if (!file_fits(stream->file, next->offset + next->bytes))
        return false;
    if (!stream->source)
        return true;
    // An endless source starts again when it runs out.
    next->source_offset = next->offset % span_of(stream->source);
    if (next->source_offset + next->bytes > span_of(stream->source))
        next->source_offset = 0;
    return file_fits(stream->source, next->source_offset + next->bytes);
}

bool choose_transfer(worker_t *worker, transfer_t *next) {
    const task_settings_t *config = worker->task->settings;
    bool reads =
        task_mixes_reads(config) && random_below(&worker->random, 100) < config->read_share;
    next->call = reads ? CALL_READ : worker->process.main_call;
    return config->type == TASK_SEEK ? choose_position(worker, next) : choose_block(worker, next);
}

bool ends_a_pass(const worker_t *worker, const transfer_t *last) {
    const task_settings_t *config = worker->task->settings;
    int64_t pass_bytes = span_of(worker->stream->file);
    if (config->pattern == PATTERN_SHUFFLED)
        pass_bytes = min(pass_bytes, whole_blocks(worker) * task_call_bytes(config));
    return worker_done_bytes(worker) % pass_bytes < last->bytes;
}

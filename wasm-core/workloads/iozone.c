// The calls of `iozone -A`. The file doubles in size again and again, and at each size so does the
// record, which is what one call moves. For each pair it makes a round of tests on a new file.
//
// Every test that writes ends with an fsync(), so each begins with nothing dirty. The reading tests
// find the file in the cache and only pass time, so each is a single call here. Leaves out stdio's
// buffer in the last four tests.
#include "workloads/iozone.h"

#include "fs/layout.h"
#include "sim/output.h"
#include "sim/trace.h"
#include "workloads/calls.h"

// A round, in iozone's order. The second `write` and `rewrite` are its fwrite() tests.
static const iozone_test_t round_of_tests[] = {
    IOZONE_TEST_WRITE, IOZONE_TEST_REWRITE,      IOZONE_TEST_READ,    IOZONE_TEST_READ,
    IOZONE_TEST_READ,  IOZONE_TEST_RANDOM_WRITE, IOZONE_TEST_READ,    IOZONE_TEST_RECORD_REWRITE,
    IOZONE_TEST_READ,  IOZONE_TEST_WRITE,        IOZONE_TEST_REWRITE, IOZONE_TEST_READ,
    IOZONE_TEST_READ,
};
#define TESTS_PER_ROUND ((int64_t)(sizeof round_of_tests / sizeof *round_of_tests))

static iozone_test_t test_of(const stream_t *stream) {
    return round_of_tests[stream->passes % TESTS_PER_ROUND];
}

static int64_t nr_records(const stream_t *stream) {
    return stream->test_bytes / stream->record_bytes;
}

static int64_t offset_of(const stream_t *stream, int64_t call) {
    uint64_t key = random_stream(settings->run.seed, stream->passes).state;
    if (test_of(stream) == IOZONE_TEST_RANDOM_WRITE)
        return shuffled(call, nr_records(stream), key) * stream->record_bytes;
    return test_of(stream) == IOZONE_TEST_RECORD_REWRITE ? 0 : call * stream->record_bytes;
}

static step_t write_test(worker_t *worker) {
    const stream_t *stream = worker->stream;
    const process_t *process = &worker->process;
    struct {
        int64_t call, offset;
    } *f = NULL;
    BEGIN(&worker->process.thread, f);
    if (test_of(stream) == IOZONE_TEST_WRITE && worker->calls > 0)
        AWAIT(system_call(worker, CALL_UNLINK, stream->file, 0, 0));
    for (; f->call < nr_records(stream) && !process->killed; f->call++) {
        f->offset = offset_of(stream, f->call);
        AWAIT(system_call(worker, CALL_WRITE, stream->file, f->offset, stream->record_bytes));
        worker->moved_bytes += process->call_bytes;
        worker->calls++;
    }
    if (!process->killed)
        AWAIT(system_call(worker, CALL_FSYNC, stream->file, 0, 0));
    END;
}

// Moves on to the next test. False after the last.
static bool advance(stream_t *stream, const task_settings_t *config) {
    if (++stream->passes % TESTS_PER_ROUND != 0)
        return true;
    if (stream->record_bytes < min(config->largest_record_bytes, stream->test_bytes)) {
        stream->record_bytes *= 2;
        return true;
    }
    if (stream->test_bytes >= config->largest_file_bytes)
        return false;
    stream->test_bytes *= 2;
    stream->record_bytes = min(config->smallest_record_bytes, stream->test_bytes);
    return true;
}

step_t iozone_run(worker_t *worker) {
    const task_settings_t *config = worker->task->settings;
    stream_t *stream = worker->stream;
    BEGIN_BARE(&worker->process.thread);
    stream->test_bytes = min(config->smallest_file_bytes, config->largest_file_bytes);
    stream->record_bytes = min(config->smallest_record_bytes, stream->test_bytes);
    do {
        if (!file_fits(stream->file, stream->test_bytes))
            SUSPEND(); // For good: the run has been stopped.
        if (test_of(stream) == IOZONE_TEST_READ)
            AWAIT(system_call(worker, CALL_READ, stream->file, 0, stream->test_bytes));
        else
            AWAIT(write_test(worker));
        AWAIT(rest(worker));
    } while (!worker->process.killed && advance(stream, config));
    trace_emit(TRACE_CALLS_DONE, worker->process.thread.id, worker->process.task, 0, 0);
    END;
}

void iozone_describe(const worker_t *worker) {
    const stream_t *stream = worker->stream;
    if (stream && stream->test_bytes > 0)
        *output_add(view_iozone_t) = (view_iozone_t){.thread = worker->process.thread.id,
                                                     .test = test_of(stream),
                                                     .file_bytes = stream->test_bytes,
                                                     .record_bytes = stream->record_bytes};
}

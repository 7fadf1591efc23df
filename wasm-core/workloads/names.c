// A file is opened when a call first names it, and made if need be. It stays open until it is
// closed, deleted or replaced. Each step says which file it means: src/scenario/script-tree.ts has
// followed the paths. Leaves out descriptors, and so a deleted file that is still in use.
#include "workloads/names.h"

#include "sim/trace.h"
#include "workloads/aio.h"

static const names_t *names_of(const file_t *file) {
    return sb_on(file->queue)->fs->names;
}

static path_t path_of(const stream_t *stream, const script_step_t *step, int which) {
    return (path_t){stream->files[step->paths[which].directory], step->paths[which].name};
}

void names_give(const stream_t *stream, const list_t *steps) {
    const names_t *names = names_of(stream->first);
    names->give(stream->first, (path_t){NULL, 0}, 0);
    list_for_each (step, steps, script_step_t, link)
        if (step->given)
            names->give(stream->files[step->file], path_of(stream, step, 0),
                        step->call == CALL_WRITE ? div_round_up(step->amount, PAGE_SIZE) : 0);
}

step_t names_open(worker_t *worker) {
    file_t *file = worker->stream->file;
    bool truncates = worker->step->call == CALL_TRUNCATE;
    int64_t blocks = blocks_for(file, worker->step->offset);
    bool *existed = NULL;
    BEGIN(&worker->process.thread, existed);
    *existed = names_of(file)->exists(file);
    if (!*existed)
        AWAIT(names_of(file)->open(&worker->process.thread, file,
                                   path_of(worker->stream, worker->step, 0)));
    // O_TRUNC does nothing to a file that this open() has made.
    if (truncates && (*existed || blocks > 0) && names_of(file)->exists(file) &&
        file->kind == BUFFER_DATA) {
        AWAIT(aio_drain(worker));
        AWAIT(names_of(file)->truncate(&worker->process.thread, file, blocks));
    }
    END;
}

bool names_take_call(const worker_t *worker) {
    const file_t *file = worker->stream->file;
    bool exists = names_of(file)->exists(file);
    switch (worker->step->call) {
    case CALL_SYNC:
    case CALL_UNMOUNT:
        return false;
    case CALL_FSYNC:
    case CALL_FDATASYNC:
        return !exists;
    case CALL_WRITE:
    case CALL_READ:
    case CALL_FADVISE:
        return !exists || file->kind != BUFFER_DATA;
    default:
        return true;
    }
}

step_t names_call(worker_t *worker) {
    thread_t *thread = &worker->process.thread;
    file_t *file = worker->stream->file;
    path_t path = path_of(worker->stream, worker->step, 0);
    path_t to = path_of(worker->stream, worker->step, 1);
    switch (worker->step->call) {
    case CALL_CLOSE:
        return names_of(file)->release(thread, file);
    case CALL_LINK:
        return names_of(file)->link(thread, file, to);
    case CALL_RENAME:
        return names_of(file)->rename(thread, file, path, to);
    case CALL_UNLINK:
        return names_of(file)->unlink(thread, file, path);
    default: // Opening the file was all of it, or the call has failed.
        return DONE;
    }
}

void names_step_done(const worker_t *worker) {
    trace_emit(TRACE_STEP_DONE, worker->process.thread.id, worker->steps_begun, 0, 0);
    names_of(worker->stream->file)->call_returned(worker->stream->file);
}

// Times the trips through the queue that an fsync() waits for: its data, the log, the flush and the
// commit block. It follows one copy of each of the first few tasks, and changes nothing in the run.
#include "fs/ext4/trips.h"

#include "sim/output.h"

static trips_t *trips_of(const thread_t *thread, const file_t *file) {
    if (file->task < 0 || file->task >= TIMED_TASKS)
        return NULL;
    trips_t *trips = &ext4_of(file)->trips[file->task];
    return !trips->thread || trips->thread == thread ? trips : NULL;
}

// A transaction that it joins late has made some of its trips already.
static void catch_up(trips_t *trips, const journal_t *journal) {
    view_fsync_t *present = &trips->present;
    if (!journal->committing || journal->committing->tid != trips->tid)
        return;
    if (journal->phase >= COMMIT_PHASE_FLUSH && present->log_ns == NONE)
        present->log_ns = now_ns();
    if (journal->phase >= COMMIT_PHASE_COMMIT && present->flush_ns == NONE)
        present->flush_ns = now_ns();
}

void trips_begin(const thread_t *thread, const file_t *file, int64_t tid) {
    const journal_t *journal = ext4_of(file)->journal;
    trips_t *trips = trips_of(thread, file);
    if (!trips)
        return;
    bool commits = tid > journal->committed;
    trips->thread = thread;
    trips->tid = tid;
    trips->under_way = true;
    trips->present = (view_fsync_t){
        .device = file->queue->device.id,
        .task = file->task,
        .thread = thread->id,
        .commits = commits,
        .flushes = settings->fs.barrier && device_needs_flush(&file->queue->device),
        .began_ns = thread->fsync_began_ns,
        .data_ns = now_ns(),
        .log_ns = commits ? NONE : now_ns(),
        .flush_ns = NONE,
        .ended_ns = NONE,
    };
    catch_up(trips, journal);
}

void trips_end(const thread_t *thread, const file_t *file) {
    trips_t *trips = trips_of(thread, file);
    if (!trips)
        return;
    trips->under_way = false;
    trips->has_last = true;
    trips->last = trips->present;
    trips->last.ended_ns = now_ns();
    if (trips->last.flush_ns == NONE)
        trips->last.flush_ns = now_ns();
}

void trips_note_phase(ext4_t *fs) {
    for (trips_t *trips = fs->trips; trips < fs->trips + TIMED_TASKS; trips++)
        if (trips->under_way)
            catch_up(trips, fs->journal);
}

void view_trips(const ext4_t *fs) {
    for (const trips_t *trips = fs->trips; trips < fs->trips + TIMED_TASKS; trips++) {
        if (trips->has_last)
            *output_add(view_fsync_t) = trips->last;
        if (trips->under_way)
            *output_add(view_fsync_t) = trips->present;
    }
}

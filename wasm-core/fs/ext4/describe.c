// ext4's part of the View: the journal's state, and a small file system block by block.
#include "fs/ext4/buffer.h"
#include "fs/ext4/facts.h"
#include "fs/ext4/log.h"
#include "fs/ext4/operations.h"
#include "fs/ext4/trips.h"
#include "sim/output.h"

static void view_journal(const ext4_t *fs) {
    const journal_t *journal = fs->journal;
    view_ext4_t *view = output_add(view_ext4_t);
    *view = (view_ext4_t){.device = device_id(fs),
                          .small = fs->small,
                          .running = NONE,
                          .committing = NONE,
                          .due_ns = NONE};
    if (!journal)
        return;
    if (journal->running) {
        view->running = journal->running->tid;
        view->running_blocks = journal->running->blocks;
        view->since_ns = journal->running->since_ns;
    }
    view->due_ns = event_due_ns(&journal->timer);
    view->committing = journal->committing ? journal->committing->tid : NONE;
    view->phase = journal->phase;
    view->recoverable = journal->recoverable;
    view->log_blocks = journal->blocks;
    view->log_used = journal->head - journal->tail;
    *output_add(view_journal_t) = (view_journal_t){
        .device = device_id(fs),
        .thread = journal->thread.id,
        .running = journal->next_tid - (journal->running != NULL),
        .committed = journal->committed,
        .committing = journal->committing != NULL,
        .files = journal->running ? journal->running->inodes.length : 0,
        .file_task = journal->in_hand ? journal->in_hand->task : NONE,
        .waiters = journal->waiters.length + journal->handles.length,
        .due_ns = view->due_ns,
    };
}

static void view_fact(const fact_t *fact, fs_station_t at) {
    view_fact_t *view = output_add(view_fact_t);
    view->at = at;
    __builtin_memcpy(&view->kind, &fact->says, sizeof fact->says); // The same fields follow.
    if (at == FS_STATION_MEMORY && fact->says.kind == FACT_KIND_INODE)
        view->blocks = file_blocks(fact->file);
}

static void view_facts(const ext4_t *fs) {
    list_for_each (fact, &fs->facts, fact_t, link) {
        const report_fact_t *says = &fact->says;
        int64_t block = says->kind == FACT_KIND_ENTRY ? says->place : inode_block(says->inode);
        int64_t version = fs->buffers[block].home_version;
        if (says->until == NONE)
            view_fact(fact, FS_STATION_MEMORY);
        if (says->from <= version && (says->until == NONE || says->until > version))
            view_fact(fact, FS_STATION_HOME);
    }
}

static view_fs_block_t *view_block(fs_station_t at, const file_t *file, int64_t block,
                                   uint32_t version) {
    view_fs_block_t *view = output_add(view_fs_block_t);
    int64_t place = file_sector(file, block) / PAGE_SECTORS;
    *view = (view_fs_block_t){.at = at,
                              .kind = file_block_kind(file, block),
                              .home = file->named && place == 0 ? NONE : place,
                              .file = file->id,
                              .number = file->number,
                              .block = block,
                              .version = version,
                              .logged = NONE,
                              .transaction = NONE,
                              .request = NONE};
    return view;
}

// A block of the log is shown as what it is a copy of.
static view_fs_block_t *view_logged(const ext4_t *fs, fs_station_t at, int64_t sequence) {
    const logged_t *record = list_last(&fs->journal->logged, logged_t, link);
    while (record && record->sequence > sequence)
        record = list_entry(record->link.prev, logged_t, link);
    int64_t into = record ? sequence - record->sequence : 0;
    bool is_copy = record && record->role == LOG_ROLE_COPY;
    view_fs_block_t *view =
        is_copy ? view_block(at, record->file, record->first + into, record->version)
                : view_block(at, fs->journal->log, sequence, 0);
    view->home = is_copy ? record->home + into : NONE;
    view->logged = sequence;
    view->role = record ? record->role : LOG_ROLE_COPY;
    view->transaction = record ? record->tid : NONE;
    return view;
}

static view_fs_block_t *view_sent(const ext4_t *fs, fs_station_t at, drive_block_t sent) {
    if (sent.file->kind == BUFFER_JOURNAL)
        return view_logged(fs, at, sent.block);
    view_fs_block_t *view = view_block(at, sent.file, sent.block, sent.version);
    view->home = sent.place;
    return view;
}

static void view_memory(const ext4_t *fs) {
    const transaction_t *running = fs->journal ? fs->journal->running : NULL;
    for_each_file (file, &fs->sb->files) {
        for (int64_t block = 0; block < file_blocks(file); block++) {
            const block_state_t *state = &extent_at(&file->extents, block)->state;
            if (state->version > 0 && !(state->flags & EXTENT_DELETED))
                view_block(FS_STATION_MEMORY, file, block, state->version)->dirty =
                    (state->flags & EXTENT_DIRTY) != 0;
            if (running && (state->flags & pin_of(running->tid)))
                view_block(FS_STATION_RUNNING, file, block, state->version)->transaction =
                    running->tid;
        }
    }
    for (const buffer_head_t *bh = fs->buffers; bh < fs->buffers + fs->nr_buffers; bh++) {
        if (bh->version <= fs->first_version || bh->kind == BUFFER_JOURNAL)
            continue;
        view_block(FS_STATION_MEMORY, fs->bdev, bh->block, bh->version)->dirty =
            buffer_dirty(fs, bh);
        view_block(FS_STATION_HOME, fs->bdev, bh->block, bh->home_version);
        if (running && bh->tid == running->tid)
            view_block(FS_STATION_RUNNING, fs->bdev, bh->block, bh->version)->transaction =
                running->tid;
    }
}

static void view_log(const ext4_t *fs) {
    const journal_t *journal = fs->journal;
    list_for_each (record, &journal->logged, logged_t, link) {
        for (int64_t at = record->sequence; at < record->sequence + record->count; at++) {
            if (journal->committing && record->tid == journal->committing->tid)
                view_logged(fs, FS_STATION_COMMITTING, at);
            if (at >= journal->tail && !(flags_at(journal->log, at) & EXTENT_UNSTORED))
                view_logged(fs, FS_STATION_LOG, at);
        }
    }
}

static void view_requests(const ext4_t *fs, const list_t *requests, fs_station_t station) {
    list_for_each (request, requests, request_t, link)
        list_for_each (io, &request->ios, io_t, link)
            for (int64_t at = 0; io->op == OP_WRITE && at < io->count; at++)
                view_sent(fs, station, drive_block_of(io, at))->request = request->id;
}

static void view_drive(const ext4_t *fs) {
    const queue_t *queue = fs->sb->queue;
    view_requests(fs, &queue->waiting[OP_WRITE], FS_STATION_QUEUE);
    view_requests(fs, &queue->in_service, FS_STATION_DRIVE);
    for (int64_t at = max(fs->nr_completed - DRIVE_BLOCKS_MAX, 0); at < fs->nr_completed; at++)
        if (fs->completed[at % DRIVE_BLOCKS_MAX].flushes == queue->device.flushes)
            view_sent(fs, FS_STATION_CACHE, fs->completed[at % DRIVE_BLOCKS_MAX]);
    for (int64_t at = 0; at < fs->nr_stored; at++)
        view_sent(fs, FS_STATION_HOME, fs->stored[at]);
}

void ext4_describe(const super_block_t *sb) {
    const ext4_t *fs = sb->fs_data;
    view_journal(fs);
    view_trips(fs);
    if (!fs->small)
        return;
    view_facts(fs);
    view_memory(fs);
    view_drive(fs);
    if (fs->journal)
        view_log(fs);
}

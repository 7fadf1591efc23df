// A transaction is a descriptor, copies of its blocks, and a commit block. The log is a ring.
// Leaves out revoke records, which the allocator makes needless, and checksums.
#include "fs/ext4/log.h"

#include "block/journey.h"
#include "fs/ext4/buffer.h"
#include "fs/ext4/claims.h"
#include "mm/file_io.h"
#include "sim/trace.h"

#define TAGS_PER_DESCRIPTOR 254
#define RECORDS_KEPT 48

int64_t log_sector(const file_t *log, int64_t sequence) {
    const journal_t *journal = ext4_of(log)->journal;
    return (journal->superblock + 1 + sequence % journal->blocks) * PAGE_SECTORS;
}

static void append(ext4_t *fs, logged_t record) {
    journal_t *journal = fs->journal;
    logged_t *kept = pool_new(&fs->logged, logged_t);
    *kept = record;
    kept->sequence = journal->head;
    kept->tid = journal->committing->tid;
    list_add_tail(&journal->logged, &kept->link);
    journal->head += record.count;
    if (fs->nr_named == 0)
        return;
    trace_aside(TRACE_FS_LOGGED, kept->sequence, record.role, record.count, kept->tid);
    int64_t what =
        NONE - (int64_t)(record.file ? file_block_kind(record.file, record.first) : BUFFER_JOURNAL);
    if (record.file && record.file->named)
        what = record.file->number;
    trace_aside(TRACE_TRACEPOINT_FIELDS, record.home, record.version, what, record.first);
}

// `room` is how many more copies the latest descriptor can list.
static void copy_blocks(ext4_t *fs, file_t *file, int64_t first, int64_t end, uint32_t version,
                        int64_t *room) {
    for (int64_t count = 0; first < end; first += count, *room -= count) {
        if (*room == 0) {
            append(fs, (logged_t){.role = LOG_ROLE_DESCRIPTOR, .count = 1, .home = NONE});
            *room = TAGS_PER_DESCRIPTOR;
        }
        count = min(min(end - first, *room), file->mapping->contiguous(file, first));
        append(fs, (logged_t){.role = LOG_ROLE_COPY,
                              .count = count,
                              .file = file,
                              .first = first,
                              .home = file_sector(file, first) / PAGE_SECTORS,
                              .version = version});
    }
}

static void copy_data(ext4_t *fs, transaction_t *transaction, file_t *file, int64_t *room) {
    int64_t block = 0;
    for (const extent_t *at = NULL;
         (at = extent_find(&file->extents, block, pin_of(transaction->tid)));) {
        block = extent_end(at);
        copy_blocks(fs, file, at->first, block, at->state.version, room);
        claim_add(fs, &transaction->claims,
                  (claim_t){.file = file,
                            .first = at->first,
                            .count = at->count,
                            .version = at->state.version});
    }
}

logged_t *log_freeze(ext4_t *fs, transaction_t *transaction) {
    journal_t *journal = fs->journal;
    link_t *before = journal->logged.tail;
    int64_t first = journal->head;
    int64_t room = 0;
    list_for_each (bh, &transaction->buffers, buffer_head_t, link)
        copy_blocks(fs, fs->bdev, bh->block, bh->block + 1, bh->version, &room);
    list_for_each (jinode, &transaction->inodes, jbd2_inode_t, link)
        copy_data(fs, transaction, jinode->file, &room);
    append(fs, (logged_t){.role = LOG_ROLE_COMMIT, .count = 1, .home = NONE});
    file_set_flags(journal->log, first, journal->head - first, EXTENT_UNSTORED);

    claim_add(fs, &transaction->claims, (claim_t){.tid = transaction->tid});
    for (claim_t *claim = NULL; (claim = list_first(&transaction->claims, claim_t, link));) {
        claim->due = journal->head;
        list_del(&transaction->claims, &claim->link);
        list_add_tail(&journal->claims, &claim->link);
    }
    return list_entry(before ? before->next : journal->logged.head, logged_t, link);
}

static step_t submit(ext4_t *fs, file_t *file, int64_t first, int64_t count, batch_write_t how) {
    cause_t cause = cause_comparing(RULE_JOURNAL, device_id(fs), fs->journal->committed + 1, 0);
    how.cause = &cause;
    how.direct = file != fs->bdev;
    return file_write_batch(&fs->journal->thread, file, first, count, &how);
}

// They are written straight from the transaction's memory, so no page of the cache stands for them.
step_t log_submit(ext4_t *fs, int64_t first, int64_t end, batch_write_t how) {
    file_t *log = fs->journal->log;
    BEGIN_BARE(&fs->journal->thread);
    if (end > first)
        journey_note(&(io_t){.op = OP_WRITE,
                             .file = log,
                             .first = first,
                             .count = end - first,
                             .sectors = (end - first) * PAGE_SECTORS,
                             .direct = true},
                     STAGE_WRITTEN);
    AWAIT(submit(fs, log, first, end - first, how));
    END;
}

// Its version is the block at which the log starts, plus one. 0 says that the log is empty.
step_t jbd2_write_superblock(ext4_t *fs, bool fua) {
    journal_t *journal = fs->journal;
    buffer_head_t *bh = &fs->buffers[journal->superblock];
    io_batch_t *batch = NULL;
    BEGIN(&journal->thread, batch);
    bh->version = (uint32_t)journal->tail + 1;
    fill_buffer(fs, bh, bh->version);
    file_start_writeback(fs->bdev, bh->block, 1);
    AWAIT(submit(fs, fs->bdev, bh->block, 1, (batch_write_t){.batch = batch, .fua = fua}));
    AWAIT(batch_wait(&journal->thread, batch, fs->sb->queue,
                     cause_comparing(RULE_JOURNAL_WRITE, device_id(fs), 1, 0)));
    file_end_writeback(fs->bdev, bh->block, 1);
    END;
}

void log_stored(ext4_t *fs, int64_t first, int64_t count) {
    journal_t *journal = fs->journal;
    if (count > 0)
        file_clear_flags(journal->log, first, count, EXTENT_UNSTORED);
    // A drive's cache may drop a block for the one that takes its place a lap later.
    if (first + count > journal->blocks)
        file_clear_flags(journal->log, 0, first + count - journal->blocks, EXTENT_UNSTORED);
    const extent_t *gap = extent_find(&journal->log->extents, 0, EXTENT_UNSTORED);
    if (fs->buffers[journal->superblock].home_version > 0)
        claims_meet(fs, &journal->claims, gap ? gap->first : journal->head);
}

void log_forget(ext4_t *fs) {
    list_t *records = &fs->journal->logged;
    while (records->length > RECORDS_KEPT) {
        logged_t *oldest = list_first(records, logged_t, link);
        list_del(records, &oldest->link);
        pool_free(&fs->logged, oldest);
    }
}

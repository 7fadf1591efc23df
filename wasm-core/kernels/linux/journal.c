// kjournald2() and jbd2_journal_commit_transaction() of fs/jbd2, much simplified.
#include "kernels/linux/journal.h"

#include "block/batch.h"
#include "kernels/linux/sync.h"
#include "machine/sched.h"
#include "sim/arena.h"
#include "sim/output.h"

#define JOURNAL_BYTES_MAX (INT64_C(32) << 20)
#define INODES_PER_BLOCK 16

typedef struct journal {
    thread_t thread;
    queue_t *queue;
    int64_t running, committed, requested; // Transactions are numbered from 1.
    int64_t nr_inodes;                     // In the running one.
    list_t ordered[2];                     // Its files with new data, and those of the one before.
    event_t timer;
    wait_queue_t idle, waiters;
    const inode_t *in_hand;
    int64_t head; // The next block of the log.
} journal_t;

static int64_t journal_blocks(const queue_t *queue) {
    return queue->reserved_bytes / PAGE_SIZE;
}

void journal_reserve(void) {
    for (queue_t *queue = queues; queue < queues + settings->nr_devices; queue++)
        if (settings->fs.journal == JOURNAL_ORDERED && !queue->device.model->needs_commit)
            queue->reserved_bytes = clamp(device_sectors(&queue->device) / 256 * PAGE_SIZE,
                                          PAGE_SIZE, JOURNAL_BYTES_MAX);
}

static bool allocates(const file_t *file, int64_t offset, int64_t bytes) {
    for (const extent_t *at = extent_at(&file->extents, offset / PAGE_SIZE);
         at && at->first * PAGE_SIZE < offset + bytes; at = at->next)
        if (at->state.version == 0 || (at->state.flags & EXTENT_DELETED))
            return true;
    return offset + bytes > file->size_bytes;
}

void journal_note_write(file_t *file, int64_t offset, int64_t bytes) {
    inode_t *inode = inode_of(file);
    journal_t *journal = inode->wb->journal;
    if (!journal)
        return;
    if (journal->nr_inodes == 0)
        event_schedule(&journal->timer, now_ns() + settings->fs.commit_interval_ns);
    journal->nr_inodes += inode->i_sync_tid != journal->running;
    inode->i_sync_tid = journal->running;
    if (inode->i_datasync_tid != journal->running && allocates(file, offset, bytes)) {
        inode->i_datasync_tid = journal->running;
        list_add_tail(&journal->ordered[journal->running % 2],
                      &inode->ordered[journal->running % 2]);
    }
}

static inode_t *inode_at(link_t *link, int64_t tid) {
    return link ? container_of(link - tid % 2, inode_t, ordered) : NULL;
}

// All files are submitted before any is waited for.
static step_t write_ordered_data(journal_t *journal, int64_t tid) {
    thread_t *thread = &journal->thread;
    list_t *files = &journal->ordered[tid % 2];
    link_t **link = NULL;
    BEGIN(thread, link);
    for (*link = files->head; *link; *link = (*link)->next) {
        journal->in_hand = inode_at(*link, tid);
        AWAIT(filemap_fdatawrite(thread, journal->in_hand->file, RULE_ORDERED_DATA));
    }
    while (!list_empty(files)) {
        journal->in_hand = inode_at(files->head, tid);
        AWAIT(filemap_fdatawait(thread, journal->in_hand->file, RULE_ORDERED_DATA));
        list_del(files, files->head);
    }
    journal->in_hand = NULL;
    END;
}

static step_t write_log(journal_t *journal, int64_t tid, int64_t blocks) {
    thread_t *thread = &journal->thread;
    queue_t *queue = journal->queue;
    const int64_t sectors = PAGE_SIZE / SECTOR_SIZE;
    struct {
        io_batch_t batch;
        int64_t done;
    } *f = NULL;
    BEGIN(thread, f);
    for (; f->done < blocks; f->done++) {
        if (queue_room(queue, OP_WRITE, journal->head * sectors) == 0)
            AWAIT(queue_wait_for_slot(thread, queue, OP_WRITE, RULE_JOURNAL));
        batch_submit(&f->batch, queue,
                     (io_t){.op = OP_WRITE,
                            .sector = journal->head * sectors,
                            .sectors = sectors,
                            .kind = BUFFER_JOURNAL,
                            .submitter = thread,
                            .cause = cause_comparing(RULE_JOURNAL, queue->device.id, tid, 0)});
        journal->head = (journal->head + 1) % journal_blocks(queue);
    }
    AWAIT(batch_wait(thread, &f->batch, queue,
                     cause_comparing(RULE_JOURNAL_WRITE, queue->device.id, blocks, 0)));
    END;
}

static step_t commit_transaction(journal_t *journal) {
    thread_t *thread = &journal->thread;
    struct {
        int64_t tid, blocks;
    } *f = NULL;
    BEGIN(thread, f);
    f->tid = journal->running++;
    f->blocks =
        2 + div_round_up(journal->nr_inodes, INODES_PER_BLOCK); // With a descriptor and a bitmap.
    journal->nr_inodes = 0;
    event_cancel(&journal->timer);
    AWAIT(write_ordered_data(journal, f->tid));
    AWAIT(write_log(journal, f->tid, f->blocks));
    // The commit block must not reach the medium before the rest.
    AWAIT(blkdev_issue_flush(thread, journal->queue, RULE_JOURNAL));
    AWAIT(write_log(journal, f->tid, 1));
    AWAIT(blkdev_issue_flush(thread, journal->queue, RULE_JOURNAL));
    journal->committed = f->tid;
    wake_up_all(&journal->waiters);
    END;
}

static step_t kjournald2(thread_t *thread) {
    journal_t *journal = container_of(thread, journal_t, thread);
    BEGIN_BARE(thread);
    for (;;) {
        while (journal->requested <= journal->committed)
            AWAIT(sleep_on(thread, &journal->idle, THREAD_SLEEPING,
                           cause_comparing(RULE_NO_WORK, thread->device, 0, 0)));
        AWAIT(commit_transaction(journal));
    }
    END;
}

static void request_commit(journal_t *journal, int64_t tid) {
    journal->requested = max(journal->requested, tid);
    wake_up_all(&journal->idle);
}

static void commit_timeout(event_t *event) {
    journal_t *journal = container_of(event, journal_t, timer);
    request_commit(journal, journal->running);
}

bool journal_is_pending(const bdi_writeback_t *wb, int64_t tid) {
    return wb->journal && tid > wb->journal->committed;
}

bool journal_is_running(const bdi_writeback_t *wb, int64_t tid) {
    return wb->journal && tid == wb->journal->running;
}

int64_t journal_latest(const bdi_writeback_t *wb) {
    return wb->journal ? wb->journal->running - (wb->journal->nr_inodes == 0) : 0;
}

step_t jbd2_log_wait_commit(thread_t *thread, bdi_writeback_t *wb, int64_t tid, rule_t work) {
    journal_t *journal = wb->journal;
    cause_t cause = {.rule = RULE_JOURNAL_COMMIT,
                     .parent = work,
                     .actor = journal->thread.id,
                     .object = wb->id,
                     .value = tid};
    BEGIN_BARE(thread);
    request_commit(journal, tid);
    while (journal_is_pending(wb, tid))
        AWAIT(sleep_on(thread, &journal->waiters, THREAD_WAITING_IO, cause));
    END;
}

void journal_start_threads(void) {
    for (int32_t id = 0; id < settings->nr_devices; id++) {
        if (queues[id].reserved_bytes == 0)
            continue;
        journal_t *journal = dom->wbs[id].journal = arena_new(journal_t, 1);
        journal->queue = &queues[id];
        journal->running = 1;
        journal->timer.fire = commit_timeout;
        daemon_start(&journal->thread, kjournald2, ROLE_JOURNAL, id, PRIO_DAEMON, false);
    }
}

void journal_describe(const bdi_writeback_t *wb) {
    const journal_t *journal = wb->journal;
    if (journal)
        *output_add(view_journal_t) = (view_journal_t){
            .device = wb->id,
            .thread = journal->thread.id,
            .running = journal->running,
            .committed = journal->committed,
            .committing = journal->running - 1 > journal->committed,
            .files = journal->ordered[journal->running % 2].length,
            .file_task = journal->in_hand ? journal->in_hand->file->task : NONE,
            .waiters = journal->waiters.length,
            .due_ns = event_due_ns(&journal->timer),
        };
}

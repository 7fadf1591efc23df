// ext4_do_writepages() of fs/ext4/inode.c, and the conversion of fs/ext4/page-io.c.
//
// Writeback gives delayed data *unwritten* blocks, raises the stored size, and submits the data.
// Once the drive has it, a second handle marks the blocks as written. So no commit has to wait for
// data, and none exposes garbage; but one that falls between the two leaves a file of zeros.
// Data that has its place already needs no handle. Leaves out dioread_lock.
//
// Pages enter writeback by whole extents or bios, before their submitter waits for the queue, and
// leave it in the same way. So far more is under writeback than the queue holds.
#include "fs/ext4/bio_size.h"
#include "fs/ext4/buffer.h"
#include "fs/ext4/claims.h"
#include "fs/ext4/facts.h"
#include "fs/ext4/mballoc.h"
#include "fs/ext4/operations.h"
#include "fs/ext4/transaction.h"
#include "machine/sched.h"
#include "mm/file_io.h"

#define MAX_WRITEPAGES_EXTENT_LEN 2048

// Blocks on their way, whose pages leave writeback together. Unwritten ones are converted first.
typedef struct {
    io_batch_t batch;
    file_t *file;
    int64_t first, count, truncations;
    bool unwritten;
    io_batch_t *direct; // The caller's, for O_DIRECT.
    link_t link;
} io_end_t;

static void ext4_release_io_end(io_end_t *io_end) {
    if (io_end->direct)
        batch_put(io_end->direct);
    else
        file_end_writeback(io_end->file, io_end->first, io_end->count);
    pool_free(&ext4_of(io_end->file)->io_ends, io_end);
}

static void ext4_end_bio(io_batch_t *batch) {
    io_end_t *io_end = container_of(batch, io_end_t, batch);
    ext4_t *fs = ext4_of(io_end->file);
    if (!io_end->unwritten) {
        ext4_release_io_end(io_end);
        return;
    }
    list_add_tail(&fs->to_convert, &io_end->link);
    wake_up_all(&fs->converter_idle);
}

// The caller submits the blocks for its batch, and then counts itself off.
static io_end_t *ext4_init_io_end(file_t *file, int64_t first, int64_t count, bool unwritten,
                                  io_batch_t *direct) {
    io_end_t *io_end = pool_new(&ext4_of(file)->io_ends, io_end_t);
    *io_end = (io_end_t){.batch = {.pending = 1, .done = ext4_end_bio},
                         .file = file,
                         .first = first,
                         .count = count,
                         .truncations = EXT4_I(file)->truncations,
                         .unwritten = unwritten,
                         .direct = direct};
    if (direct)
        direct->pending++;
    else
        file_start_writeback(file, first, count);
    return io_end;
}

static step_t ext4_io_submit(thread_t *thread, io_end_t *io_end, int64_t first, int64_t count,
                             const cause_t *cause) {
    batch_write_t how = {.batch = &io_end->batch, .cause = cause, .direct = io_end->direct != NULL};
    return file_write_batch(thread, io_end->file, first, count, &how);
}

// Submits blocks that are one bio, or a call with O_DIRECT.
static step_t submit_whole(thread_t *thread, file_t *file, int64_t first, int64_t count,
                           const cause_t *cause, io_batch_t *direct) {
    struct {
        io_end_t *io_end;
    } *f = NULL;
    BEGIN(thread, f);
    f->io_end = ext4_init_io_end(file, first, count, direct != NULL, direct);
    AWAIT(ext4_io_submit(thread, f->io_end, first, count, cause));
    batch_put(&f->io_end->batch);
    END;
}

static void raise_disk_size(file_t *file, int64_t end) {
    ext4_inode_t *inode = EXT4_I(file);
    int64_t bytes = min(end * PAGE_SIZE, file->size_bytes);
    bool grows = bytes > inode->disk_bytes;
    inode->disk_bytes = max(inode->disk_bytes, bytes);
    ext4_mark_inode_dirty(file, grows);
}

static void convert_unwritten_extents(file_t *file, int64_t first, int64_t end) {
    list_t *extents = &EXT4_I(file)->facts;
    for (int64_t block = first; file->named && block < end;) {
        fact_t *extent = extent_with(file, block);
        block = extent->says.first + extent->says.blocks;
        if (extent->says.unwritten) {
            fact_end(extents, extent);
            fact_begin(file, extents, extent->says)->says.unwritten = false;
        }
    }
    file_clear_flags(file, first, end - first, EXTENT_UNWRITTEN);
    ext4_ext_dirty(file);
    ext4_mark_inode_dirty(file, true);
    claim_blocks(file, first, end - first);
}

static step_t ext4_end_io_rsv_work(thread_t *thread) {
    ext4_t *fs = container_of(thread, ext4_t, converter);
    io_end_t *io_end = list_first(&fs->to_convert, io_end_t, link);
    BEGIN_BARE(thread);
    for (;;) {
        while (!(io_end = list_first(&fs->to_convert, io_end_t, link)))
            AWAIT(sleep_on(thread, &fs->converter_idle, THREAD_SLEEPING,
                           cause_comparing(RULE_NO_WORK, thread->device, 0, 0)));
        AWAIT(ext4_journal_start_as(thread, fs, EXT4_I(io_end->file)->ino, HANDLE_CONVERTS,
                                    RULE_NONE));
        if (io_end->truncations == EXT4_I(io_end->file)->truncations) {
            if (io_end->direct)
                raise_disk_size(io_end->file, io_end->first + io_end->count);
            convert_unwritten_extents(io_end->file, io_end->first, io_end->first + io_end->count);
        }
        ext4_journal_stop(fs);
        list_del(&fs->to_convert, &io_end->link);
        ext4_release_io_end(io_end);
    }
    END;
}

void ext4_start_converter(ext4_t *fs) {
    daemon_start(&fs->converter, ext4_end_io_rsv_work, ROLE_CONVERTER, device_id(fs), PRIO_DAEMON,
                 false);
}

static step_t mpage_map_and_submit_extent(thread_t *thread, file_t *file, uint32_t tag,
                                          int64_t first, int64_t most, const cause_t *cause,
                                          int64_t *submitted) {
    ext4_t *fs = ext4_of(file);
    struct {
        handle_t handle;
        io_end_t *io_end;
        int64_t done, blocks;
    } *f = NULL;
    BEGIN(thread, f);
    AWAIT(ext4_journal_start_as(thread, fs, EXT4_I(file)->ino, HANDLE_ALLOCATES, cause->rule));
    // Another thread may have taken them meanwhile.
    *submitted = blocks_with(file, first, min(most, MAX_WRITEPAGES_EXTENT_LEN),
                             tag | EXTENT_MAPPED | EXTENT_WRITEBACK, tag);
    if (*submitted == 0)
        return DONE;
    *submitted = ext4_map_blocks(file, first, *submitted, true);
    if (*submitted == 0)
        SUSPEND(); // For good: the run has been stopped.
    raise_disk_size(file, first + *submitted);
    ext4_keep_handle(fs, &f->handle, thread);
    f->io_end = ext4_init_io_end(file, first, *submitted, true, NULL);
    // A bio is submitted when the next page does not fit in it. So only the last finds the handle
    // closed, and a commit may have to wait while the others queue.
    for (; f->done < f->io_end->count; f->done += f->blocks) {
        f->blocks = min(next_bio_pages(file), f->io_end->count - f->done);
        if (f->done + f->blocks == f->io_end->count)
            ext4_close_handle(fs, &f->handle);
        AWAIT(ext4_io_submit(thread, f->io_end, first + f->done, f->blocks, cause));
    }
    *submitted = f->done;
    batch_put(&f->io_end->batch);
    END;
}

// data=journal: a sync commits the pages first. Any that are changed again meanwhile stay.
static step_t commit_pinned(thread_t *thread, file_t *file, int64_t first, rule_t work) {
    BEGIN_BARE(thread);
    AWAIT(jbd2_complete_transaction(thread, ext4_of(file)->journal, EXT4_I(file)->datasync_tid,
                                    work));
    const extent_t *extent = extent_at(&file->extents, first);
    if (extent->state.flags & EXTENT_PINNED)
        file_clear_flags(file, first, extent_end(extent) - first, EXTENT_TOWRITE);
    END;
}

step_t ext4_write_run(thread_t *thread, file_t *file, uint32_t tag, int64_t first, int64_t most,
                      const cause_t *cause, int64_t *submitted) {
    ext4_t *fs = ext4_of(file);
    BEGIN_BARE(thread);
    *submitted = 0;
    if (file == fs->bdev) {
        AWAIT(block_write_full_page(thread, fs, tag, first, cause, submitted));
    } else if (flags_at(file, first) & EXTENT_PINNED) {
        AWAIT(commit_pinned(thread, file, first, cause->rule));
    } else if ((flags_at(file, first) & EXTENT_MAPPED) && journals_data()) {
        // The kernel opens a handle here, and so begins a transaction even if that stays empty.
        // A page may join it at any time, so none is taken before the queue has room for it.
        if (!fs->journal->needs_checkpoint)
            jbd2_get_transaction(fs->journal);
        AWAIT(file_write_run(thread, file, tag | EXTENT_MAPPED, first, most, cause, submitted));
    } else if (flags_at(file, first) & EXTENT_MAPPED) {
        *submitted = blocks_with(file, first, min(most, next_bio_pages(file)),
                                 tag | EXTENT_MAPPED | EXTENT_WRITEBACK, tag | EXTENT_MAPPED);
        AWAIT(submit_whole(thread, file, first, *submitted, cause, NULL));
    } else {
        AWAIT(mpage_map_and_submit_extent(thread, file, tag, first, most, cause, submitted));
    }
    END;
}

// ext4_write_begin() has given the blocks their places.
step_t ext4_direct_io(thread_t *thread, file_t *file, op_t op, int64_t first, int64_t count,
                      io_batch_t *batch) {
    cause_t cause = cause_comparing(RULE_DIRECT, file->queue->device.id, 0, 0);
    BEGIN_BARE(thread);
    if (op == OP_WRITE && blocks_with(file, first, count, EXTENT_UNWRITTEN, 0) < count)
        AWAIT(submit_whole(thread, file, first, count, &cause, batch));
    else
        AWAIT(file_submit_direct(thread, file, op, first, count, batch));
    END;
}

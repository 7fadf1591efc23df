// vn_write() of kern/vfs_vnops.c, and the file system's write and read under it.
//
// The vnode stays locked for the whole of a write(), sleeps included. A piece that reaches the end
// of its block goes to the clustering code, and any other just stays dirty. Allocating a block
// dirties the bitmap and an index block; that part is a plain file system of our own devising.
#include "kernels/freebsd/operations.h"

#include "fs/layout.h"
#include "kernels/freebsd/bdwrite.h"
#include "kernels/freebsd/buf.h"
#include "kernels/freebsd/bufdaemon.h"
#include "kernels/freebsd/cluster.h"
#include "kernels/freebsd/wbuild.h"
#include "mm/file_io.h"
#include "mm/reclaim.h"
#include "mm/reserve.h"

#define SEQUENTIAL_UNIT 16384
#define IO_SEQMAX 127
#define BALLOC_BUFFERS 3 // The superblock, the bitmap and an index block.

// Scores how sequential an open file's calls have been. 0 if this one is not.
static int64_t sequential_heuristic(vnode_t *vp, int64_t offset, int64_t bytes) {
    bool sequential = offset == vp->f_nextoff || (offset == 0 && vp->f_seqcount > 0);
    vp->f_nextoff = offset + bytes;
    if (!sequential) {
        vp->f_seqcount = vp->f_seqcount > 1 ? 1 : 0; // It takes two seeks to lose all credit.
        return 0;
    }
    vp->f_seqcount = min(vp->f_seqcount + div_round_up(bytes, SEQUENTIAL_UNIT), IO_SEQMAX);
    return vp->f_seqcount;
}

static bool out_of_buffers(int64_t bytes) {
    return bio->nr_bufs >= settings->machine.nbuf ||
           tally_level(&cache->tally) + bytes > settings->machine.dirtyable_bytes;
}

static const buf_t *oldest_flushable(void) {
    list_for_each (bp, &bio->dirty_queue, buf_t, on_queue)
        if (buf_is_flushable(bp))
            return bp;
    return NULL;
}

// getnewbuf(), much simplified. It is called with no buffer locked.
static step_t wait_for_buffers(thread_t *thread, const vnode_t *vp, int64_t bytes) {
    cause_t cause = cause_on(vp, RULE_NO_BUFFERS, bio->nr_bufs, settings->machine.nbuf);
    const buf_t **oldest = NULL;
    BEGIN(thread, oldest);
    while (out_of_buffers(bytes)) {
        if ((*oldest = oldest_flushable()))
            AWAIT(vfs_bio_awrite(thread, *oldest, cause));
        if (out_of_buffers(bytes))
            AWAIT(sleep_on(thread, &bio->needsbuffer, THREAD_WAITING_IO, cause));
    }
    END;
}

// Sets memory aside for a block. Unless that has a buffer already, it first waits for the room.
static step_t reserve_buffers(thread_t *thread, const vnode_t *vp, const file_t *file, int64_t lbn,
                              int64_t bytes) {
    BEGIN_BARE(thread);
    while (!incore(file, lbn)) {
        AWAIT(wait_for_buffers(thread, vp, bytes));
        if (unreserved_bytes() >= bytes)
            break;
        AWAIT(wait_for_reserved_memory(thread, file->queue->device.id));
    }
    reserve_memory(bytes);
    END;
}

// Locks a buffer on behalf of the vnode's writer.
static step_t getblk_for(thread_t *thread, vnode_t *vp, file_t *file, int64_t block) {
    vp->wanted = file_block_kind(file, block);
    vp->wanted_block = block;
    return getblk(thread, file, block);
}

static step_t change_metadata(thread_t *thread, vnode_t *vp, file_t *file, int64_t block) {
    BEGIN_BARE(thread);
    AWAIT(getblk_for(thread, vp, file, block));
    file_dirty(file, block * block_size(), block_size());
    file_acknowledge(file);
    END;
}

static step_t balloc(thread_t *thread, vnode_t *vp, int64_t lbn) {
    file_t *device = vp->devvp->file;
    file_t *index = vp->file->index;
    int64_t listed_in = index_block_of(vp->file, lbn);
    BEGIN_BARE(thread);
    // The superblock changes with a file's first block, and with each new index block.
    bool begins_a_run = listed_in == NONE
                            ? vp->file->size_bytes == 0
                            : extent_at(&index->extents, listed_in)->state.version == 0;
    if (begins_a_run) {
        AWAIT(change_metadata(thread, vp, device, SUPERBLOCK_BLOCK));
        AWAIT(bdwrite(thread, device, SUPERBLOCK_BLOCK));
    }
    AWAIT(change_metadata(thread, vp, device, BITMAP_BLOCK));
    AWAIT(bdwrite(thread, device, BITMAP_BLOCK));
    if (listed_in != NONE) {
        // Not bdwrite(), so it passes by the guard. Kraus's counts suggest that his file system did
        // this.
        AWAIT(change_metadata(thread, vp, index, listed_in));
        AWAIT(bdirty(thread, index, listed_in));
        bqrelse(thread, incore(index, listed_in));
    }
    END;
}

static bool is_hole(const file_t *file, int64_t lbn) {
    return extent_at(&file->extents, lbn)->state.version == 0;
}

// The most that writing to a block can add to what is unsaved.
static int64_t bytes_needed(const file_t *file, int64_t lbn) {
    int64_t buffers = is_hole(file, lbn) ? 1 + BALLOC_BUFFERS : 1;
    return min(buffers * block_size(), settings->machine.dirtyable_bytes);
}

static bool is_synchronous(const process_t *process) {
    return settings->fs.mount == MOUNT_SYNC || process->o_sync;
}

// What becomes of a block that has just been written to.
static step_t release_block(process_t *process, vnode_t *vp, int64_t lbn, bool filled,
                            int64_t seqcount) {
    thread_t *thread = &process->thread;
    const sysctl_settings_t *vfs = &settings->sysctl;
    bool completed = filled && settings->run.fix != FIX_DELAY_FULL_BLOCKS;
    int64_t *dirty = NULL;
    BEGIN(thread, dirty);
    *dirty = bio->numdirtybuffers;
    if (is_synchronous(process)) {
        AWAIT(bwrite(thread, vp->file, lbn, cause_on(vp, RULE_SYNC_MOUNT, 0, 0)));
    } else if (bio->version->limits_dirty_buffers && *dirty >= vfs->hidirtybuffers) {
        AWAIT(bawrite(thread, vp->file, lbn,
                      cause_on(vp, RULE_OVER_HIGH, *dirty, vfs->hidirtybuffers)));
    } else if (completed && settings->fs.mount == MOUNT_NOCLUSTERW) {
        AWAIT(bawrite(thread, vp->file, lbn, cause_on(vp, RULE_NO_CLUSTERING, 0, 0)));
    } else if (!filled && bio->version->has_o_direct && process->o_direct) {
        AWAIT(bawrite(thread, vp->file, lbn, cause_on(vp, RULE_DIRECT, 0, 0)));
    } else {
        incore(vp->file, lbn)->clusterok = true;
        AWAIT(completed ? cluster_write(thread, vp, lbn, seqcount)
                        : bdwrite(thread, vp->file, lbn));
    }
    END;
}

// For the View: a call that does not start where the last write ended follows a seek.
static void note_position(vnode_t *vp, int64_t offset) {
    bool sought = offset != vp->written_to && vp->block != NONE;
    vp->seek_from = sought ? vp->block : NONE;
}

step_t vn_write(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    thread_t *thread = &process->thread;
    vnode_t *vp = vnode_of(file);
    struct {
        int64_t from, to, lbn, seqcount, reserved;
    } *f = NULL;
    BEGIN(thread, f);
    AWAIT(bwillwrite(thread, vp));
    AWAIT(mutex_lock(thread, &file->lock, FN_WRITE));
    f->seqcount = sequential_heuristic(vp, offset, bytes);
    note_position(vp, offset);
    for (f->from = offset; f->from < offset + bytes; f->from = f->to) {
        f->lbn = f->from / block_size();
        f->to = min((f->lbn + 1) * block_size(), offset + bytes);
        f->reserved = bytes_needed(file, f->lbn);
        AWAIT(reserve_buffers(thread, vp, file, f->lbn, f->reserved));
        if (is_hole(file, f->lbn))
            AWAIT(balloc(thread, vp, f->lbn));
        AWAIT(getblk_for(thread, vp, file, f->lbn));
        vp->block = f->lbn;
        AWAIT(process_copy(process, f->to - f->from));
        file_dirty(file, f->from, f->to - f->from);
        unreserve_memory(f->reserved);
        reclaim_clean_blocks();
        AWAIT(release_block(process, vp, f->lbn, f->to % block_size() == 0, f->seqcount));
    }
    if (is_synchronous(process)) {
        AWAIT(reserve_buffers(thread, vp, vp->devvp->file, INODE_BLOCK, block_size()));
        AWAIT(change_metadata(thread, vp, vp->devvp->file, INODE_BLOCK));
        unreserve_memory(block_size());
        AWAIT(bwrite(thread, vp->devvp->file, INODE_BLOCK, cause_on(vp, RULE_SYNC_MOUNT, 0, 0)));
    }
    vp->written_to = offset + bytes;
    file_acknowledge(file);
    mutex_unlock(thread, &file->lock);
    END;
}

// One request can cover no more than one index block lists.
static int64_t run_end(int64_t offset) {
    int64_t run_bytes = block_size() / INDEX_ENTRY_BYTES * block_size();
    return (offset / run_bytes + 1) * run_bytes;
}

// What is missing is fetched a run at a time. A block that is being written has to be waited for.
step_t vn_read(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    thread_t *thread = &process->thread;
    vnode_t *vp = vnode_of(file);
    struct {
        int64_t from, to, lbn, end;
    } *f = NULL;
    BEGIN(thread, f);
    sequential_heuristic(vp, offset, bytes);
    note_position(vp, offset);
    for (f->from = offset; f->from < offset + bytes; f->from = f->to) {
        f->to = piece_end(f->from, min(offset + bytes, run_end(f->from)));
        f->end = div_round_up(f->to, block_size());
        AWAIT(file_read_missing(thread, file, f->from / block_size(), f->end, RULE_READ));
        reclaim_clean_blocks();
        AWAIT(file_wait_for_io(thread, file, f->from / block_size(), f->end, EXTENT_LOCKED,
                               RULE_READ));
        for (f->lbn = f->from / block_size(); vp->numoutput > 0 && f->lbn < f->end; f->lbn++) {
            if (incore(file, f->lbn)) {
                AWAIT(getblk_for(thread, vp, file, f->lbn));
                bqrelse(thread, incore(file, f->lbn));
            }
        }
        AWAIT(process_copy(process, f->to - f->from));
    }
    END;
}

// Its index blocks are left as they are, for the next file in its place.
step_t vinvalbuf(process_t *process, file_t *file) {
    thread_t *thread = &process->thread;
    vnode_t *vp = vnode_of(file);
    int64_t *lbn = NULL;
    BEGIN(thread, lbn);
    AWAIT(mutex_lock(thread, &file->lock, FN_UNLINK));
    for (const extent_t *unsaved = NULL;
         (unsaved = extent_find(&file->extents, 0, EXTENT_DIRTY | EXTENT_WRITEBACK));) {
        *lbn = unsaved->first;
        AWAIT(getblk_for(thread, vp, file, *lbn));
        bundirty(incore(file, *lbn));
        file_discard(file, *lbn, 1);
        bqrelse(thread, incore(file, *lbn));
    }
    file_discard(file, 0, file_blocks(file));
    vp->v_clen = 0;
    mutex_unlock(thread, &file->lock);
    END;
}

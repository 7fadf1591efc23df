// getblk(), bqrelse(), bufdone() and their kin, of kern/vfs_bio.c.
// Leaves out reading a block before part of it is overwritten.
#include "kernels/freebsd/buf.h"

#include "kernels/freebsd/dirty_queue.h"
#include "machine/sched.h"
#include "mm/file_io.h"

static buf_t **chain_of(const file_t *file, int64_t block) {
    buf_t **link = &bio->hash[(block + INT64_C(7919) * file->id) & (bio->hash_size - 1)];
    while (*link && ((*link)->file != file || (*link)->block != block))
        link = &(*link)->hash_next;
    return link;
}

buf_t *incore(const file_t *file, int64_t block) {
    return *chain_of(file, block);
}

static buf_t *find_or_create(file_t *file, int64_t block) {
    buf_t **link = chain_of(file, block);
    if (!*link) {
        *link = pool_alloc(&bio->bufs, sizeof(buf_t));
        **link = (buf_t){.vp = vnode_of(file),
                         .file = file,
                         .block = block,
                         .lock.lock_class = LOCK_BUFFER_LOCK};
        bio->nr_bufs++;
    }
    return *link;
}

step_t getblk(thread_t *thread, file_t *file, int64_t block) {
    BEGIN_BARE(thread);
    thread->awaited_file = file;
    thread->awaited_block = block;
    AWAIT(mutex_lock(thread, &find_or_create(file, block)->lock, FN_GETBLK));
    END;
}

void bqrelse(thread_t *thread, buf_t *bp) {
    mutex_unlock(thread, &bp->lock);
    if (bp->delwri) {
        dirty_queue_remove(bp);
        dirty_queue_add(bp);
        bp->skip = SKIP_NONE;
    } else if (!bp->lock.owner) {
        *chain_of(bp->file, bp->block) = bp->hash_next;
        pool_free(&bio->bufs, bp);
        bio->nr_bufs--;
        wake_up_all(&bio->needsbuffer);
    }
}

// Index blocks count down from -1, so the newest of them sorts first of all.
static int64_t lbn_of(const buf_t *bp) {
    return bp->file->kind == BUFFER_INDEX ? -1 - bp->block : bp->block;
}

// The counted buffer of the same file with the next higher block, or NULL.
static buf_t *next_dirty(const buf_t *bp) {
    for (int64_t block = bp->block + 1;; block++) {
        const extent_t *dirty = extent_find(&bp->file->extents, block, EXTENT_DIRTY);
        if (!dirty)
            return NULL;
        block = max(block, dirty->first);
        buf_t *next = incore(bp->file, block);
        if (next && next->delwri)
            return next;
    }
}

// What it belongs behind on its vnode's list. NULL means the head.
static link_t *predecessor(const buf_t *bp) {
    const list_t *dirty = &bp->vp->dirty;
    if (list_empty(dirty) || lbn_of(list_last(dirty, buf_t, on_vnode)) < lbn_of(bp))
        return dirty->tail;
    buf_t *next = next_dirty(bp);
    if (bp->file->kind == BUFFER_INDEX)
        return next ? &next->on_vnode : NULL;
    SIM_ASSERT(next);
    return next->on_vnode.prev;
}

bool buf_count_dirty(buf_t *bp) {
    if (bp->delwri)
        return false;
    vnode_t *vp = bp->vp;
    if (list_empty(&vp->dirty)) {
        vp->dirty_since_ns = now_ns();
        list_add_tail(&bio->worklist, &vp->on_worklist);
    }
    list_add_after(&vp->dirty, predecessor(bp), &bp->on_vnode);
    dirty_queue_add(bp);
    bp->delwri = true;
    bio->numdirtybuffers++;
    return true;
}

void bundirty(buf_t *bp) {
    if (!bp->delwri)
        return;
    bp->delwri = false;
    dirty_queue_remove(bp);
    list_del(&bp->vp->dirty, &bp->on_vnode);
    if (list_empty(&bp->vp->dirty))
        list_del(&bio->worklist, &bp->vp->on_worklist);
    if (--bio->numdirtybuffers <= settings->sysctl.lodirtybuffers)
        wake_up_all(&bio->flswai);
}

static void hand_to_kernel(const thread_t *thread, buf_t *bp) {
    if (!bp->lock.owner)
        mutex_take(&bio->kernproc, &bp->lock, FN_BSTRATEGY);
    SIM_ASSERT(bp->lock.owner == thread || bp->lock.owner == &bio->kernproc);
    bp->lock.owner = &bio->kernproc;
    bp->vp->numoutput++;
    bundirty(bp);
}

step_t bstrategy(thread_t *thread, file_t *file, int64_t first, int64_t count, cause_t cause) {
    BEGIN_BARE(thread);
    for (int64_t block = first; block < first + count; block++)
        hand_to_kernel(thread, incore(file, block));
    AWAIT(cpu_burn(thread, FN_BSTRATEGY, count * settings->machine.submit_time_ns));
    // A device that takes less at a time gets it in pieces.
    AWAIT(file_write_range(thread, file, first, count, cause));
    queue_close_request(file->queue);
    AWAIT(maybe_preempt(thread));
    END;
}

void bufdone(const io_t *io) {
    for (int64_t block = io->first; io->op == OP_WRITE && block < io->first + io->count; block++) {
        buf_t *bp = incore(io->file, block);
        bp->vp->numoutput--;
        bp->clusterok = false;
        bqrelse(&bio->kernproc, bp);
    }
    if (io->file->queue->device.type->interrupts)
        sched_interrupt();
}

step_t bufwait(thread_t *thread, file_t *file, int64_t block) {
    BEGIN_BARE(thread);
    AWAIT(getblk(thread, file, block));
    bqrelse(thread, incore(file, block));
    END;
}

step_t maybe_preempt(thread_t *thread) {
    return settings->machine.full_preemption ? cond_resched(thread) : DONE;
}

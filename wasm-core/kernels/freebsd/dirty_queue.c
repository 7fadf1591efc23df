// The kernel looks at every buffer in every pass, and the simulated CPU pays for that. The engine
// need not: while a writer holds its vnode, pass after pass skips the same buffers. So in a long
// queue neighbours of one vnode are tied into bundles, and a bundle is skipped in one step.
#include "kernels/freebsd/dirty_queue.h"

#define BUNDLE_MAX 256
#define LONG_QUEUE 512

// A buffer is tied once, but skipped again and again. Where several locked vnodes alternate,
// bundles are small, and this bounds the cost of an event.
#define BUNDLES_PER_STRIDE 2048

static buf_t *after(const buf_t *bp) {
    return list_entry(bp->on_queue.next, buf_t, on_queue);
}

static buf_t *before(const buf_t *bp) {
    buf_t *prev = list_entry(bp->on_queue.prev, buf_t, on_queue);
    return prev == &bio->daemon.sentinel ? list_entry(prev->on_queue.prev, buf_t, on_queue) : prev;
}

static void leave_bundle(buf_t *bp) {
    bundle_t *bundle = bp->bundle;
    bp->bundle = NULL;
    if (bundle && --bundle->count == 0)
        pool_free(&bio->bundles, bundle);
    else if (bundle && bundle->last == bp)
        bundle->last = before(bp);
}

void dirty_queue_add(buf_t *bp) {
    list_add_tail(&bio->dirty_queue, &bp->on_queue);
}

void dirty_queue_remove(buf_t *bp) {
    leave_bundle(bp);
    list_del(&bio->dirty_queue, &bp->on_queue);
}

skip_t reason_to_skip(const buf_t *bp) {
    if (bp->lock.owner)
        return SKIP_BUFFER_LOCKED;
    return bp->vp->file->lock.owner ? SKIP_VNODE_LOCKED : SKIP_NONE;
}

// Ties a buffer to the one before it, if there is room for it and for all of its own bundle.
// Returns whether it is instead the first of a bundle that stays as it is.
static bool tie(buf_t *bp) {
    const buf_t *prev = before(bp);
    bundle_t *open = prev && prev->vp == bp->vp ? prev->bundle : NULL;
    if (open && open == bp->bundle)
        return false;
    if (!open || open->count + (bp->bundle ? bp->bundle->count : 1) > BUNDLE_MAX) {
        if (bp->bundle)
            return true;
        open = pool_new(&bio->bundles, bundle_t);
    }
    leave_bundle(bp);
    bp->bundle = open;
    open->last = bp;
    open->count++;
    return false;
}

buf_t *take_stride(bufdaemon_t *daemon) {
    bool is_long = bio->numdirtybuffers >= LONG_QUEUE;
    buf_t *last = &daemon->sentinel;
    buf_t *found = NULL;
    daemon->stride = 0;
    for (int bundles = 0; !found && after(last) && bundles < BUNDLES_PER_STRIDE;) {
        buf_t *bp = last = after(last);
        int64_t count = 1;
        if (is_long && bp->vp->file->lock.owner && tie(bp)) {
            bp->bundle->skipped_in = daemon->passes;
            bundles++;
            count = bp->bundle->count;
            last = bp->bundle->last;
        }
        bp->skip = reason_to_skip(bp);
        bp->skipped_in = daemon->passes;
        found = bp->skip == SKIP_NONE ? bp : NULL;
        daemon->skipped += found ? 0 : count;
        daemon->stride += count;
    }
    daemon->stride_is_partial = !found && after(last);
    if (last != &daemon->sentinel) {
        list_del(&bio->dirty_queue, &daemon->sentinel.on_queue);
        list_add_after(&bio->dirty_queue, &last->on_queue, &daemon->sentinel.on_queue);
    }
    return found;
}

skip_t latest_skip(const bufdaemon_t *daemon, const buf_t *bp) {
    if (bp->skipped_in == daemon->passes)
        return bp->skip;
    return bp->bundle && bp->bundle->skipped_in == daemon->passes ? SKIP_VNODE_LOCKED : SKIP_NONE;
}

// cluster_write() of kern/vfs_cluster.c.
//
// A vnode remembers one open cluster: a run of blocks that were filled one after another. It is
// pushed when it is as large as a request may be, or when the writer moves elsewhere. Block 0 is
// the exception: it wipes the record first, so the cluster is forgotten and its buffers stay dirty.
// From 2012 only writers that look sequential push. Leaves out moving blocks to make them adjacent.
#include "kernels/freebsd/cluster.h"

#include "kernels/freebsd/bdwrite.h"
#include "kernels/freebsd/wbuild.h"
#include "sim/trace.h"

static void note(vnode_t *vp, cluster_event_t event, int64_t lbn) {
    vp->event = event;
    vp->event_block = lbn;
}

static void note_closed(vnode_t *vp, cluster_event_t how, rule_t rule, int64_t last) {
    vp->closed = (closed_cluster_t){vp->v_cstart, last - vp->v_cstart + 1, now_ns(), how, rule};
}

// Pushes from v_cstart to the given block.
static step_t push(thread_t *thread, vnode_t *vp, int64_t last, cause_t cause) {
    BEGIN_BARE(thread);
    note_closed(vp, CLUSTER_EVENT_PUSHED, cause.rule, last);
    trace_emit(TRACE_CLUSTER_PUSH, thread->id, vp->closed.first, vp->closed.blocks, cause.rule);
    AWAIT(cluster_wbuild(thread, vp->file, vp->v_cstart, last + 1, cause));
    END;
}

static bool sequential_enough(int64_t seqcount, int64_t above) {
    return !bio->version->weighs_sequence || (settings->sysctl.write_behind && seqcount > above);
}

// Whether the open cluster is pushed when a block comes that does not continue it.
static bool pushed_on_leaving(const vnode_t *vp, int64_t lbn, int64_t seqcount) {
    bool single = vp->v_lastw == vp->v_cstart;
    if (settings->fs.mount == MOUNT_ASYNC ||
        (single && settings->run.fix == FIX_KEEP_SINGLE_BLOCKS))
        return false;
    // The file grows in order, and only the place on the device is broken.
    bool appending = lbn == vp->v_lastw + 1 && lbn + 1 >= file_blocks(vp->file) &&
                     vp->v_lastw - vp->v_cstart + 1 < vp->v_clen;
    return sequential_enough(seqcount, appending ? 1 : 0);
}

static void forget_cluster(const thread_t *thread, vnode_t *vp) {
    if (vp->v_clen != 0) {
        note_closed(vp, CLUSTER_EVENT_FORGOTTEN, RULE_NONE, vp->v_lastw);
        vp->forgotten = vp->closed;
        note(vp, CLUSTER_EVENT_FORGOTTEN, 0);
        trace_emit(TRACE_CLUSTER_FORGOTTEN, thread->id, vp->closed.first, vp->closed.blocks, 0);
    }
    vp->v_lasta = vp->v_clen = vp->v_cstart = vp->v_lastw = 0;
}

static bool continues_cluster(const vnode_t *vp, int64_t lbn) {
    return vp->v_clen != 0 && lbn == vp->v_lastw + 1 &&
           file_sector(vp->file, lbn) == vp->v_lasta + block_size() / SECTOR_SIZE;
}

step_t cluster_write(thread_t *thread, vnode_t *vp, int64_t lbn, int64_t seqcount) {
    BEGIN_BARE(thread);
    note(vp, CLUSTER_EVENT_OPENED, lbn);
    if (lbn == 0 && settings->run.fix != FIX_PUSH_AT_BLOCK_0)
        forget_cluster(thread, vp);

    if (!continues_cluster(vp, lbn)) {
        if (vp->v_clen != 0 && pushed_on_leaving(vp, lbn, seqcount)) {
            note(vp, CLUSTER_EVENT_PUSHED, lbn);
            AWAIT(push(thread, vp, vp->v_lastw, cause_on(vp, RULE_CLUSTER_LEFT, lbn, vp->v_lastw)));
        } else if (vp->v_clen != 0) {
            note(vp, CLUSTER_EVENT_KEPT, lbn);
            note_closed(vp, CLUSTER_EVENT_KEPT, RULE_CLUSTER_LEFT, vp->v_lastw);
        }
        vp->v_cstart = vp->v_lastw = lbn;
        vp->v_clen = settings->fs.iosize_max_bytes / block_size() - 1;
        AWAIT(bdwrite(thread, vp->file, lbn));
    } else {
        note(vp, CLUSTER_EVENT_GROWN, lbn);
        vp->v_lastw = lbn;
        AWAIT(bdwrite(thread, vp->file, lbn));
        if (lbn == vp->v_cstart + vp->v_clen) {
            note(vp, sequential_enough(seqcount, 1) ? CLUSTER_EVENT_PUSHED : CLUSTER_EVENT_KEPT,
                 lbn);
            note_closed(vp, CLUSTER_EVENT_KEPT, RULE_CLUSTER_FULL, lbn);
            if (sequential_enough(seqcount, 1))
                AWAIT(push(thread, vp, lbn,
                           cause_on(vp, RULE_CLUSTER_FULL, vp->v_clen + 1, vp->v_clen + 1)));
            vp->v_clen = 0;
            vp->v_cstart = lbn + 1;
        }
    }
    vp->v_lasta = file_sector(vp->file, lbn);
    END;
}

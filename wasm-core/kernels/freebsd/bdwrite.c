// bdwrite(), bawrite() and bwrite() of kern/vfs_bio.c, and the guard bufbdflush().
#include "kernels/freebsd/bdwrite.h"

#include "kernels/freebsd/buf.h"
#include "kernels/freebsd/bufdaemon.h"
#include "kernels/freebsd/wbuild.h"

#define ALT_FLUSH_MARGIN 10

static cause_t over_thresh(const vnode_t *vp, int64_t dirty) {
    return cause_on(vp, RULE_OVER_FILE_THRESH, dirty, settings->sysctl.dirtybufthresh);
}

// bufdaemon cannot touch a locked vnode, so its writer must keep its count down. The first buffer
// of the list is the newest index block, if that is dirty, and the next block will dirty it again.
static step_t bufbdflush(thread_t *thread, vnode_t *vp) {
    struct {
        int64_t dirty;
        const buf_t *victim;
    } *f = NULL;
    BEGIN(thread, f);
    f->dirty = vp->dirty.length;
    if (f->dirty > settings->sysctl.dirtybufthresh + ALT_FLUSH_MARGIN) {
        bio->altbufferflushes++;
        AWAIT(flush_vnode(thread, vp, over_thresh(vp, f->dirty)));
    } else if (f->dirty > settings->sysctl.dirtybufthresh && (f->victim = first_flushable(vp))) {
        bio->dirtybufferflushes++;
        AWAIT(vfs_bio_awrite(thread, f->victim, over_thresh(vp, f->dirty)));
    }
    END;
}

step_t bdirty(thread_t *thread, file_t *file, int64_t block) {
    BEGIN_BARE(thread);
    if (buf_count_dirty(incore(file, block)))
        AWAIT(bd_wakeup(thread, wake_level()));
    END;
}

step_t bdwrite(thread_t *thread, file_t *file, int64_t block) {
    BEGIN_BARE(thread);
    if (bio->version->limits_dirty_buffers)
        AWAIT(bufbdflush(thread, vnode_of(file)));
    AWAIT(bdirty(thread, file, block));
    bqrelse(thread, incore(file, block));
    AWAIT(bd_wakeup(thread, wake_level()));
    END;
}

step_t bawrite(thread_t *thread, file_t *file, int64_t block, cause_t cause) {
    return bstrategy(thread, file, block, 1, cause);
}

step_t bwrite(thread_t *thread, file_t *file, int64_t block, cause_t cause) {
    BEGIN_BARE(thread);
    AWAIT(bawrite(thread, file, block, cause));
    AWAIT(bufwait(thread, file, block));
    END;
}

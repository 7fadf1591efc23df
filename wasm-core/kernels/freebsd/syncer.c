// The syncer of kern/vfs_subr.c, fsync() and sync().
//
// Once a second the syncer writes the files that have been dirty for long enough, and skips any
// that is locked. Metadata has a round of its own. Neither call empties a device's own cache, and
// sync() here waits, as it does when unmounting.
#include "kernels/freebsd/operations.h"

#include "kernels/freebsd/buf.h"
#include "kernels/freebsd/wbuild.h"
#include "machine/sched.h"
#include "mm/file_io.h"

static vnode_t *first_due(int64_t before_ns) {
    list_for_each (vp, &bio->worklist, vnode_t, on_worklist) {
        if (vp->dirty_since_ns > before_ns)
            break;
        if (vp != vp->devvp && !vp->file->lock.owner)
            return vp;
    }
    return NULL;
}

static step_t sync_vnode(thread_t *thread, vnode_t *vp) {
    BEGIN_BARE(thread);
    mutex_take(thread, &vp->file->lock, FN_SCHED_SYNC);
    AWAIT(flush_vnode(thread, vp, cause_on(vp, RULE_EXPIRED, 0, settings->fs.sync_interval_ns)));
    // If anything is left, it goes to the back of the line.
    if (!list_empty(&vp->dirty)) {
        vp->dirty_since_ns = now_ns();
        list_del(&bio->worklist, &vp->on_worklist);
        list_add_tail(&bio->worklist, &vp->on_worklist);
    }
    mutex_unlock(thread, &vp->file->lock);
    END;
}

static step_t sched_sync(thread_t *thread) {
    const fs_settings_t *fs = &settings->fs;
    struct {
        int64_t round_ns, metadata_ns;
        vnode_t *vp;
    } *f = NULL;
    BEGIN(thread, f);
    for (f->metadata_ns = fs->sync_start_ns;;) {
        f->round_ns = (now_ns() / NS_PER_S + 1) * NS_PER_S;
        AWAIT(sleep_until(thread, THREAD_SLEEPING, f->round_ns, cause_of(RULE_NO_WORK)));
        while ((f->vp = first_due(f->round_ns - fs->sync_interval_ns)))
            AWAIT(sync_vnode(thread, f->vp));
        if (now_ns() < f->metadata_ns)
            continue;
        f->metadata_ns += fs->sync_interval_ns;
        for (f->vp = bio->devvps; f->vp < bio->devvps + settings->nr_devices; f->vp++)
            if (!f->vp->file->lock.owner)
                AWAIT(sync_vnode(thread, f->vp));
    }
    END;
}

void syncer_start(void) {
    daemon_start(&bio->syncer, sched_sync, ROLE_SYNCER, NONE, PRIO_SYNCER, true);
}

// Waits for each buffer of a file that is on its way, in order of block.
static step_t wait_for_output(thread_t *thread, file_t *file) {
    int64_t *block = NULL;
    BEGIN(thread, block);
    for (;; ++*block) {
        const extent_t *unsaved =
            extent_find(&file->extents, *block, EXTENT_DIRTY | EXTENT_WRITEBACK);
        if (!unsaved)
            break;
        *block = max(*block, unsaved->first);
        if (incore(file, *block)->lock.owner == &bio->kernproc)
            AWAIT(bufwait(thread, file, *block));
    }
    END;
}

static step_t fsync_vnode(thread_t *thread, vnode_t *vp, rule_t rule) {
    BEGIN_BARE(thread);
    AWAIT(mutex_lock(thread, &vp->file->lock, FN_FSYNC));
    AWAIT(flush_vnode(thread, vp, cause_on(vp, rule, 0, 0)));
    AWAIT(wait_for_output(thread, vp->file));
    if (vp->file->index)
        AWAIT(wait_for_output(thread, vp->file->index));
    mutex_unlock(thread, &vp->file->lock);
    END;
}

step_t vop_fsync(process_t *process, file_t *file) {
    return fsync_vnode(&process->thread, vnode_of(file), RULE_FSYNC);
}

// Index blocks go with the file that they list.
static bool has_unsaved_buffers(const file_t *file) {
    const vnode_t *vp = vnode_of(file);
    return file->kind != BUFFER_INDEX &&
           (vp->numoutput > 0 || file->tally.dirty > 0 || !list_empty(&vp->dirty));
}

step_t vfs_sync(process_t *process) {
    file_t **file = NULL;
    BEGIN(&process->thread, file);
    walk_files (*file, &cache->files, id)
        if (has_unsaved_buffers(*file))
            AWAIT(fsync_vnode(&process->thread, vnode_of(*file), RULE_SYNC));
    END;
}

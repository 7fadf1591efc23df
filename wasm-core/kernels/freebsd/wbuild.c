// cluster_wbuild() of kern/vfs_cluster.c, and vfs_bio_awrite() of kern/vfs_bio.c.
#include "kernels/freebsd/wbuild.h"

#include "kernels/freebsd/buf.h"

static bool clusterable(const file_t *file, int64_t block) {
    const buf_t *bp = block >= 0 ? incore(file, block) : NULL;
    return bp && bp->clusterok && buf_is_flushable(bp);
}

static bool adjacent(const file_t *file, int64_t block) {
    return file_sector(file, block + 1) == file_sector(file, block) + block_size() / SECTOR_SIZE;
}

static int64_t pages_spanned(int64_t first, int64_t end) {
    return div_round_up(end * block_size(), PAGE_SIZE) - first * block_size() / PAGE_SIZE;
}

// The kernel adds a buffer's pages to those it has, even if it has them already. So small blocks
// stop one short of the last page: 64 of 512 bytes under a limit of 32 KiB leave as 57 and 7.
static int64_t request_length(const file_t *file, int64_t first, int64_t end) {
    int64_t next = first + 1;
    while (next < end && clusterable(file, first) && clusterable(file, next) &&
           adjacent(file, next - 1) &&
           pages_spanned(first, next) + pages_spanned(next, next + 1) <=
               settings->fs.iosize_max_bytes / PAGE_SIZE)
        next++;
    return next - first;
}

step_t cluster_wbuild(thread_t *thread, file_t *file, int64_t first, int64_t end, cause_t cause) {
    struct {
        int64_t block, count;
    } *f = NULL;
    BEGIN(thread, f);
    for (f->block = first; f->block < end; f->block += f->count) {
        f->count = 1;
        if (!buf_is_flushable(incore(file, f->block)))
            continue;
        f->count = request_length(file, f->block, end);
        AWAIT(bstrategy(thread, file, f->block, f->count, cause));
    }
    END;
}

step_t vfs_bio_awrite(thread_t *thread, const buf_t *bp, cause_t cause) {
    struct {
        file_t *file;
        int64_t first, end;
    } *f = NULL;
    BEGIN(thread, f);
    f->file = bp->file;
    f->first = bp->block;
    f->end = bp->block + 1;
    if (bp->clusterok) {
        int64_t most = MAXPHYS / block_size();
        while (f->end - f->first < most && clusterable(f->file, f->end) &&
               adjacent(f->file, f->end - 1))
            f->end++;
        while (f->end - f->first < most && clusterable(f->file, f->first - 1) &&
               adjacent(f->file, f->first - 1))
            f->first--;
    }
    AWAIT(cluster_wbuild(thread, f->file, f->first, f->end, cause));
    END;
}

buf_t *first_flushable(const vnode_t *vp) {
    list_for_each (bp, &vp->dirty, buf_t, on_vnode)
        if (buf_is_flushable(bp))
            return bp;
    return NULL;
}

// It makes no more writes than there were buffers, so a busy writer cannot keep it going for ever.
step_t flush_vnode(thread_t *thread, vnode_t *vp, cause_t cause) {
    struct {
        int64_t left;
        const buf_t *bp;
    } *f = NULL;
    BEGIN(thread, f);
    for (f->left = vp->dirty.length; f->left > 0 && (f->bp = first_flushable(vp)); f->left--)
        AWAIT(vfs_bio_awrite(thread, f->bp, cause));
    END;
}

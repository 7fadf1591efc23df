// Turns dirty buffers into requests. None of these waits for the writes to complete.
#pragma once

#include "kernels/freebsd/state.h"

// Sends out the blocks of a range that are dirty and unlocked, in as few requests as it can.
step_t cluster_wbuild(thread_t *thread, file_t *file, int64_t first, int64_t end, cause_t cause);

// Sends out a dirty, unlocked buffer together with its neighbours. `bp` is read only at first.
step_t vfs_bio_awrite(thread_t *thread, const buf_t *bp, cause_t cause);

// The first buffer of the vnode's list that is dirty and unlocked, or NULL.
buf_t *first_flushable(const vnode_t *vp);

// Sends out the vnode's dirty buffers that are unlocked, in the order of its list.
step_t flush_vnode(thread_t *thread, vnode_t *vp, cause_t cause);

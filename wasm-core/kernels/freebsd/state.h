// The state of FreeBSD's buffer cache, under the kernel's names.
//
// Every version has clustering and the syncer, and freebsd_version_t says what else. A buf_t exists
// only while its block is dirty or locked; the core's extents remember clean ones.
// Leaves out soft updates, block reallocation, hirunningspace, read-ahead and the VM system.
#pragma once

#include "kernels/kernel.h"

#define MAXPHYS (128 * INT64_C(1024))

// All that differs between versions. Each has a file in versions/.
typedef struct {
    // bufdaemon with its two marks, and the guard in bdwrite() on each file's dirty buffers.
    bool limits_dirty_buffers;
    bool weighs_sequence; // Only a writer that looks sequential pushes its clusters.
    bool has_o_direct;
} freebsd_version_t;

// Neighbours in the dirty queue that have the same vnode: see dirty_queue.c.
typedef struct {
    struct buf *last;
    int64_t count, skipped_in;
} bundle_t;

typedef struct buf {
    struct vnode *vp;
    file_t *file; // Its vnode's data, or its vnode's index blocks.
    int64_t block;
    bool delwri, clusterok; // B_DELWRI and B_CLUSTEROK.
    lock_t lock;
    struct buf *hash_next;
    link_t on_vnode, on_queue; // While it is dirty.
    skip_t skip;               // Why the pass numbered `skipped_in` passed it by.
    int64_t skipped_in;
    bundle_t *bundle;
} buf_t;

// Some blocks that were an open cluster.
typedef struct {
    int64_t first, blocks, at_ns;
    cluster_event_t how;
    rule_t rule;
} closed_cluster_t;

typedef struct vnode {
    file_t *file;        // Its lock is the vnode lock.
    struct vnode *devvp; // Holds the metadata of the whole file system. A device's is itself.
    list_t dirty;        // By logical block number, so index blocks come first.
    int64_t dirty_since_ns;
    link_t on_worklist; // While it has dirty buffers.
    int64_t numoutput;  // Buffers in flight.

    // The open cluster. v_clen is its greatest length less one, or 0 if none is open.
    int64_t v_cstart, v_clen, v_lastw, v_lasta;
    int64_t f_nextoff, f_seqcount; // Of the one open file that each vnode has here.

    // Only the View needs these.
    int64_t block, written_to, wanted_block, seek_from, event_block;
    buffer_kind_t wanted;
    cluster_event_t event;
    closed_cluster_t closed, forgotten;
} vnode_t;

typedef struct {
    thread_t thread;
    wait_queue_t asleep;
    event_t timeout;
    lock_t bdlock;
    bool bd_request;
    buf_t sentinel; // Keeps its place in the dirty queue during a pass.
    bool scanning;
    int64_t stride;         // How many buffers before the sentinel it is now paying for.
    bool stride_is_partial; // It skipped them all, and has more to look at.
    int64_t passes, skipped, flushed, qsleeps;
} bufdaemon_t;

typedef struct {
    const freebsd_version_t *version;
    pool_t bufs, bundles;
    buf_t **hash;
    int64_t hash_size, nr_bufs;
    list_t dirty_queue; // Oldest release first.
    int64_t numdirtybuffers, dirtybufferflushes, altbufferflushes;
    wait_queue_t flswai, needsbuffer;
    thread_t kernproc; // Never runs. It stands as the owner of buffers in flight.
    list_t worklist;   // Dirty vnodes, oldest first.
    vnode_t *devvps;
    bufdaemon_t daemon;
    thread_t syncer;
    event_t interrupt;
} bio_t;

extern bio_t *bio;

static inline vnode_t *vnode_of(const file_t *file) {
    return file->kernel_data;
}

static inline int64_t block_size(void) {
    return settings->fs.block_size_bytes;
}

// The count of dirty buffers at which writers wake bufdaemon.
static inline int64_t wake_level(void) {
    return (settings->sysctl.lodirtybuffers + settings->sysctl.hidirtybuffers) / 2;
}

static inline cause_t cause_on(const vnode_t *vp, rule_t rule, int64_t value, int64_t limit) {
    return cause_comparing(rule, vp->file->queue->device.id, value, limit);
}

// Describes the dirty queue with bufdaemon's place in it, and one file with its open cluster.
#include "kernels/freebsd/operations.h"

#include "kernels/freebsd/dirty_queue.h"
#include "machine/sched.h"
#include "sim/output.h"

#define QUEUE_CELLS 150
#define BLOCKS_LEAST 16
#define BLOCKS_MOST 256

void freebsd_marks(int64_t bytes[MARK_COUNT]) {
    if (!bio->version->limits_dirty_buffers)
        return;
    bytes[MARK_LOW] = settings->sysctl.lodirtybuffers * block_size();
    bytes[MARK_WAKE] = wake_level() * block_size();
    bytes[MARK_FILE_THRESH] = settings->sysctl.dirtybufthresh * block_size();
    bytes[MARK_HIGH] = settings->sysctl.hidirtybuffers * block_size();
}

void freebsd_counters(int64_t values[COUNTER_COUNT]) {
    if (!bio->version->limits_dirty_buffers)
        return;
    values[COUNTER_QSLEEPS] = bio->daemon.qsleeps;
    values[COUNTER_PASSES] = bio->daemon.passes;
    values[COUNTER_DIRTYBUFFERFLUSHES] = bio->dirtybufferflushes;
    values[COUNTER_ALTBUFFERFLUSHES] = bio->altbufferflushes;
}

// The sentinel has been moved ahead. This many buffers before it are not yet paid for.
static int64_t unvisited(const bufdaemon_t *daemon) {
    int64_t each_ns = max(cpu_time_ns(settings->machine.scan_time_ns), 1);
    return min(div_round_up(thread_time_left_ns(&daemon->thread), each_ns), daemon->stride);
}

static void describe_queue(void) {
    const bufdaemon_t *daemon = &bio->daemon;
    int64_t cursor =
        daemon->scanning ? max(list_rank(&daemon->sentinel.on_queue) - unvisited(daemon), 0) : NONE;
    int64_t each =
        div_round_up(max(bio->numdirtybuffers,
                         bio->version->limits_dirty_buffers ? settings->sysctl.hidirtybuffers : 1),
                     QUEUE_CELLS);
    *output_add(view_buffers_t) = (view_buffers_t){
        .block_bytes = block_size(),
        .dirty = bio->numdirtybuffers,
        .each = each,
        .cursor = cursor,
        .passes = daemon->passes,
        .skipped = daemon->scanning ? min(daemon->skipped, cursor) : daemon->skipped,
        .flushed = daemon->flushed,
    };
    view_buffer_t *cell = NULL;
    int64_t rank = 0;
    list_for_each (bp, &bio->dirty_queue, buf_t, on_queue) {
        if (bp == &daemon->sentinel)
            continue;
        // A cell shows the first of its buffers, or metadata if it has any.
        if (rank % each == 0 || (bp->file->kind != BUFFER_DATA && cell->kind == BUFFER_DATA)) {
            const thread_t *owner = bp->vp->file->lock.owner;
            bool visited = cursor == NONE || rank < cursor;
            cell = rank % each == 0 ? output_add(view_buffer_t) : cell;
            *cell = (view_buffer_t){file_block_kind(bp->file, bp->block),
                                    bp->vp->file->task,
                                    bp->file->id,
                                    bp->block,
                                    visited ? latest_skip(daemon, bp) : SKIP_NONE,
                                    owner ? owner->id : NONE};
        }
        rank++;
    }
}

// The whole file if it is small, and else a stretch that moves on by a quarter of its length at a
// time.
static void describe_blocks(const vnode_t *vp) {
    const file_t *file = vp->file;
    int64_t cluster_blocks = settings->fs.iosize_max_bytes / block_size();
    int64_t whole = file->wanted_bytes == NEVER ? file->zone_bytes / block_size()
                                                : div_round_up(file->wanted_bytes, block_size());
    int64_t length = whole <= BLOCKS_MOST / 4
                         ? whole
                         : min(clamp(4 * cluster_blocks, BLOCKS_LEAST, BLOCKS_MOST), whole);
    int64_t step = max(length / 4, 1);
    int64_t first = clamp((vp->block / step + 1) * step - length, 0, whole - length);
    for (int64_t block = first; block < first + length; block++) {
        const block_state_t *state = &extent_at(&file->extents, block)->state;
        *output_add(view_block_t) = (view_block_t){
            .block = block,
            .cached = (state->flags & EXTENT_CACHED) != 0,
            .dirty = (state->flags & EXTENT_DIRTY) != 0,
            .in_flight = (state->flags & EXTENT_WRITEBACK) != 0,
        };
    }
}

static void describe_vnode(const vnode_t *vp) {
    const thread_t *owner = vp->file->lock.owner;
    *output_add(view_vnode_t) = (view_vnode_t){
        .file = vp->file->id,
        .task = vp->file->task,
        .owner = owner ? owner->id : NONE,
        .wanted = vp->wanted,
        .wanted_block = vp->wanted_block,
        .seek_from = vp->seek_from,
        .cluster_first = vp->v_cstart,
        .cluster_blocks = vp->v_clen == 0 ? 0 : vp->v_lastw - vp->v_cstart + 1,
        .cluster_room = vp->v_clen + 1,
        .event = vp->event,
        .event_block = vp->event_block,
        .closed_first = vp->closed.first,
        .closed_blocks = vp->closed.blocks,
        .closed_rule = vp->closed.rule,
        .closed_ns = vp->closed.at_ns,
        .forgotten_first = vp->forgotten.first,
        .forgotten_blocks = vp->forgotten.blocks,
    };
    describe_blocks(vp);
}

void freebsd_describe(int32_t focus_task) {
    describe_queue();
    for_each_file (file, &cache->files) {
        if (file->task == focus_task && file->kind == BUFFER_DATA) {
            describe_vnode(vnode_of(file));
            return;
        }
    }
}

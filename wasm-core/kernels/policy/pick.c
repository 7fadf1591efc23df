// The three orders in which a policy can take dirty data.
//
// Each device has a list of what was dirtied, oldest first, as Linux 2.4 has of its buffers. It is
// not told when blocks are written or deleted. A run is checked against its file when it is wanted,
// and dropped once nothing of it is left. Ages are as fine as those of mm/risk_age.h.
#include "kernels/policy/pick.h"

#include "mm/risk_age.h"

// A file's `kernel_data` is its latest run, which a writer that goes on in order adds to.
void note_dirtied(file_t *file, int64_t first, int64_t end) {
    dirty_run_t *run = file->kernel_data;
    if (!run || first < run->first || first > run->end ||
        grain_of(run->since_ns) != grain_of(now_ns())) {
        run = file->kernel_data = pool_new(&ruler->runs, dirty_run_t);
        *run = (dirty_run_t){.file = file, .first = first, .since_ns = now_ns()};
        list_add_tail(&flusher_of(file)->runs, &run->link);
    }
    run->end = max(run->end, end);
    run->latest_ns = now_ns();
}

// Moves the start of the span to its first block that has been dirty since `by_ns`, and has none of
// the `excluded` flags. False if it has no such block.
static bool seek_dirty(span_t *span, int64_t by_ns, uint32_t excluded) {
    while (span->file && span->file->tally.dirty > 0) {
        const extent_t *dirty = extent_find(&span->file->extents, span->first, EXTENT_DIRTY);
        if (!dirty || max(dirty->first, span->first) >= span->end)
            break;
        if (dirty->state.dirty_since_ns <= by_ns && !(dirty->state.flags & excluded)) {
            span->first = max(dirty->first, span->first);
            return true;
        }
        span->first = extent_end(dirty);
    }
    return false;
}

// A block that was dirtied again in flight has to wait until it has landed.
static bool seek_writable(span_t *span) {
    return seek_dirty(span, NEVER, EXTENT_WRITEBACK);
}

// The first run from this one on that still has something dirty. Those before it are dropped.
static dirty_run_t *first_live(flusher_t *flusher, link_t *link) {
    while (link) {
        dirty_run_t *run = list_entry(link, dirty_run_t, link);
        span_t left = {run->file, run->first, run->end};
        if (seek_dirty(&left, run->latest_ns, 0)) {
            run->first = left.first;
            return run;
        }
        link = link->next;
        if (run->file->kernel_data == run)
            run->file->kernel_data = NULL;
        list_del(&flusher->runs, &run->link);
        pool_free(&ruler->runs, run);
    }
    return NULL;
}

int64_t dirty_age_ns(flusher_t *flusher) {
    const dirty_run_t *oldest = first_live(flusher, flusher->runs.head);
    return oldest ? now_ns() - oldest->since_ns : 0;
}

static span_t pick_oldest(flusher_t *flusher) {
    for (dirty_run_t *run = first_live(flusher, flusher->runs.head); run;
         run = first_live(flusher, run->link.next)) {
        span_t span = {run->file, run->first, run->end};
        if (seek_dirty(&span, run->latest_ns, EXTENT_WRITEBACK))
            return span;
    }
    return (span_t){0};
}

// Upward over the device, and then round again, as an elevator that goes only one way.
static span_t pick_by_place(flusher_t *flusher) {
    const file_table_t *files = &sb_on(flusher->queue)->files;
    span_t *sweep = &flusher->sweep;
    while (!seek_writable(sweep)) {
        int32_t next = sweep->file ? (sweep->file->place + 1) % files->length : 0;
        *sweep = (span_t){files->at[next], 0, EXTENT_END};
    }
    return *sweep;
}

// The file with the oldest data gets a turn, from its start to where it then ends.
static span_t pick_by_file(flusher_t *flusher, file_t *oldest) {
    span_t *turn = &flusher->turn;
    while (!seek_writable(turn))
        *turn = (span_t){oldest, 0, file_blocks(oldest)};
    return *turn;
}

// Every dirty block is in a run. So if the runs have a block to write, the other searches end.
span_t pick_blocks(flusher_t *flusher, pick_t pick) {
    span_t oldest = pick_oldest(flusher);
    if (!oldest.file || pick == PICK_OLDEST)
        return oldest;
    return pick == PICK_PLACE ? pick_by_place(flusher) : pick_by_file(flusher, oldest.file);
}

// Advances and reads the durable version of blocks.
#include "mm/durable.h"

#include "block/journey.h"

static void preexist(block_state_t *state, int64_t version) {
    state->version = state->durable_version = (uint32_t)version;
}

void durable_preexist(file_t *file, int64_t blocks) {
    file_edit(file, 0, blocks, preexist, 1);
}

// A drive's own cache may store an older version late, or blocks of a file that is gone.
static void store(block_state_t *state, int64_t version) {
    SIM_ASSERT(version <= state->version);
    if (version <= state->durable_version)
        return;
    state->durable_version = (uint32_t)version;
    // If it was dirtied again meanwhile, that write is now its oldest at risk.
    state->at_risk_since_ns = state->dirty_since_ns;
}

static void store_or_strand(block_state_t *state, int64_t version) {
    if (state->flags & EXTENT_REACHABLE)
        store(state, version);
    else if (version > state->durable_version)
        state->stranded_version = (uint32_t)max(state->stranded_version, version);
}

static void reach(block_state_t *state, int64_t unused) {
    (void)unused;
    if (state->flags & EXTENT_DELETED)
        return;
    state->flags |= EXTENT_REACHABLE;
    store(state, state->stranded_version);
    state->stranded_version = 0;
}

void durable_reach(file_t *file, int64_t first, int64_t count) {
    file_edit(file, first, count, reach, 0);
}

void durable_in_journal(file_t *file, int64_t first, int64_t count, uint32_t version) {
    file_edit(file, first, count, store, version);
}

void durable_advance(const io_t *io) {
    file_t *file = io->file;
    const block_state_t *last = &extent_at(&file->extents, io->first + io->count - 1)->state;
    if (io->version > last->durable_version)
        file->newest_stored_ns = max(file->newest_stored_ns, last->at_risk_since_ns);
    journey_note(io, STAGE_STORED);
    file_edit(file, io->first, io->count, file->mapping ? store_or_strand : store, io->version);
    if (io->passes)
        io->passes(&(io_t){.file = file,
                           .first = io->first,
                           .count = io->count,
                           .sector = io->sector,
                           .version = io->version},
                   STAGE_STORED);
}

void durable_note_sync(file_t *file) {
    if (file->tally.at_risk <= tally_level(&file->tally) || !list_empty(&file->withheld))
        return;
    int64_t block = 0;
    for (const extent_t *at = NULL; (at = extent_find(&file->extents, block, EXTENT_AT_RISK));) {
        int64_t first = max(at->first, block);
        block = extent_end(at);
        if (!(at->state.flags & EXTENT_SYNCED))
            file_set_flags(file, first, block - first, EXTENT_SYNCED);
    }
}

// Whether a range has the block. It brings *end down to where that ceases to be the answer.
static bool covers(int64_t first, int64_t count, int64_t block, int64_t *end) {
    if (block < first + count)
        *end = min(*end, block < first ? first : first + count);
    return block >= first && block < first + count;
}

static fate_t fate_in(const file_t *file, const extent_t *extent, int64_t block, int64_t *end) {
    *end = extent_end(extent);
    // A truncation may still be waiting for blocks in flight, which the program has given up.
    if (file->was_deleted && !covers(0, file_blocks(file), block, end))
        return FATE_NOTHING;
    // Nobody was promised a write() that has not returned.
    int64_t promised = extent->state.version;
    promised -= covers(file->unacked_first, file->unacked_count, block, end);
    list_for_each (range, &file->withheld, withheld_t, link)
        promised -= covers(range->first, range->count, block, end);
    if (promised <= 0 || (extent->state.flags & EXTENT_DELETED))
        return FATE_NOTHING;
    return promised > extent->state.durable_version ? FATE_LOST : FATE_SAFE;
}

fate_t durable_fate(const file_t *file, int64_t block, int64_t *end) {
    return fate_in(file, extent_at(&file->extents, block), block, end);
}

int64_t durable_bytes_with(const file_t *file, fate_t fate) {
    int64_t blocks = 0;
    for (int64_t block = 0, end = 0; block < file_blocks(file); block = end)
        blocks += durable_fate(file, block, &end) == fate ? min(end, file_blocks(file)) - block : 0;
    return blocks * file->block_bytes;
}

// All that is at risk, less what is so only through a write() that has yet to return, and what
// is being truncated.
static int64_t lost_from(const file_t *file) {
    int64_t from = file->unacked_count > 0 ? file->unacked_first : NEVER;
    int64_t to = file->unacked_count > 0 ? from + file->unacked_count : 0;
    list_for_each (range, &file->withheld, withheld_t, link) {
        from = min(from, range->first);
        to = max(to, range->first + range->count);
    }
    if (file->was_deleted && extent_find(&file->extents, file_blocks(file), EXTENT_AT_RISK)) {
        from = min(from, file_blocks(file));
        to = EXTENT_END;
    }
    int64_t bytes = file->tally.at_risk;
    const extent_t *risky = NULL;
    for (int64_t block = from, end = 0; block < to; block = end) {
        if (risky && block == extent_end(risky))
            risky = extent_after(&file->extents, risky);
        if (!risky || !(risky->state.flags & EXTENT_AT_RISK))
            risky = extent_find(&file->extents, block, EXTENT_AT_RISK);
        if (!risky)
            break;
        block = max(block, risky->first);
        if (fate_in(file, risky, block, &end) != FATE_LOST)
            bytes -= (end - block) * file->block_bytes;
    }
    return bytes;
}

int64_t durable_lost_bytes(void) {
    int64_t bytes = 0;
    for_each_file (file, &cache->files)
        if (file->kind == BUFFER_DATA && file->tally.at_risk > 0)
            bytes += lost_from(file);
    return bytes;
}

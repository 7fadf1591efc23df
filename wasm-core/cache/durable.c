// Advances and reads the durable version of blocks.
#include "cache/durable.h"

static void preexist(block_state_t *state, int64_t version) {
    state->version = state->durable_version = (uint32_t)version;
}

void durable_preexist(file_t *file, int64_t blocks) {
    file_edit(file, 0, blocks, preexist, 1);
}

static void store(block_state_t *state, int64_t version) {
    SIM_ASSERT(version > state->durable_version && version <= state->version);
    state->durable_version = (uint32_t)version;
    // If it was dirtied again meanwhile, that write is now its oldest at risk.
    state->at_risk_since_ns = state->dirty_since_ns;
}

// A device's own cache may still hold blocks of a file that is gone.
static void store_unless_deleted(block_state_t *state, int64_t version) {
    if (version > state->durable_version)
        store(state, version);
}

void durable_advance(const io_t *io) {
    file_edit(io->file, io->first, io->count, io->file->was_deleted ? store_unless_deleted : store,
              io->version);
}

static const extent_t *at_risk_from(const file_t *file, int64_t block) {
    return extent_find(&file->extents, block, EXTENT_AT_RISK);
}

int64_t durable_oldest_risk_ns(void) {
    int64_t oldest_ns = NEVER;
    list_for_each (file, &cache->files, file_t, link)
        for (const extent_t *at = at_risk_from(file, 0); at;
             at = at_risk_from(file, extent_end(at)))
            oldest_ns = min(oldest_ns, at->state.at_risk_since_ns);
    return oldest_ns == NEVER ? NONE : oldest_ns;
}

// Blocks at risk only through a write() that has not returned. Nobody was promised those.
static int64_t unpromised_blocks(const file_t *file) {
    int64_t first = file->unacked_first;
    int64_t end = first + file->unacked_count;
    int64_t blocks = 0;
    for (const extent_t *at = extent_at(&file->extents, first); at->first < end; at = at->next)
        if (at->state.version == at->state.durable_version + 1)
            blocks += min(extent_end(at), end) - max(at->first, first);
    return blocks;
}

int64_t durable_lost_bytes(void) {
    int64_t bytes = 0;
    list_for_each (file, &cache->files, file_t, link)
        if (file->kind == BUFFER_DATA)
            bytes += file->tally.at_risk - unpromised_blocks(file) * file->block_bytes;
    return bytes;
}

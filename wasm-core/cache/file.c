// Creates files, and keeps count as their blocks change state.
#include "cache/file.h"

#include "sim/arena.h"

#define GRAIN_NS (100 * NS_PER_MS)
#define FILES_PER_GRAIN 256 // With more files the grain is coarser, which bounds the extents.

cache_t *cache;
level_watch_t level_watch;

void cache_create(int64_t nr_files, void (*io_done)(const io_t *io)) {
    cache = arena_new(cache_t, 1);
    cache->device_tallies = arena_new(tally_t, settings->nr_devices);
    cache->full_device = NONE;
    cache->all_durable_ns = NONE;
    cache->io_done = io_done;
    level_watch = (level_watch_t){0, 0};
    extents_create(GRAIN_NS * (1 + nr_files / FILES_PER_GRAIN));
}

file_t *file_create(queue_t *queue, int64_t block_bytes, int64_t wanted_bytes, bool preexisting) {
    file_t *file = arena_new(file_t, 1);
    file->id = cache->files.length;
    file->queue = queue;
    file->block_bytes = block_bytes;
    file->wanted_bytes = wanted_bytes;
    file->preexisting = preexisting;
    file->lock.lock_class = LOCK_INODE_LOCK;
    extent_map_init(&file->extents);
    list_add_tail(&cache->files, &file->link);
    return file;
}

static void tally_blocks(tally_t *tally, const block_state_t *state, int64_t bytes) {
    tally->cached += state->flags & EXTENT_CACHED ? bytes : 0;
    tally->clean += state->flags & EXTENT_CLEAN ? bytes : 0;
    tally->dirty += state->flags & EXTENT_DIRTY ? bytes : 0;
    tally->writeback += state->flags & EXTENT_WRITEBACK ? bytes : 0;
    tally->at_risk += state->flags & EXTENT_AT_RISK ? bytes : 0;
    tally->durable += block_is_durable(state) ? bytes : 0;
}

static void tally_add(tally_t *tally, const tally_t *change) {
    tally->cached += change->cached;
    tally->clean += change->clean;
    tally->dirty += change->dirty;
    tally->writeback += change->writeback;
    tally->at_risk += change->at_risk;
    tally->durable += change->durable;
}

static void derive(block_state_t *state) {
    const uint32_t in_use = EXTENT_DIRTY | EXTENT_WRITEBACK | EXTENT_LOCKED;
    state->flags &= ~(uint32_t)(EXTENT_CLEAN | EXTENT_AT_RISK);
    if ((state->flags & EXTENT_CACHED) && !(state->flags & in_use))
        state->flags |= EXTENT_CLEAN;
    if (state->version != state->durable_version)
        state->flags |= EXTENT_AT_RISK;
    else
        state->at_risk_since_ns = state->dirty_since_ns = 0;
}

typedef struct {
    block_edit_t *edit;
    int64_t argument, block_bytes;
    tally_t change;
} editing_t;

static void edit_and_tally(block_state_t *state, int64_t count, void *context) {
    editing_t *editing = context;
    tally_blocks(&editing->change, state, -count * editing->block_bytes);
    editing->edit(state, editing->argument);
    derive(state);
    tally_blocks(&editing->change, state, count * editing->block_bytes);
}

void file_edit(file_t *file, int64_t first, int64_t count, block_edit_t *edit, int64_t argument) {
    editing_t editing = {.edit = edit, .argument = argument, .block_bytes = file->block_bytes};
    extent_edit(&file->extents, first, count, edit_and_tally, &editing);
    tally_add(&file->tally, &editing.change);
    tally_add(&cache->device_tallies[file->queue->device.id], &editing.change);
    tally_add(&cache->tally, &editing.change);

    if (editing.change.at_risk < 0 && cache->tally.at_risk == 0) {
        cache->all_durable_ns = now_ns();
        if (cache->all_durable)
            cache->all_durable();
    }

    int64_t level = cache_level();
    cache->peak_level = max(cache->peak_level, tally_level(&cache->tally));
    level_watch.least = min(level_watch.least, level);
    level_watch.most = max(level_watch.most, level);
}

static void set_flags(block_state_t *state, int64_t flags) {
    state->flags |= (uint32_t)flags;
}

static void clear_flags(block_state_t *state, int64_t flags) {
    state->flags &= ~(uint32_t)flags;
}

void file_set_flags(file_t *file, int64_t first, int64_t count, uint32_t flags) {
    file_edit(file, first, count, set_flags, flags);
}

void file_clear_flags(file_t *file, int64_t first, int64_t count, uint32_t flags) {
    file_edit(file, first, count, clear_flags, flags);
}

static void overwrite(block_state_t *state, int64_t at_ns) {
    if (!(state->flags & EXTENT_AT_RISK))
        state->at_risk_since_ns = at_ns;
    if (!(state->flags & EXTENT_DIRTY))
        state->dirty_since_ns = at_ns;
    state->flags = (state->flags & ~(uint32_t)EXTENT_DELETED) | EXTENT_CACHED | EXTENT_DIRTY;
    state->version++;
}

int64_t file_dirty(file_t *file, int64_t offset, int64_t bytes) {
    SIM_ASSERT(offset + bytes <= file->zone_bytes);
    int64_t first = offset / file->block_bytes;
    int64_t end = div_round_up(offset + bytes, file->block_bytes);
    int64_t dirty_before = file->tally.dirty;
    file_edit(file, first, end - first, overwrite, now_ns());
    file->size_bytes = max(file->size_bytes, offset + bytes);
    if (file->unacked_count == 0)
        file->unacked_first = first;
    file->unacked_count = end - file->unacked_first;
    return (file->tally.dirty - dirty_before) / file->block_bytes;
}

void file_acknowledge(file_t *file) {
    file->unacked_count = 0;
}

// Versions go on counting, so that an old write which reaches the medium late is known as such.
static void discard(block_state_t *state, int64_t unused) {
    (void)unused;
    if (state->version == 0 || (state->flags & EXTENT_WRITEBACK))
        return;
    state->flags = EXTENT_DELETED;
    state->durable_version = state->version;
}

void file_discard(file_t *file, int64_t first, int64_t count) {
    file->was_deleted = true;
    if (count > 0)
        file_edit(file, first, count, discard, 0);
}

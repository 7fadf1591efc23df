// Creates files, and keeps count as their blocks change state.
#include "mm/file.h"

#include "block/journey.h"
#include "mm/memcontrol.h"
#include "mm/risk_age.h"
#include "sim/arena.h"

level_watch_t level_watch;

void cache_create(int64_t nr_files, void (*io_done)(const io_t *io)) {
    cache->device_tallies = arena_new(tally_t, settings->nr_devices);
    cache->full_device = NONE;
    cache->all_durable_ns = NONE;
    cache->io_done = io_done;
    level_watch = (level_watch_t){0, 0};
    journey_watcher = NULL;
    risk_ages_create(nr_files);
    extents_create();
    mem_cgroups_create();
}

file_t *file_create(queue_t *queue, int64_t block_bytes, int64_t wanted_bytes, bool preexisting) {
    file_t *file = arena_new(file_t, 1);
    file->id = cache->files.length;
    file->queue = queue;
    file->device_tally = &cache->device_tallies[queue->device.id];
    file->block_bytes = block_bytes;
    file->wanted_bytes = wanted_bytes;
    file->preexisting = preexisting;
    file->lock.lock_class = LOCK_INODE_LOCK;
    extent_map_init(&file->extents);
    file_table_add(&cache->files, file);
    return file;
}

buffer_kind_t file_block_kind(const file_t *file, int64_t block) {
    static const buffer_kind_t kinds[METADATA_BLOCKS] = {[SUPERBLOCK_BLOCK] = BUFFER_SUPERBLOCK,
                                                         [INODE_BLOCK] = BUFFER_INODE,
                                                         [BITMAP_BLOCK] = BUFFER_BITMAP};
    if (file->mapping)
        return file->mapping->kind_of(file, block);
    return file->kind == BUFFER_SUPERBLOCK ? kinds[block] : file->kind;
}

// Adds to one member of every tally that the file's blocks count in.
#define TALLY_ADD(file, member, bytes)                                                             \
    do {                                                                                           \
        (file)->tally.member += (bytes);                                                           \
        (file)->device_tally->member += (bytes);                                                   \
        cache->tally.member += (bytes);                                                            \
        if ((file)->group != ROOT_GROUP)                                                           \
            memcg_of((file)->group)->tally.member += (bytes);                                      \
    } while (0)

static void group_add(group_tally_t *group_tally, int64_t dirty, int64_t writeback) {
    if (group_tally) {
        group_tally->dirty += dirty;
        group_tally->writeback += writeback;
    }
}

void file_join_group(file_t *file, group_tally_t *group_tally) {
    group_add(file->group_tally, -file->tally.dirty, -file->tally.writeback);
    file->group_tally = group_tally;
    group_add(file->group_tally, file->tally.dirty, file->tally.writeback);
}

static void derive(block_state_t *state) {
    const uint32_t in_use = EXTENT_DIRTY | EXTENT_WRITEBACK | EXTENT_LOCKED;
    state->flags &= ~(uint32_t)(EXTENT_CLEAN | EXTENT_AT_RISK | EXTENT_PRESENT);
    if ((state->flags & EXTENT_CACHED) && !(state->flags & in_use))
        state->flags |= EXTENT_CLEAN;
    if (state->version != state->durable_version)
        state->flags |= EXTENT_AT_RISK;
    if (state->version == state->durable_version || (state->flags & in_use))
        state->flags &= ~(uint32_t)EXTENT_SYNCED;
    if (state->version == state->durable_version)
        state->at_risk_since_ns = state->dirty_since_ns = 0;
    if (state->version > 0 && state->flags != EXTENT_DELETED)
        state->flags |= EXTENT_PRESENT;
}

typedef struct {
    block_edit_t *edit;
    int64_t argument;
    file_t *file;
} editing_t;

static int64_t risk_since_ns(const block_state_t *state) {
    return state->flags & EXTENT_AT_RISK ? state->at_risk_since_ns : NONE;
}

static INLINE void edit_and_tally(block_state_t *state, int64_t count, void *context) {
    const editing_t *editing = context;
    file_t *file = editing->file;
    uint32_t before = state->flags;
    bool was_durable = block_is_durable(state);
    int64_t before_ns = risk_since_ns(state);
    editing->edit(state, editing->argument);
    derive(state);
    uint32_t after = state->flags;
    bool is_durable = block_is_durable(state);
    int64_t after_ns = risk_since_ns(state);
    if (after_ns != before_ns && file->kind == BUFFER_DATA) {
        if (after_ns != NONE)
            risk_ages_add(after_ns, count);
        if (before_ns != NONE)
            risk_ages_remove(before_ns, count);
    }
    int64_t bytes = count * file->block_bytes;
    uint32_t changed = before ^ after;
    if (changed & EXTENT_CACHED)
        TALLY_ADD(file, cached, after & EXTENT_CACHED ? bytes : -bytes);
    if (changed & EXTENT_CLEAN)
        TALLY_ADD(file, clean, after & EXTENT_CLEAN ? bytes : -bytes);
    if (changed & EXTENT_DIRTY)
        TALLY_ADD(file, dirty, after & EXTENT_DIRTY ? bytes : -bytes);
    if (changed & EXTENT_WRITEBACK)
        TALLY_ADD(file, writeback, after & EXTENT_WRITEBACK ? bytes : -bytes);
    if (changed & EXTENT_AT_RISK)
        TALLY_ADD(file, at_risk, after & EXTENT_AT_RISK ? bytes : -bytes);
    if (is_durable != was_durable)
        TALLY_ADD(file, durable, is_durable ? bytes : -bytes);
}

ONE_COPY void file_edit(file_t *file, int64_t first, int64_t count, block_edit_t *edit,
                        int64_t argument) {
    int64_t dirty = file->tally.dirty, writeback = file->tally.writeback,
            at_risk = file->tally.at_risk;
    extent_edit(&file->extents, first, count, edit_and_tally, &(editing_t){edit, argument, file});
    group_add(file->group_tally, file->tally.dirty - dirty, file->tally.writeback - writeback);
    if (file->group != ROOT_GROUP)
        mem_cgroup_changed(file, file->tally.dirty - dirty);

    if (cache->tally.at_risk == 0 && at_risk > 0) {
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

static void drop_if_clean(block_state_t *state, int64_t unused) {
    (void)unused;
    if (state->flags & EXTENT_CLEAN)
        state->flags &= ~(uint32_t)EXTENT_CACHED;
}

void file_drop_clean(file_t *file, int64_t first, int64_t count) {
    file_edit(file, first, count, drop_if_clean, 0);
}

static void overwrite(block_state_t *state, int64_t at_ns) {
    if (!(state->flags & EXTENT_AT_RISK))
        state->at_risk_since_ns = at_ns;
    if (!(state->flags & EXTENT_DIRTY) || !(state->flags & EXTENT_AT_RISK))
        state->dirty_since_ns = at_ns;
    state->flags = (state->flags & ~(uint32_t)EXTENT_DELETED) | EXTENT_CACHED | EXTENT_DIRTY;
    state->version++;
}

// `blocks` is how many of them turned dirty, or ceased to be.
static SELDOM void note_journey(io_t *step, page_stage_t stage, int64_t blocks) {
    step->op = OP_WRITE;
    step->sectors = blocks * step->file->block_bytes / SECTOR_SIZE;
    journey_note(step, stage);
}

int64_t file_dirty(file_t *file, int64_t offset, int64_t bytes) {
    SIM_ASSERT(offset + bytes <= file->zone_bytes);
    int64_t first = blocks_in(file, offset);
    int64_t end = blocks_for(file, offset + bytes);
    int64_t dirty_before = file->tally.dirty;
    file_edit(file, first, end - first, overwrite, now_ns());
    int64_t dirtied = blocks_in(file, file->tally.dirty - dirty_before);
    if (journey_watcher)
        note_journey(&(io_t){.file = file, .first = first, .count = end - first}, STAGE_WRITTEN,
                     dirtied);
    file->size_bytes = max(file->size_bytes, offset + bytes);
    if (file->unacked_count == 0)
        file->unacked_first = first;
    file->unacked_count = end - file->unacked_first;
    return dirtied;
}

void file_acknowledge(file_t *file) {
    file->unacked_count = 0;
}

static void overwrite_directly(block_state_t *state, int64_t at_ns) {
    overwrite(state, at_ns);
    state->flags &= ~(uint32_t)(EXTENT_CACHED | EXTENT_DIRTY | EXTENT_SYNCED);
}

void file_write_direct(file_t *file, int64_t offset, int64_t bytes) {
    int64_t first = blocks_in(file, offset);
    int64_t count = blocks_for(file, offset + bytes) - first;
    file_edit(file, first, count, overwrite_directly, now_ns());
    note_journey(&(io_t){.file = file, .first = first, .count = count, .direct = true},
                 STAGE_WRITTEN, count);
    file->size_bytes = max(file->size_bytes, offset + bytes);
}

void file_withhold(file_t *file, withheld_t *range, int64_t offset, int64_t bytes) {
    range->first = blocks_in(file, offset);
    range->count = blocks_for(file, offset + bytes) - range->first;
    list_add_tail(&file->withheld, &range->link);
}

void file_release(file_t *file, withheld_t *range) {
    list_del(&file->withheld, &range->link);
}

// Versions go on counting, so that an old write which reaches the medium late is known as such.
static void discard(block_state_t *state, int64_t unused) {
    (void)unused;
    if (state->flags & EXTENT_WRITEBACK)
        return;
    state->flags = EXTENT_DELETED;
    state->durable_version = state->version;
    state->stranded_version = 0;
}

void file_discard(file_t *file, int64_t first, int64_t count) {
    int64_t dirty_before = file->tally.dirty;
    file->was_deleted = true;
    // What earlier deletions left is passed over, or a task that deletes often would slow down.
    for (int64_t block = first, end = first + count; block < end;) {
        const extent_t *present = extent_find(&file->extents, block, EXTENT_PRESENT);
        if (!present || present->first >= end)
            break;
        int64_t from = max(present->first, block);
        block = min(extent_end(present), end);
        file_edit(file, from, block - from, discard, 0);
    }
    note_journey(&(io_t){.file = file, .first = first, .count = count}, STAGE_DELETED,
                 blocks_in(file, dirty_before - file->tally.dirty));
}

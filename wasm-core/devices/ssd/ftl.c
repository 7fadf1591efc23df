// The map, and the lists from which blocks are chosen. Round-robin cleaning follows the policy of
// the flash homework of Arpaci-Dusseau's "Operating Systems: Three Easy Pieces".
#include "devices/ssd/ftl.h"

#include "devices/ssd/history.h"
#include "sim/arena.h"

#define UNITS_MAX (INT64_C(1) << 20)
#define BLOCK_UNITS_MIN 16

int64_t ftl_capacity_bytes(const device_settings_t *config) {
    return config->logical_pages > 0 ? config->logical_pages * PAGE_SIZE : config->capacity_bytes;
}

// All drives of this one's type have equal parts of the map.
static int64_t units_allowed(const device_settings_t *own) {
    int64_t drives = 0;
    for (int32_t id = 0; id < settings->nr_devices; id++)
        if (settings->devices[id].type == own->type)
            drives += settings->devices[id].stripes;
    return UNITS_MAX / max(drives, 1);
}

// A die that is erasing needs a free block of its own, or the drive would have to wait for it.
static int64_t reserve_blocks(const device_settings_t *config) {
    return RESERVE_BLOCKS + (config->blocks == 0 ? config->dies - 1 : 0);
}

static void choose_geometry(ftl_t *ftl) {
    const device_settings_t *config = ftl->config;
    int64_t logical_pages = ftl_capacity_bytes(config) / PAGE_SIZE;
    int64_t physical_pages = config->blocks > 0
                                 ? config->blocks * config->pages_per_block
                                 : div_round_up(logical_pages * (100 + config->spare), 100);

    // A unit is as small as the map allows. Very much spare flash, or a huge block, counts too.
    int64_t pages_to_map =
        max(max(logical_pages, physical_pages * 3 / 4), 4 * config->pages_per_block);
    ftl->unit_pages = roundup_pow_of_two(div_round_up(pages_to_map, units_allowed(config)));
    ftl->block_units = config->pages_per_block / ftl->unit_pages;
    if (ftl->unit_pages > 1)
        ftl->block_units = max(ftl->block_units, BLOCK_UNITS_MIN);
    ftl->nr_units = div_round_up(logical_pages, ftl->unit_pages);
    ftl->nr_blocks = div_round_up(physical_pages, ftl->block_units * ftl->unit_pages);

    // Unless the scenario states its blocks, a drive has enough of them to clean with.
    int64_t blocks_when_full = div_round_up(ftl->nr_units, ftl->block_units);
    if (config->blocks == 0)
        ftl->nr_blocks = max(ftl->nr_blocks, blocks_when_full + 1) + reserve_blocks(config);
    if (config->mode == MODE_DIRECT)
        ftl->nr_blocks = max(ftl->nr_blocks, blocks_when_full);
}

// By default it cleans as late as it can. Stated marks are scaled if its blocks have been.
static void choose_marks(ftl_t *ftl) {
    const device_settings_t *config = ftl->config;
    if (config->gc_high_blocks == 0) {
        ftl->low = ftl->nr_blocks - reserve_blocks(config);
        ftl->high = ftl->low + 1;
        return;
    }
    bool scaled = config->blocks > 0 && ftl->unit_pages > 1;
    int64_t stated_blocks = scaled ? config->blocks : ftl->nr_blocks;
    ftl->low = config->gc_low_blocks * ftl->nr_blocks / stated_blocks;
    ftl->high = config->gc_high_blocks * ftl->nr_blocks / stated_blocks;
}

// Flash comes from the factory erased. The textbook's does not, nor does what long use has freed.
static bool starts_erased(const device_settings_t *config) {
    if (config->free_blocks != FREE_BLOCKS_AUTO)
        return config->free_blocks == FREE_BLOCKS_ERASED;
    bool is_counted_out = config->logical_pages > 0 && config->blocks > 0;
    return !is_counted_out && config->history != HISTORY_WORN_IN;
}

void ftl_create(ftl_t *ftl, const device_settings_t *config) {
    ftl->config = config;
    choose_geometry(ftl);
    choose_marks(ftl);
    int64_t physical = ftl->nr_blocks * ftl->block_units;
    ftl->map = arena_new(int32_t, ftl->nr_units);
    ftl->owner = arena_new(int32_t, physical);
    ftl->valid = arena_new(uint8_t, div_round_up(physical, 8));
    ftl->versions = physical <= COUNTABLE_UNITS ? arena_new(uint32_t, physical) : NULL;
    ftl->blocks = arena_new(flash_block_t, ftl->nr_blocks);
    ftl->closed = arena_new(list_t, ftl->block_units + 1);
    for (int64_t block = 0; block < ftl->nr_blocks; block++) {
        ftl->blocks[block].use = starts_erased(config) ? BLOCK_ERASED : BLOCK_NEVER_ERASED;
        list_add_tail(&ftl->free, &ftl->blocks[block].link);
    }
}

static bool is_round_robin(const ftl_t *ftl) {
    return ftl->config->cleaning == CLEANING_ROUND_ROBIN;
}

static bool is_closed(const ftl_t *ftl, const flash_block_t *block) {
    return block->written == ftl->block_units;
}

static list_t *list_for(const ftl_t *ftl, const flash_block_t *block) {
    return &ftl->closed[ftl->config->cleaning == CLEANING_GREEDY ? block->live : 0];
}

static int64_t first_on(const ftl_t *ftl, const list_t *list) {
    return list_empty(list) ? NONE : list_first(list, flash_block_t, link) - ftl->blocks;
}

int64_t ftl_next_free(const ftl_t *ftl) {
    if (!is_round_robin(ftl) || list_empty(&ftl->free))
        return first_on(ftl, &ftl->free);
    int64_t block = ftl->current;
    while (ftl->blocks[block].use == BLOCK_IN_USE)
        block = (block + 1) % ftl->nr_blocks;
    return block;
}

void ftl_open(ftl_t *ftl, int64_t block) {
    SIM_ASSERT(ftl->blocks[block].use == BLOCK_ERASED);
    list_del(&ftl->free, &ftl->blocks[block].link);
    ftl->blocks[block].use = BLOCK_IN_USE;
    ftl->current = block;
    ftl->in_use++;
}

static flash_block_t *block_of(const ftl_t *ftl, int64_t unit) {
    return &ftl->blocks[(int32_t)unit / (int32_t)ftl->block_units];
}

static void flip_valid(ftl_t *ftl, int64_t unit) {
    ftl->valid[unit >> 3] ^= 1 << (unit & 7);
}

void ftl_map(ftl_t *ftl, int64_t logical, int64_t unit) {
    ftl->map[logical] = (int32_t)unit + 1;
    flip_valid(ftl, unit);
}

static void count_stale(ftl_t *ftl, flash_block_t *block, int64_t units) {
    list_t *before = list_for(ftl, block);
    ftl->live -= units;
    block->live -= (int32_t)units;
    if (is_closed(ftl, block) && list_for(ftl, block) != before) {
        list_del(before, &block->link);
        list_add_tail(list_for(ftl, block), &block->link);
    }
}

void ftl_count_programmed(ftl_t *ftl, flash_block_t *block, int64_t units, int64_t live) {
    SIM_ASSERT(block->use == BLOCK_IN_USE && block->written + units <= ftl->block_units);
    ftl->live += live;
    block->live += (int32_t)live;
    ftl->written += units;
    block->written += (int32_t)units;
    if (is_closed(ftl, block))
        list_add_tail(list_for(ftl, block), &block->link);
}

int64_t ftl_unit_of(ftl_t *ftl, int64_t logical) {
    flash_block_t *vague = ftl->map[logical] == 0 ? history_block_of(ftl, logical) : NULL;
    if (vague)
        history_recall(ftl, vague);
    return max(ftl->map[logical] - 1, NONE);
}

void ftl_unmap(ftl_t *ftl, int64_t logical) {
    int64_t unit = ftl->map[logical] - 1;
    flash_block_t *block = ftl->map[logical] == 0 ? history_block_of(ftl, logical) : NULL;
    ftl->map[logical] = NONE;
    if (unit >= 0) {
        flip_valid(ftl, unit);
        block = block_of(ftl, unit);
    }
    if (block)
        count_stale(ftl, block, 1);
}

void ftl_program(ftl_t *ftl, int64_t unit, int64_t logical, uint32_t version) {
    SIM_ASSERT(ftl->owner[unit] == 0);
    ftl->owner[unit] = logical == NONE ? NONE : (int32_t)logical + 1;
    if (logical != NONE) {
        ftl_unmap(ftl, logical);
        ftl_map(ftl, logical, unit);
    }
    if (ftl->versions)
        ftl->versions[unit] = version;
    ftl_count_programmed(ftl, block_of(ftl, unit), 1, logical != NONE);
}

int64_t ftl_move(ftl_t *ftl, int64_t unit, int64_t count) {
    for (int64_t to = ftl_append_point(ftl), end = to + count; to < end; to++) {
        unit = ftl_next_live(ftl, unit);
        SIM_ASSERT(ftl->owner[to] == 0);
        ftl->owner[to] = ftl->owner[unit];
        flip_valid(ftl, unit);
        ftl_map(ftl, ftl->owner[unit] - 1, to);
        if (ftl->versions)
            ftl->versions[to] = ftl->versions[unit];
    }
    count_stale(ftl, block_of(ftl, unit), count);
    ftl_count_programmed(ftl, &ftl->blocks[ftl->current], count, count);
    return unit;
}

void ftl_erase(ftl_t *ftl, int64_t number) {
    flash_block_t *block = &ftl->blocks[number];
    SIM_ASSERT(block->live == 0);
    if (is_closed(ftl, block))
        list_del(list_for(ftl, block), &block->link);
    if (block->use == BLOCK_IN_USE) {
        list_add_tail(&ftl->free, &block->link);
        ftl->in_use--;
    }
    __builtin_memset(&ftl->owner[number * ftl->block_units], 0,
                     (size_t)ftl->block_units * sizeof *ftl->owner);
    ftl->written -= block->written;
    block->written = 0;
    block->use = BLOCK_ERASED;
    block->erases++;
}

static int64_t next_in_turn(const ftl_t *ftl, int64_t *visited) {
    while (*visited < ftl->nr_blocks) {
        int64_t number = (ftl->scan_start + (*visited)++) % ftl->nr_blocks;
        const flash_block_t *block = &ftl->blocks[number];
        if (number != ftl->current && block->use != BLOCK_ERASED && block->live < ftl->block_units)
            return number;
    }
    return NONE;
}

int64_t ftl_next_victim(const ftl_t *ftl, int64_t *visited) {
    if (is_round_robin(ftl))
        return next_in_turn(ftl, visited);
    // Cleaning gains nothing if all that is stale lies in the block that is still being filled.
    const flash_block_t *open = &ftl->blocks[ftl->current];
    int64_t out_of_reach = is_closed(ftl, open) ? 0 : open->written - open->live;
    if (ftl->written - ftl->live == out_of_reach)
        return NONE;
    const list_t *list = ftl->closed;
    while (list_empty(list))
        list++;
    return first_on(ftl, list);
}

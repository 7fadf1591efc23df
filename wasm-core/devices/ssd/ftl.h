// An SSD's flash translation layer: where each logical page is, and which block to use or clean
// next.
//
// Flash is programmed a page at a time, and only once until its whole block is erased. So a rewrite
// goes to a fresh page, and the old one turns stale. This file keeps the books; dies.c spends the
// time.
//
// All SSDs together have a map of about a million units. On a small drive a unit is a page. On a
// large one it is 2^n pages, and moves once for every 2^n pages written. That keeps the share of
// stale flash right, but not the fate of each page. A block then has at least 16 units.
// Leaves out wear levelling, bad blocks, a separate log for copies, and the cost of the map itself.
#pragma once

#include "devices/device.h"
#include "sim/list.h"

#define RESERVE_BLOCKS 2
#define COUNTABLE_UNITS 1024 // Up to here, each unit remembers its version.
#define COUNTABLE_BLOCKS 16  // Up to here, the View shows every block.

typedef enum {
    BLOCK_NEVER_ERASED, // Free, but it has to be erased before it is used.
    BLOCK_ERASED,
    BLOCK_IN_USE
} block_use_t;

typedef struct {
    block_use_t use;
    int32_t written, live, erases;
    bool is_vague; // Its past has yet to be worked out unit by unit: see history.c.
    link_t link;   // On `free`, or once it is full on one of `closed`.
} flash_block_t;

typedef struct {
    const device_settings_t *config;
    int64_t unit_pages, block_units, nr_blocks, nr_units;
    int64_t high, low; // Cleaning starts and stops at this many blocks in use.
    // For each logical unit: its physical one plus 1, or NONE. 0 leaves the answer to history.c.
    int32_t *map;
    int32_t *owner; // The other way. 0 while erased, and negative if nobody remembers.
    uint8_t *valid; // A bit for each physical unit: whether the map leads to it.
    uint32_t *versions;
    flash_block_t *blocks;
    list_t free;
    list_t *closed;    // Oldest first. For greedy cleaning, a list for each count of live units.
    struct wear *wear; // NULL unless it is worn in.
    int64_t current, scan_start;
    int64_t in_use, live, written;
} ftl_t;

// What the host sees.
int64_t ftl_capacity_bytes(const device_settings_t *config);

void ftl_create(ftl_t *ftl, const device_settings_t *config);

// Where a logical unit is, or NONE.
int64_t ftl_unit_of(ftl_t *ftl, int64_t logical);

// The valid bits from this unit to the end of its byte, its own lowest.
static inline unsigned ftl_valid_bits(const ftl_t *ftl, int64_t unit) {
    return ftl->valid[unit >> 3] >> (unit & 7);
}

static inline bool ftl_is_live(const ftl_t *ftl, int64_t unit) {
    return ftl_valid_bits(ftl, unit) & 1;
}

// There must be one, at this unit or after it. Empty bytes are passed over whole.
static inline int64_t ftl_next_live(const ftl_t *ftl, int64_t unit) {
    while (ftl_valid_bits(ftl, unit) == 0)
        unit = (unit | 7) + 1;
    return unit + __builtin_ctz(ftl_valid_bits(ftl, unit));
}

// Units left in the block that is being filled.
static inline int64_t ftl_room(const ftl_t *ftl) {
    const flash_block_t *block = &ftl->blocks[ftl->current];
    return block->use == BLOCK_IN_USE ? ftl->block_units - block->written : 0;
}

static inline int64_t ftl_append_point(const ftl_t *ftl) {
    return ftl->current * ftl->block_units + ftl->blocks[ftl->current].written;
}

// The free block to fill next, or NONE. It may have to be erased before it is opened.
int64_t ftl_next_free(const ftl_t *ftl);
void ftl_open(ftl_t *ftl, int64_t block);

// Programs an erased unit of a block in use. If `logical` is NONE, it is stale from the start.
void ftl_program(ftl_t *ftl, int64_t unit, int64_t logical, uint32_t version);

// For history.c, which fills in a block's units itself: enters one in the map, and counts them all.
void ftl_map(ftl_t *ftl, int64_t logical, int64_t unit);
void ftl_count_programmed(ftl_t *ftl, flash_block_t *block, int64_t units, int64_t live);

// Copies the next live units from `unit` on to the append point. They must all be in its block.
// Returns the last that it copied.
int64_t ftl_move(ftl_t *ftl, int64_t unit, int64_t count);

void ftl_unmap(ftl_t *ftl, int64_t logical);
void ftl_erase(ftl_t *ftl, int64_t block);

// The next block of a cleaning pass, or NONE. `visited` starts at 0 for each pass.
int64_t ftl_next_victim(const ftl_t *ftl, int64_t *visited);

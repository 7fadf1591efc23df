// The state of an SSD at work.
#pragma once

#include "devices/ssd/ftl.h"
#include "sim/coroutine.h"

// One timed piece of work. The map changes when it ends.
typedef struct {
    ssd_phase_t phase;
    int64_t block, unit, to_unit, count;
    int64_t began_ns, ends_ns;
} flash_step_t;

// What a unit of a block is to hold again after the block's erase.
typedef enum {
    UNIT_EMPTY,
    UNIT_LIVE,
    UNIT_STALE
} unit_content_t;

// One of several dies, and the erase that it began last.
typedef struct {
    struct ssd *ssd;
    int64_t block, began_ns, ends_ns;
    event_t erase_end;
    int64_t erased_ns; // In all its erases that have ended.
} die_t;

typedef struct ssd {
    device_t *device;
    ftl_t ftl;
    command_t *command;
    frames_t frames;
    event_t resume, idle_timer;
    bool tidying;          // It is cleaning because it was idle. A command may have come since.
    int64_t next_unerased; // Blocks before this one have all been erased or used.
    die_t *dies;
    flash_step_t step;
    int64_t victim;         // The block being cleaned, or cleaned last. NONE before the first.
    int64_t loose_pages;    // Written since a unit last moved.
    unit_content_t *buffer; // In direct mode, the block that is being rewritten.
    recent_t cleaning;
} ssd_t;

void ssd_describe(const device_t *device, view_device_t *view);

// How an SSD comes by free blocks.
#pragma once

#include "devices/ssd/ssd.h"

#define STEPS_PER_BLOCK 16

// How many units one step programs.
static inline int64_t batch_units(const ftl_t *ftl) {
    return min(max(ftl->block_units / STEPS_PER_BLOCK, 1), ftl_room(ftl));
}

// Opens another block, if the one being filled is full.
step_t ssd_make_room(ssd_t *ssd);

step_t ssd_clean_if_due(ssd_t *ssd);

// Ends when there is no more to do, or with the step during which a command has come.
step_t ssd_clean_while_idle(ssd_t *ssd);

// The past that a drive's settings ask for.
#pragma once

#include "devices/ssd/ftl.h"

void history_create(ftl_t *ftl);

// The block in which its past left a logical unit, or NULL. Ask only while the map says nothing.
flash_block_t *history_block_of(const ftl_t *ftl, int64_t logical);

// If a block is vague, fills in its owners and valid bits, and enters its live units in the map.
void history_recall(ftl_t *ftl, flash_block_t *block);

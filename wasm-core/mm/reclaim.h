// Keeps the cache within memory by dropping clean blocks.
#pragma once

#include "mm/memcontrol.h"

// Call it after bringing blocks in.
void reclaim_clean_blocks(void);

// The same for one group, which is also to have room for what it has reserved. Returns the bytes
// that it dropped.
int64_t try_to_free_mem_cgroup_pages(mem_cgroup_t *memcg);

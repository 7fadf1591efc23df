// Keeps the cache within memory by dropping clean blocks.
#pragma once

// Call it after bringing blocks in.
void reclaim_clean_blocks(void);

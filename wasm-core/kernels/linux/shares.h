// Each flusher's share of the pages that were written lately.
#pragma once

#include "kernels/linux/version.h"

extern const shares_t shares_aged_by_count, shares_aged_by_time;

// Counts completed pages toward a flusher's share.
void wb_writeout_add(bdi_writeback_t *wb, int64_t pages);

// These two bear only on shares that age by count. The period follows the threshold, and the
// devices that will be written to can start with equal shares.
void shares_set_period(int64_t thresh);
void warm_up_shares(void);

// Its share of the completions of its group, which are aged by time.
fraction_t wb_memcg_share(const bdi_writeback_t *wb);

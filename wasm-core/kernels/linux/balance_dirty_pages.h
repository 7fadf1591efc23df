// Throttling as it is today: where a writer pays for the pages that it has dirtied.
#pragma once

#include "kernels/linux/version.h"

extern const controller_t mainline_controller;

step_t balance_dirty_pages(process_t *process, bdi_writeback_t *wb, int64_t pages_dirtied);

// The time that an SSD's flash takes.
#pragma once

#include "devices/ssd/ssd.h"

// With all dies at work.
static inline int64_t reading_ns(const ssd_t *ssd, int64_t pages) {
    return per_second(pages * PAGE_SIZE, ssd->device->settings->flash_read_rate_bytes_s);
}

static inline int64_t programming_ns(const ssd_t *ssd, int64_t pages) {
    return per_second(pages * PAGE_SIZE, ssd->device->settings->rate_bytes_s);
}

void dies_create(ssd_t *ssd);

// Spends the time of the step that ssd->step describes. With all dies it would take `duration_ns`.
step_t dies_work(ssd_t *ssd, int64_t duration_ns);

// A drive with several dies goes on as soon as the erase has begun.
step_t dies_erase(ssd_t *ssd, int64_t block);

// Waits if this block is still being erased.
step_t dies_wait_for(ssd_t *ssd, int64_t block);

// The slots of today's multi-queue block layer, which calls them tags.
#pragma once

#include "block/sched/scheduler.h"

extern const slots_t tags_woken_in_batches, tags_woken_singly;

// How far a scenario has been loaded. Each export checks this first.
#pragma once

#include "sim/base.h"

typedef enum {
    LOAD_NOT_BEGUN,
    LOAD_TAKING_ORDERS,
    LOAD_DONE
} load_stage_t;

typedef struct {
    load_stage_t stage;
    int32_t nr_timed;
    size_t state_bytes; // Once it is loaded. No checkpoint is smaller.
} loading_t;

extern loading_t loading;

static inline bool is_loaded(void) {
    return loading.stage == LOAD_DONE;
}

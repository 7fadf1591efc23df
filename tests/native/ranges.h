// The range of every setting, from the one settings table.
#pragma once

#include "rig.h"

typedef struct {
    int64_t least, most, step, initial;
    bool zero_allowed, live;
    bool of_device, of_group, of_task;
    const char *field;
} range_t;

enum {
    OF_RUN,
    OF_MACHINE,
    OF_SYSCTL,
    OF_FS,
    OF_DEVICE,
    OF_GROUP,
    OF_TASK
};

#define RANGE(SCOPE, scope, field, ...)                                                            \
    {__VA_ARGS__, OF_##SCOPE == OF_DEVICE, OF_##SCOPE == OF_GROUP, OF_##SCOPE == OF_TASK, #field},
static const range_t ranges[SETTING_COUNT] = {FOR_EACH_SETTING(RANGE)};

// A million files take seconds to set up, so the benchmark tries those.
static inline int64_t most_tried(const range_t *range) {
    return range == &ranges[SETTING_TASK_FILES] ? 65536 : range->most;
}

static inline int64_t random_end(random_t *dice, const range_t *range) {
    const int64_t ends[] = {range->least, most_tried(range), 0};
    return ends[random_below(dice, 2 + range->zero_allowed)];
}

// One of the devices, groups or tasks, if the setting belongs to one.
static inline int32_t random_index(random_t *dice, const range_t *range, int32_t nr_devices,
                                   int32_t nr_tasks) {
    int32_t count = range->of_device  ? nr_devices
                    : range->of_task  ? nr_tasks
                    : range->of_group ? GROUPS_MAX
                                      : 1;
    return (int32_t)random_below(dice, max(count, 1));
}

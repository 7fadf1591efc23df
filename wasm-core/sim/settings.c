// Finds settings by number and holds them to their ranges.
#include "sim/settings.h"

#include "sim/arena.h"

typedef enum {
    SCOPE_RUN,
    SCOPE_MACHINE,
    SCOPE_SYSCTL,
    SCOPE_FS,
    SCOPE_DEVICE,
    SCOPE_GROUP,
    SCOPE_TASK
} scope_t;

typedef struct {
    size_t offset;
    int64_t least, most, step, initial;
    bool zero_allowed, live;
    scope_t scope;
} setting_info_t;

#define INFO(SCOPE, scope, field, ...)                                                             \
    {offsetof(scope##_settings_t, field), __VA_ARGS__, SCOPE_##SCOPE},
static const setting_info_t table[SETTING_COUNT] = {FOR_EACH_SETTING(INFO)};

// Where a setting of this device, group or task is kept, or NULL if there is no such one.
static int64_t *field_of(const setting_info_t *info, int64_t index) {
    const int64_t counts[] = {1, 1, 1, 1, settings->nr_devices, GROUPS_MAX, settings->nr_tasks};
    if (index < 0 || index >= counts[info->scope])
        return NULL;
    void *const singles[] = {&settings->run, &settings->machine, &settings->sysctl, &settings->fs};
    void *owner = info->scope == SCOPE_DEVICE  ? (void *)&settings->devices[index]
                  : info->scope == SCOPE_GROUP ? (void *)&settings->groups[1 + index]
                  : info->scope == SCOPE_TASK  ? (void *)&settings->tasks[index]
                                               : singles[info->scope];
    return (int64_t *)(void *)((char *)owner + info->offset);
}

void settings_create(int32_t nr_devices, int32_t nr_tasks) {
    settings->nr_devices = nr_devices;
    settings->nr_tasks = nr_tasks;
    settings->devices = arena_new(device_settings_t, nr_devices);
    settings->tasks = arena_new(task_settings_t, nr_tasks);
    for (const setting_info_t *info = table; info < table + SETTING_COUNT; info++)
        for (int64_t index = 0; field_of(info, index); index++)
            *field_of(info, index) = info->initial;
}

refusal_t settings_check(const order_t *order) {
    if (order->setting < 0 || order->setting >= SETTING_COUNT)
        return REFUSAL_BAD_ORDER;
    const setting_info_t *info = &table[order->setting];
    if (!field_of(info, order->index) || (order->at_ns != NONE && !info->live))
        return REFUSAL_BAD_ORDER;
    int64_t value = order->value;
    bool in_range = value >= info->least && value <= info->most && value % info->step == 0;
    return in_range || (value == 0 && info->zero_allowed) ? REFUSAL_NONE : REFUSAL_OUT_OF_RANGE;
}

int64_t settings_store(const order_t *order) {
    int64_t *field = field_of(&table[order->setting], order->index);
    int64_t old = *field;
    *field = order->value;
    if (order->at_ns == NONE && table[order->setting].scope == SCOPE_GROUP)
        settings->nr_groups = (int32_t)max(settings->nr_groups, 1 + order->index);
    if (order->setting == SETTING_TASK_GROUP)
        settings->nr_groups = (int32_t)max(settings->nr_groups, order->value);
    return old;
}

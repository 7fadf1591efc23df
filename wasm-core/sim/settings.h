// The scenario's settings, as the engine holds them. The structs come from the one settings table.
#pragma once

#include "abi/records.h"
#include "abi/settings.h"
#include "sim/arena.h"

// A device's least and greatest shares are in parts per million, as they are from Linux 6.2 on.
#define WHOLE_PPM 1000000

typedef struct {
    run_settings_t run;
    machine_settings_t machine;
    sysctl_settings_t sysctl;
    fs_settings_t fs;
    int32_t nr_devices, nr_tasks;
    device_settings_t *devices;
    task_settings_t *tasks;
    // Groups count from 1, up to the last that has been given a setting or a task. The root is 0,
    // and has no limits. An order's index counts from the first group after it.
    int32_t nr_groups;
    group_settings_t groups[1 + GROUPS_MAX];
} settings_t;

ARENA_FIXED(settings_t, settings, ARENA_SETTINGS, ARENA_FIXED_BYTES);

// Everything starts at its default.
void settings_create(int32_t nr_devices, int32_t nr_tasks);

// Whether an order names a real setting and gives it a value within its range.
refusal_t settings_check(const order_t *order);

// Stores the value of a checked order and returns the one it replaced.
int64_t settings_store(const order_t *order);

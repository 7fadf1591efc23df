// Builds a machine from orders, and carries out those that are timed.
// The front end gives better messages; these checks make sure that no input can trap the engine.
#include "api/load.h"

#include "api/engine.h"
#include "kernels/common/bytecode.h"
#include "machine/power.h"
#include "machine/sched.h"
#include "observe/observe.h"
#include "sim/arena.h"
#include "sim/trace.h"
#include "workloads/plant.h"
#include "workloads/script.h"

typedef struct {
    event_t event;
    order_t order;
} timed_order_t;

loading_t loading;

static bool is_power_of_two(int64_t value) {
    return value == roundup_pow_of_two(value);
}

static bool device_settings_agree(const device_settings_t *device) {
    bool channels_exist = device->parallel == 1 || device_type(device)->serves_in_parallel;
    return channels_exist && device->min_ratio_ppm <= device->max_ratio_ppm &&
           device->seek_min_ns <= device->seek_max_ns &&
           is_power_of_two(device->sector_size_bytes) && is_power_of_two(device->chunk_bytes);
}

static bool settings_agree(void) {
    const fs_settings_t *fs = &settings->fs;
    int64_t reserved_ppm = 0;
    for (int32_t id = 0; id < settings->nr_devices; id++) {
        if (!device_settings_agree(&settings->devices[id]))
            return false;
        reserved_ppm += settings->devices[id].min_ratio_ppm;
    }
    return reserved_ppm < WHOLE_PPM &&
           settings->sysctl.lodirtybuffers < settings->sysctl.hidirtybuffers &&
           fs->block_size_bytes <= fs->iosize_max_bytes && is_power_of_two(fs->block_size_bytes) &&
           is_power_of_two(fs->buffer_size_bytes);
}

static refusal_t check_tasks(void) {
    int64_t copies = 0;
    for (const task_settings_t *task = settings->tasks; task < settings->tasks + settings->nr_tasks;
         task++) {
        copies += task->count;
        if (task->device >= settings->nr_devices || task->source >= settings->nr_devices)
            return REFUSAL_BAD_ORDER;
        if (task->type == TASK_THINK && task->compute_ns + task->think_ns == 0)
            return REFUSAL_CONFLICT;
    }
    if (workload_nr_own_devices() >= settings->nr_devices)
        return REFUSAL_BAD_ORDER;
    return copies > TASKS_MAX || workload_nr_files() > FILES_MAX + TASKS_MAX ? REFUSAL_TOO_LARGE
                                                                             : REFUSAL_NONE;
}

static void carry_out(event_t *event) {
    order_t order = container_of(event, timed_order_t, event)->order;
    int64_t old_value = settings_store(&order);
    if (!settings_agree()) { // As in the kernel, a refused write changes nothing.
        order.value = old_value;
        settings_store(&order);
        return;
    }
    trace_emit(TRACE_SETTING, order.index, order.setting, order.value, 0);
    if (order.setting == SETTING_TASK_SIGNAL && order.value == SIGNAL_KILL)
        task_kill(&workload->tasks[order.index]);
    if (kernel()->set)
        kernel()->set(&order, old_value);
}

refusal_t engine_begin(int32_t nr_devices, int32_t nr_tasks) {
    loading = (loading_t){.stage = LOAD_NOT_BEGUN};
    if (nr_devices < 1 || nr_devices > DEVICES_MAX || nr_tasks < 0 || nr_tasks > TASKS_MAX)
        return REFUSAL_TOO_LARGE;
    loading.stage = LOAD_TAKING_ORDERS;
    arena_reset();
    clock_create();
    trace_create();
    observe_delays(false);
    power_create();
    settings_create(nr_devices, nr_tasks);
    scripts_create();
    bytecode_create();
    return REFUSAL_NONE;
}

refusal_t engine_order(int64_t at_ns, int32_t action, int32_t setting, int32_t index,
                       int64_t value) {
    order_t order = {at_ns, action, setting, index, value};
    if (loading.stage != LOAD_TAKING_ORDERS)
        return REFUSAL_BAD_ORDER;
    if (action >= ACTION_STEP && action <= ACTION_STEP_GIVEN)
        return script_order(&order);
    if (action == ACTION_INSTRUCTION || action == ACTION_POLICY_RULE)
        return bytecode_order(&order);
    bool cut = action == ACTION_POWER_CUT;
    if (at_ns < (cut ? 0 : NONE) || (!cut && action != ACTION_SET))
        return REFUSAL_BAD_ORDER;
    refusal_t refusal = cut ? REFUSAL_NONE : settings_check(&order);
    if (refusal != REFUSAL_NONE)
        return refusal;
    if (at_ns == NONE) {
        settings_store(&order);
        return REFUSAL_NONE;
    }
    if (++loading.nr_timed > TIMED_EVENTS_MAX)
        return REFUSAL_TOO_LARGE;
    if (cut) {
        power_plan_cut(at_ns);
        return REFUSAL_NONE;
    }
    timed_order_t *timed = arena_new(timed_order_t, 1);
    *timed = (timed_order_t){.event.fire = carry_out, .order = order};
    event_schedule(&timed->event, at_ns);
    return REFUSAL_NONE;
}

static void time_is_up(event_t *event) {
    (void)event;
    clock_stop(STATUS_ENDED);
}

// From the bottom up. Threads are numbered in the order in which they are started.
static void build_machine(void) {
    sched_create();
    locks_create();
    queues_create();
    cache_create(workload_nr_files(), kernel()->io_done);
    filesystems_mount(kernel()->writeback);
    processes_create();
    workload_create();
    if (kernel()->mount)
        kernel()->mount();
    for_each_queue (queue)
        sb_on(queue)->fs->lay_out(sb_on(queue));
    scripts_give_files();
    workload_warm_cache();
    kernel()->create();
    for_each_queue (queue)
        if (sb_on(queue)->fs->start)
            sb_on(queue)->fs->start(sb_on(queue));
    workload_plant();
    for_each_queue (queue)
        device_boot(&queue->device);
    watched_threads_choose();
}

refusal_t engine_start(void) {
    if (loading.stage != LOAD_TAKING_ORDERS || !bytecode_verify())
        return REFUSAL_BAD_ORDER;
    refusal_t refusal = settings_agree() ? check_tasks() : REFUSAL_CONFLICT;
    if (refusal != REFUSAL_NONE)
        return refusal;
    event_t *end = arena_new(event_t, 1);
    end->fire = time_is_up;
    event_schedule(end, settings->run.duration_ns);

    build_machine();
    loading.stage = LOAD_DONE;
    loading.state_bytes = arena_used();
    return REFUSAL_NONE;
}

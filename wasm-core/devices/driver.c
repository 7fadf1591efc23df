// The driver's loop.
#include "devices/driver.h"

#include "machine/sched.h"

static int64_t copying_ns(const device_settings_t *config, const command_t *command) {
    return config->latency_ns + per_second(command->sectors * SECTOR_SIZE, config->rate_bytes_s);
}

static int64_t completing_ns(const device_settings_t *config, const command_t *command) {
    return command->op == OP_WRITE ? command->sectors * config->completion_time_ns : 0;
}

static step_t serve(thread_t *thread) {
    driver_t *driver = container_of(thread, driver_t, thread);
    const device_settings_t *config = driver->device->settings;
    command_t *command = driver->command;
    BEGIN_BARE(thread);
    if (driver->prepare)
        AWAIT(driver->prepare(driver));
    // Its end can only be expected, since the thread may be preempted.
    command->transfer_ns = now_ns();
    command->ends_ns =
        now_ns() + cpu_time_ns(copying_ns(config, command) + completing_ns(config, command));
    AWAIT(cpu_burn(thread, FN_DRIVER_COPY, copying_ns(config, command)));
    AWAIT(cpu_burn(thread, FN_DRIVER_COMPLETE, completing_ns(config, command)));
    driver->device->completion_ns += cpu_time_ns(completing_ns(config, command));
    driver->command = NULL;
    device_finish(command);
    END;
}

static step_t driver_main(thread_t *thread) {
    driver_t *driver = container_of(thread, driver_t, thread);
    BEGIN_BARE(thread);
    for (;;) {
        if (!driver->command)
            AWAIT(sleep_on(thread, &driver->idle, THREAD_SLEEPING,
                           cause_comparing(RULE_NO_WORK, driver->device->id, 0, 0)));
        AWAIT(serve(thread));
    }
    END;
}

void driver_start(device_t *device, step_t (*prepare)(driver_t *driver)) {
    driver_t *driver = device->state;
    driver->device = device;
    driver->prepare = prepare;
    daemon_start(&driver->thread, driver_main, ROLE_DRIVER, device->id, PRIO_DRIVER, true);
}

void driver_plan(device_t *device, command_t *command) {
    driver_t *driver = device->state;
    command->seek_end_ns = now_ns();
    command->transfer_ns = command->ends_ns = NONE;
    driver->command = command;
    wake_up_all(&driver->idle);
}

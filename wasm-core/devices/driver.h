// A device that is really a thread: it serves one command at a time, and moves the data on the CPU.
// The layers of a real I/O stack (GEOM's down and up threads, and the driver) are this one thread.
#pragma once

#include "devices/device.h"
#include "machine/wait.h"

// A model's state starts with this.
typedef struct driver {
    thread_t thread;
    device_t *device;
    command_t *command;
    wait_queue_t idle;
    step_t (*prepare)(struct driver *driver); // What must happen before the copying. May be NULL.
} driver_t;

void driver_start(device_t *device, step_t (*prepare)(driver_t *driver));
void driver_plan(device_t *device, command_t *command);

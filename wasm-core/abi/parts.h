// Generated from src/scenario/parts by `npm run generate`. Edit that, not this.
// clang-format off
#pragma once

#include <stdint.h>

// Each defines an array of all parts of one kind, by the number of their choice. A part that is
// declared, but that no C file defines under the name below, does not link.

#define KERNEL_REGISTRY(type, name) \
    extern const type linux_6_1; \
    extern const type write_through; \
    extern const type freebsd_2012; \
    extern const type freebsd_2000; \
    extern const type linux_2_4_8; \
    extern const type linux_2_4_5; \
    extern const type linux_3_2; \
    extern const type linux_ioless_2011; \
    extern const type linux_3_1; \
    extern const type linux_3_0; \
    extern const type linux_6_12; \
    extern const type policy; \
    static const type *const name[] = { \
        &linux_6_1, \
        &write_through, \
        &freebsd_2012, \
        &freebsd_2000, \
        &linux_2_4_8, \
        &linux_2_4_5, \
        &linux_3_2, \
        &linux_ioless_2011, \
        &linux_3_1, \
        &linux_3_0, \
        &linux_6_12, \
        &policy, \
    }

#define DEVICE_REGISTRY(type, name) \
    extern const type fixed_device; \
    extern const type disk_device; \
    extern const type ramdisk_device; \
    extern const type flash_device; \
    extern const type nfs_device; \
    extern const type ssd_device; \
    static const type *const name[] = { \
        &fixed_device, \
        &disk_device, \
        &ramdisk_device, \
        &flash_device, \
        &nfs_device, \
        &ssd_device, \
    }

#define SCHEDULER_REGISTRY(type, name) \
    extern const type sorted_scheduler; \
    extern const type fifo_scheduler; \
    extern const type none_scheduler; \
    extern const type mq_deadline_scheduler; \
    static const type *const name[] = { \
        &sorted_scheduler, \
        &fifo_scheduler, \
        &none_scheduler, \
        &mq_deadline_scheduler, \
    }

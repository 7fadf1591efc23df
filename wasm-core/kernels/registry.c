// Every kernel, by the number of its name in the settings table.
#include "kernels/kernel.h"

static const kernel_t *const kernels[KERNEL_CHOICE_COUNT] = {
    [KERNEL_LINUX_6_1] = &linux_kernel,         [KERNEL_LINUX_3_2] = &linux_kernel,
    [KERNEL_LINUX_IOLESS_2011] = &linux_kernel, [KERNEL_LINUX_3_1] = &linux_kernel,
    [KERNEL_LINUX_3_0] = &linux_kernel,         [KERNEL_WRITE_THROUGH] = &write_through_kernel,
    [KERNEL_FREEBSD_2012] = &freebsd_kernel,    [KERNEL_FREEBSD_2000] = &freebsd_kernel,
    [KERNEL_LINUX_2_4_8] = &linux_2_4_kernel,   [KERNEL_LINUX_2_4_5] = &linux_2_4_kernel,
};

const kernel_t *kernel(void) {
    return kernels[settings->run.kernel];
}

void kernel_marks(int64_t bytes[MARK_COUNT]) {
    for (mark_t mark = 0; mark < MARK_COUNT; mark++)
        bytes[mark] = NONE;
    if (kernel()->marks)
        kernel()->marks(bytes);
}

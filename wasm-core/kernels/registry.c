// Every kernel, by the number of its name in the settings table.
#include "kernels/kernel.h"

static const kernel_t *const kernels[KERNEL_CHOICE_COUNT] = {
    [KERNEL_LINUX_6_1] = &linux_6_1_kernel,
    [KERNEL_WRITE_THROUGH] = &write_through_kernel,
};

const kernel_t *kernel(void) {
    return kernels[settings->run.kernel];
}

// Every kernel, by the number of its name in the settings table.
#include "kernels/kernel.h"

extern const release_t linux_6_1, linux_3_2, linux_ioless_2011, linux_3_1, linux_3_0, linux_2_4_8,
    linux_2_4_5, freebsd_2012, freebsd_2000, no_cache;

static REGISTRY(release_t, releases, KERNEL_CHOICE_COUNT, {
    [KERNEL_LINUX_6_1] = &linux_6_1,
    [KERNEL_LINUX_3_2] = &linux_3_2,
    [KERNEL_LINUX_IOLESS_2011] = &linux_ioless_2011,
    [KERNEL_LINUX_3_1] = &linux_3_1,
    [KERNEL_LINUX_3_0] = &linux_3_0,
    [KERNEL_LINUX_2_4_8] = &linux_2_4_8,
    [KERNEL_LINUX_2_4_5] = &linux_2_4_5,
    [KERNEL_FREEBSD_2012] = &freebsd_2012,
    [KERNEL_FREEBSD_2000] = &freebsd_2000,
    [KERNEL_WRITE_THROUGH] = &no_cache,
});

const release_t *kernel_release(void) {
    return releases[settings->run.kernel];
}

void kernel_marks(int64_t bytes[MARK_COUNT]) {
    for (mark_t mark = 0; mark < MARK_COUNT; mark++)
        bytes[mark] = NONE;
    if (kernel()->marks)
        kernel()->marks(bytes);
}

void vfs_create(file_t *file) {
    const super_block_t *sb = sb_on(file->queue);
    if (sb->laid_out && kernel()->attach)
        kernel()->attach(file);
    sb->fs->create(file);
}

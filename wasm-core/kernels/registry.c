// Every kernel, by the number of its name in the settings table.
#include "abi/parts.h"
#include "kernels/kernel.h"

KERNEL_REGISTRY(release_t, releases);

const release_t *kernel_release(void) {
    return releases[settings->run.kernel];
}

void kernel_marks(int64_t bytes[MARK_COUNT]) {
    unrolled_for (mark_t mark = 0; mark < MARK_COUNT; mark++)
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

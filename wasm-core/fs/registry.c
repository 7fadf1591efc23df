// Every file system, by the number of its name in the settings table.
#include "fs/fs.h"

extern const fs_t no_fs, ext3_like_fs;

static REGISTRY(fs_t, filesystems, JOURNAL_CHOICE_COUNT, {
    [JOURNAL_OFF] = &no_fs,
    [JOURNAL_ORDERED] = &ext3_like_fs,
});

super_block_t *super_blocks;

void filesystems_mount(fdatawrite_t *fdatawrite) {
    super_blocks = arena_new(super_block_t, settings->nr_devices);
    for_each_queue (queue) {
        super_block_t *sb = sb_on(queue);
        bool has_a_choice = fdatawrite && !queue->device.type->needs_commit;
        sb->fs = has_a_choice ? filesystems[settings->fs.journal] : &no_fs;
        sb->queue = queue;
        sb->fdatawrite = fdatawrite;
        if (sb->fs->mount)
            sb->fs->mount(sb);
    }
}

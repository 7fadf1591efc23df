// Every file system, by the number of its name in the settings table.
#include "fs/fs.h"

extern const fs_t no_fs, ext3_like_fs, ext4_fs;

static REGISTRY(fs_t, flat_filesystems, JOURNAL_CHOICE_COUNT, {
    [JOURNAL_OFF] = &no_fs,
    [JOURNAL_ORDERED] = &ext3_like_fs,
});

super_block_t *super_blocks;

static const fs_t *chosen(void) {
    return settings->fs.type == FS_EXT4 ? &ext4_fs : flat_filesystems[settings->fs.journal];
}

void filesystems_mount(const writeback_t *writeback) {
    super_blocks = arena_new(super_block_t, settings->nr_devices);
    for_each_queue (queue) {
        super_block_t *sb = sb_on(queue);
        bool has_a_choice = writeback && !queue->device.type->needs_commit;
        sb->fs = has_a_choice ? chosen() : &no_fs;
        sb->queue = queue;
        sb->writeback = writeback;
        sb->write_pages = NEVER;
        if (sb->fs->mount)
            sb->fs->mount(sb);
    }
}

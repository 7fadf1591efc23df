// ext4 as a file system of the engine: what mke2fs and mount do. state.h says where to read on.
#include "fs/ext4/commit.h"
#include "fs/ext4/facts.h"
#include "fs/ext4/log.h"
#include "fs/ext4/mballoc.h"
#include "fs/ext4/operations.h"
#include "fs/layout.h"

#define LOG_BLOCKS_MIN 128
#define NAMED_BLOCKS_MAX (INT64_C(1) << 24)
#define SMALL_FILES_MAX 16
#define SMALL_BLOCKS_MAX 64

static void mount(super_block_t *sb) {
    ext4_t *fs = sb->fs_data = arena_new(ext4_t, 1);
    fs->sb = sb;
    fs->version = fs->first_version = 1;
    fs->lowest_free_ino = EXT4_FIRST_INO;
    fs->random = random_stream(settings->run.seed, NONE - device_id(fs));
}

static void create(file_t *file) {
    ext4_t *fs = ext4_of(file);
    file->fs_data = arena_new(ext4_inode_t, 1);
    file->mapping = &ext4_mapping;
    if (file->named) {
        file->bmap = ext4_bmap;
        file->zone_bytes = file->wanted_bytes;
        file_table_add(&fs->named, file);
        return;
    }
    // The inodes of a task's own files have no facts, so one that is made late can share a number.
    EXT4_I(file)->ino = EXT4_FIRST_INO;
    EXT4_I(file)->new_entry = !file->preexisting;
    layout_add_file(file);
}

// Unless it is given, about what mke2fs chooses: a 128th of the device, from 4 MiB to 1 GiB.
static int64_t journal_blocks(int64_t device_blocks) {
    int64_t blocks = clamp(INT64_C(1) << ilog2(device_blocks / 128), 1024, 262144);
    if (settings->fs.journal_size_bytes > 0)
        blocks = settings->fs.journal_size_bytes / PAGE_SIZE;
    return max(min(blocks, device_blocks / 3), LOG_BLOCKS_MIN);
}

static file_t *own_file(ext4_t *fs, buffer_kind_t kind) {
    file_t *file = file_create(fs->sb->queue, PAGE_SIZE, 0, false);
    file->task = file->copy = file->number = NONE;
    file->kind = kind;
    file->mapping = &ext4_mapping;
    file->bmap = kind == BUFFER_JOURNAL ? log_sector : ext4_bmap;
    return file;
}

static buffer_kind_t kind_at(const ext4_t *fs, int64_t block) {
    if (block <= EXT4_GROUP)
        return block == EXT4_GROUP ? BUFFER_GROUP : BUFFER_SUPERBLOCK;
    if (block == fs->nr_buffers - 1)
        return BUFFER_JOURNAL;
    if (block == EXT4_ROOT_DIRECTORY || block >= fs->next_directory_block)
        return BUFFER_DIRECTORY;
    if (block >= EXT4_EXTENT_TREES)
        return block < EXT4_INODE_TABLE ? BUFFER_INDEX : BUFFER_INODE;
    return BUFFER_BITMAP;
}

// Returns the first block after the metadata and the journal.
static int64_t place_metadata(ext4_t *fs, int64_t device_blocks) {
    int64_t ino = EXT4_FIRST_INO + fs->nr_named;
    fs->deleted_s = arena_new(int64_t, ino);
    for (int64_t unused = 0; unused < ino; unused++)
        fs->deleted_s[unused] = NONE;
    for_each_file (file, &fs->sb->files)
        EXT4_I(file)->ino = ino++;
    fs->nr_buffers = fs->next_directory_block = inode_block(ino) + 1;
    for_each_file (file, &fs->named)
        fs->nr_buffers += file->kind == BUFFER_DIRECTORY;
    fs->buffers =
        arena_new(buffer_head_t, ++fs->nr_buffers); // The last is the journal's superblock.
    for (int64_t block = 0; block < fs->nr_buffers; block++) {
        buffer_kind_t kind = kind_at(fs, block);
        uint32_t version = kind == BUFFER_JOURNAL ? 0 : fs->first_version;
        fs->buffers[block] = (buffer_head_t){
            .block = block, .kind = kind, .version = version, .home_version = version};
    }
    fs->bdev = own_file(fs, BUFFER_SUPERBLOCK);
    if (settings->fs.data == DATA_NO_JOURNAL)
        return fs->nr_buffers;
    journal_t *journal = fs->journal = arena_new(journal_t, 1);
    journal->log = own_file(fs, BUFFER_JOURNAL);
    journal->superblock = fs->nr_buffers - 1;
    journal->blocks = journal_blocks(device_blocks);
    journal->next_tid = 1;
    if (journals_data())
        fs->sb->write_pages = journal->blocks / 16;
    return fs->nr_buffers + journal->blocks;
}

static void lay_out(super_block_t *sb) {
    ext4_t *fs = sb->fs_data;
    allocator_t *allocator = &fs->allocator;
    int64_t device_blocks = sb->queue->device.sectors / PAGE_SECTORS;
    bool alone = sb->files.length == 0;
    fs->nr_named = fs->named.length;
    allocator->first = place_metadata(fs, device_blocks);
    if (allocator->first >= device_blocks && (!alone || fs->nr_named > 0)) {
        cache->full_device = device_id(fs);
        clock_stop(STATUS_DEVICE_FULL);
    }
    if (fs->nr_named > 0)
        allocator->blocks =
            clamp((device_blocks - allocator->first) / (alone ? 1 : 2), 0, NAMED_BLOCKS_MAX);
    allocator->in_use = arena_new(int32_t, allocator->blocks / RUN_BLOCKS + 1);
    sb->reserved_bytes = (allocator->first + allocator->blocks) * PAGE_SIZE;
    layout_device(sb);
    for_each_file (file, &sb->files) {
        // A task with just one file has opened it before the run.
        EXT4_I(file)->links = settings->tasks[file->task].files == 1;
        if (!file->preexisting || file->size_bytes == 0)
            continue;
        file_set_flags(file, 0, file_blocks(file), EXTENT_MAPPED | EXTENT_REACHABLE);
        EXT4_I(file)->disk_bytes = file->size_bytes;
        EXT4_I(file)->links = 1;
    }
    int64_t scripts = 0;
    int64_t blocks = 0;
    for_each_file (file, &fs->named) {
        scripts += file->number == 0;
        blocks += file->kind == BUFFER_DATA ? blocks_for(file, file->wanted_bytes) : 0;
        file->first_sector = sb->reserved_bytes / SECTOR_SIZE;
    }
    layout_list_files(sb, 0, &fs->named);
    fs->small =
        alone && scripts == 1 && fs->nr_named <= 1 + SMALL_FILES_MAX && blocks <= SMALL_BLOCKS_MAX;
    fs->completed = arena_new(drive_block_t, fs->small * DRIVE_BLOCKS_MAX);
    fs->stored = arena_new(drive_block_t, fs->small * DRIVE_BLOCKS_MAX);
}

// Given files were made in an earlier mount.
static void start(super_block_t *sb) {
    ext4_t *fs = sb->fs_data;
    fs->mounted = true;
    fs->allocator.has_picked = false;
    remember_given_data(fs);
    if (was_used_before(fs)) {
        buffer_head_t *bh = &fs->buffers[fs->journal->superblock];
        bh->version = bh->home_version = 1;
        sb->writeback->mark_dirty(fs->bdev, settings->fs.last_used_ns);
    }
    if (fs->journal)
        jbd2_journal_start_thread(fs);
    ext4_start_converter(fs);
    neighbour_start(fs);
}

static TOTAL(names_t, names, {
    .give = ext4_give,
    .open = ext4_create,
    .exists = ext4_exists,
    .truncate = ext4_truncate,
    .release = ext4_release_file,
    .link = ext4_link,
    .rename = ext4_rename,
    .unlink = ext4_unlink,
    .call_returned = neighbour_prompt,
    .list_facts = list_facts,
});

TOTAL(fs_t, ext4_fs, {
    .mount = mount,
    .create = create,
    .lay_out = lay_out,
    .start = start,
    .write_begin = ext4_write_begin,
    .direct_io = ext4_direct_io,
    .deleted = ext4_evict_inode,
    .write_run = ext4_write_run,
    .fsync = ext4_sync_file,
    .sync_fs = ext4_sync_fs,
    .names = &names,
    .describe = ext4_describe,
});

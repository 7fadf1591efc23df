// A stand-in for a file system's allocator. Each file gets one zone, as large as it will need. If
// they do not all fit, the largest get equal parts of what the others leave. Free space is spread
// between the zones, so a disk's head has to travel from one file to another.
//
// Under a kernel with metadata, the device starts with its superblock, inodes and bitmap. A new
// file then has an index block before each run of blocks that it lists, and may be fragmented.
// Otherwise a file is contiguous. Leaves out directories and double indirection.
#include "cache/layout.h"

#include "cache/durable.h"

#define GAP_BLOCKS 4 // Skipped at each break of a fragmented file.
#define METADATA_STRIDE_BYTES (64 * INT64_C(1024))

// How far into its zone a block of a data file lies, in blocks.
static int64_t place_of(const file_t *file, int64_t block) {
    if (!file->index)
        return block;
    return block + index_block_of(file, block) + 1 +
           block * settings->fs.fragmentation / 1000 * GAP_BLOCKS;
}

int64_t file_sector(const file_t *file, int64_t block) {
    int64_t block_sectors = file->block_bytes / SECTOR_SIZE;
    if (file->kind == BUFFER_SUPERBLOCK)
        return block * METADATA_STRIDE_BYTES / SECTOR_SIZE;
    if (file->kind == BUFFER_DATA)
        return file->first_sector + place_of(file, block) * block_sectors;
    int64_t first_listed = DIRECT_BLOCKS + block * (file->block_bytes / 4);
    return file->indexed->first_sector +
           (place_of(file->indexed, first_listed) - 1) * block_sectors;
}

buffer_kind_t file_block_kind(const file_t *file, int64_t block) {
    static const buffer_kind_t kinds[METADATA_BLOCKS] = {[SUPERBLOCK_BLOCK] = BUFFER_SUPERBLOCK,
                                                         [INODE_BLOCK] = BUFFER_INODE,
                                                         [BITMAP_BLOCK] = BUFFER_BITMAP};
    return file->kind == BUFFER_SUPERBLOCK ? kinds[block] : file->kind;
}

static int64_t pages_for(const file_t *file, int64_t blocks) {
    return div_round_up((place_of(file, blocks - 1) + 1) * file->block_bytes, PAGE_SIZE);
}

// The most blocks that fit in a zone.
static int64_t blocks_within(const file_t *file, int64_t pages) {
    int64_t blocks = 0;
    for (int64_t bit = INT64_C(8) << ilog2(pages); bit > 0; bit >>= 1)
        if (pages_for(file, blocks + bit) <= pages)
            blocks += bit;
    return blocks;
}

static int64_t pages_wanted(const file_t *file, int64_t cap_pages) {
    if (file->wanted_bytes / PAGE_SIZE >= cap_pages)
        return cap_pages;
    return min(pages_for(file, div_round_up(file->wanted_bytes, file->block_bytes)), cap_pages);
}

static bool has_zone_on(const file_t *file, const queue_t *queue) {
    return file->queue == queue && file->kind == BUFFER_DATA;
}

static int64_t pages_needed(const queue_t *queue, int64_t cap_pages) {
    int64_t pages = 0;
    list_for_each (file, &cache->files, file_t, link)
        if (has_zone_on(file, queue))
            pages += pages_wanted(file, cap_pages);
    return pages;
}

static int64_t nr_gaps(const queue_t *queue) {
    int64_t gaps = 0;
    list_for_each (file, &cache->files, file_t, link)
        gaps += has_zone_on(file, queue) && !file->packed;
    return gaps;
}

// The largest zone size under which all of a device's files fit.
static int64_t fair_cap(const queue_t *queue, int64_t capacity_pages) {
    int64_t ample = (INT64_C(2) << ilog2(capacity_pages)) - 1;
    if (pages_needed(queue, ample) <= capacity_pages)
        return ample;
    int64_t cap = 0;
    for (int64_t bit = INT64_C(1) << ilog2(capacity_pages); bit > 0; bit >>= 1)
        if (pages_needed(queue, cap + bit) <= capacity_pages)
            cap += bit;
    return cap;
}

static int64_t reserved_pages(void) {
    list_for_each (file, &cache->files, file_t, link)
        if (file->kind == BUFFER_SUPERBLOCK)
            return settings->fs.data_start_bytes / PAGE_SIZE;
    return 0;
}

static void layout_device(const queue_t *queue, int64_t page) {
    const device_settings_t *device = queue->device.settings;
    int64_t capacity_pages =
        max(device_sectors(&queue->device) * SECTOR_SIZE / PAGE_SIZE - page, 0);
    int64_t cap = fair_cap(queue, capacity_pages);
    int64_t gap = (capacity_pages - pages_needed(queue, cap)) / max(nr_gaps(queue), 1);
    int64_t free_from = page;
    list_for_each (file, &cache->files, file_t, link) {
        if (!has_zone_on(file, queue))
            continue;
        // On flash, a file starts with a sector if there is room for that.
        int64_t misalignment =
            device->type == DEVICE_FLASH ? page % (device->sector_size_bytes / PAGE_SIZE) : 0;
        int64_t start = page - misalignment >= free_from ? page - misalignment : page;
        int64_t pages = pages_wanted(file, cap);
        file->first_sector = start * (PAGE_SIZE / SECTOR_SIZE);
        file->zone_bytes = blocks_within(file, pages) * file->block_bytes;
        free_from = start + pages;
        page += pages + (file->packed ? 0 : gap);
        if (file->preexisting && file->zone_bytes > 0) {
            file->size_bytes = min(file->wanted_bytes, file->zone_bytes);
            durable_preexist(file, file_blocks(file));
        }
    }
}

void layout_files(void) {
    int64_t first_page = reserved_pages();
    for (int32_t id = 0; id < settings->nr_devices; id++)
        layout_device(&queues[id], first_page + queues[id].reserved_bytes / PAGE_SIZE);
}

bool file_fits(const file_t *file, int64_t size_bytes) {
    if (size_bytes <= file->zone_bytes)
        return true;
    cache->full_device = file->queue->device.id;
    clock_stop(STATUS_DEVICE_FULL);
    return false;
}

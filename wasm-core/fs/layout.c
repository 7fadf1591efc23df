// A stand-in for a file system's allocator. Each file gets one zone, as large as it will need. If
// they do not all fit, the largest get equal parts of what the others leave. Free space is spread
// between the zones, so a disk's head has to travel from one file to another.
//
// Under a kernel with metadata, the device starts with its superblock, inodes and bitmap. A new
// file then has an index block before each run of blocks that it lists, and may be fragmented.
// Otherwise a file is contiguous. Leaves out directories and double indirection.
#include "fs/layout.h"

#include "mm/durable.h"

#define GAP_BLOCKS 4 // Skipped at each break of a fragmented file.
#define METADATA_STRIDE_BYTES (64 * INT64_C(1024))

// How far into its zone a block of a data file lies, in blocks.
static int64_t place_of(const file_t *file, int64_t block) {
    if (!file->index)
        return block;
    int64_t index_blocks = index_block_of(file, block) + 1;
    int64_t breaks = block * settings->fs.fragmentation / 1000;
    return block + index_blocks + breaks * GAP_BLOCKS;
}

static int64_t data_sector(const file_t *file, int64_t block) {
    return file->first_sector + place_of(file, block) * (file->block_bytes / SECTOR_SIZE);
}

int64_t index_sector(const file_t *index, int64_t block) {
    int64_t first_listed = DIRECT_BLOCKS + block * (index->block_bytes / INDEX_ENTRY_BYTES);
    return data_sector(index->indexed, first_listed) - index->block_bytes / SECTOR_SIZE;
}

int64_t metadata_sector(const file_t *file, int64_t block) {
    (void)file;
    return block * METADATA_STRIDE_BYTES / SECTOR_SIZE;
}

static int64_t pages_for(const file_t *file, int64_t blocks) {
    return div_round_up((place_of(file, blocks - 1) + 1) * file->block_bytes, PAGE_SIZE);
}

// The most blocks that fit in a zone, found a bit at a time from the highest.
static int64_t blocks_within(const file_t *file, int64_t pages) {
    int64_t blocks = 0;
    for (int64_t bit = PAGE_SECTORS << ilog2(pages); bit > 0; bit >>= 1)
        if (pages_for(file, blocks + bit) <= pages)
            blocks += bit;
    return blocks;
}

static int64_t pages_wanted(const file_t *file, int64_t cap_pages) {
    if (file->wanted_bytes / PAGE_SIZE >= cap_pages)
        return cap_pages;
    return min(pages_for(file, blocks_for(file, file->wanted_bytes)), cap_pages);
}

typedef struct {
    int64_t cap_pages, pages, nr_gaps;
} plan_t;

// What a device's files need if no zone is larger than this.
static plan_t plan_under(const super_block_t *sb, int64_t cap_pages) {
    plan_t plan = {.cap_pages = cap_pages};
    for_each_file (file, &sb->files) {
        plan.pages += pages_wanted(file, cap_pages);
        plan.nr_gaps += !file->packed;
    }
    return plan;
}

// The one with the largest zones under which all of them fit.
static plan_t fair_plan(const super_block_t *sb, int64_t capacity_pages) {
    plan_t ample = plan_under(sb, (INT64_C(2) << ilog2(capacity_pages)) - 1);
    if (ample.pages <= capacity_pages)
        return ample;
    int64_t cap = 0;
    for (int64_t bit = INT64_C(1) << ilog2(capacity_pages); bit > 0; bit >>= 1)
        if (plan_under(sb, cap + bit).pages <= capacity_pages)
            cap += bit;
    return plan_under(sb, cap);
}

static void give_zone(file_t *file, int64_t first_page, int64_t pages) {
    file->first_sector = first_page * PAGE_SECTORS;
    file->zone_bytes = blocks_within(file, pages) * file->block_bytes;
    if (file->preexisting && file->zone_bytes > 0) {
        file->size_bytes = min(file->wanted_bytes, file->zone_bytes);
        durable_preexist(file, file_blocks(file));
    }
}

// Moves a file's start back to where the device would like it, if that is free.
static int64_t aligned(const device_t *device, int64_t page, int64_t free_from) {
    if (!device->type->alignment_bytes)
        return page;
    int64_t start = page - page % (device->type->alignment_bytes(device->settings) / PAGE_SIZE);
    return start >= free_from ? start : page;
}

void layout_device(super_block_t *sb) {
    int64_t page = sb->reserved_bytes / PAGE_SIZE;
    int64_t capacity_pages = max(sb->queue->device.sectors / PAGE_SECTORS - page, 0);
    plan_t plan = fair_plan(sb, capacity_pages);
    int64_t gap = (capacity_pages - plan.pages) / max(plan.nr_gaps, 1);
    int64_t free_from = page;
    int32_t place = 0;
    for_each_file (file, &sb->files) {
        file->place = place++;
        int64_t start = aligned(&sb->queue->device, page, free_from);
        int64_t pages = pages_wanted(file, plan.cap_pages);
        give_zone(file, start, pages);
        free_from = start + pages;
        page += file->packed ? pages : pages + gap;
    }
    sb->laid_out = true;
}

void layout_list_files(super_block_t *sb, int32_t place, const file_table_t *files) {
    file_table_insert(&sb->files, place, files->at, files->length);
    for (; files->length > 0 && place < sb->files.length; place++)
        sb->files.at[place]->place = place;
}

// Free pages, and the file that they follow. That is NULL at the start of the device.
typedef struct {
    file_t *after;
    int64_t first, pages;
} gap_t;

static gap_t gap_after(const super_block_t *sb, file_t *file) {
    const file_t *next = file_at(&sb->files, file ? file->place + 1 : 0);
    int64_t first = file ? file->first_sector / PAGE_SECTORS : sb->reserved_bytes / PAGE_SIZE;
    if (file && file->zone_bytes > 0)
        first += pages_for(file, blocks_in(file, file->zone_bytes));
    int64_t end = (next ? next->first_sector : sb->queue->device.sectors) / PAGE_SECTORS;
    return (gap_t){file, first, max(end - first, 0)};
}

// A file that is made while the machine runs goes in the widest gap.
void layout_add_file(file_t *file) {
    super_block_t *sb = sb_on(file->queue);
    file->bmap = data_sector;
    if (!sb->laid_out) {
        file_table_add(&sb->files, file);
        return;
    }
    gap_t widest = gap_after(sb, NULL);
    for_each_file (other, &sb->files)
        if (gap_after(sb, other).pages > widest.pages)
            widest = gap_after(sb, other);
    give_zone(file, widest.first, pages_wanted(file, widest.pages));
    layout_list_files(sb, widest.after ? widest.after->place + 1 : 0, &(file_table_t){&file, 1, 1});
}

bool file_fits(const file_t *file, int64_t size_bytes) {
    if (size_bytes <= file->zone_bytes)
        return true;
    cache->full_device = file->queue->device.id;
    clock_stop(STATUS_DEVICE_FULL);
    return false;
}

// A stand-in for a file system's allocator. Each file gets one contiguous zone, as large as it will
// need. If they do not all fit, the largest get equal parts of what the others leave. Free space
// is spread between the zones, so a disk's head has to travel from one file to another.
// Leaves out fragmentation, metadata and journals.
#include "cache/layout.h"

#include "cache/durable.h"

static int64_t pages_wanted(const file_t *file, int64_t cap_pages) {
    return file->wanted_bytes == NEVER
               ? cap_pages
               : min(div_round_up(file->wanted_bytes, PAGE_SIZE), cap_pages);
}

static int64_t pages_needed(const queue_t *queue, int64_t cap_pages) {
    int64_t pages = 0;
    list_for_each (file, &cache->files, file_t, link)
        if (file->queue == queue)
            pages += pages_wanted(file, cap_pages);
    return pages;
}

// The largest zone size under which all of a device's files fit.
static int64_t fair_cap(const queue_t *queue, int64_t capacity_pages) {
    int64_t cap = 0;
    for (int64_t bit = INT64_C(1) << ilog2(capacity_pages); bit > 0; bit >>= 1)
        if (pages_needed(queue, cap + bit) <= capacity_pages)
            cap += bit;
    return cap;
}

static void layout_device(const queue_t *queue) {
    int64_t capacity_pages = queue->device.settings->capacity_bytes / PAGE_SIZE;
    int64_t cap = fair_cap(queue, capacity_pages);
    int64_t nr_files = pages_needed(queue, 1);
    int64_t gap = (capacity_pages - pages_needed(queue, cap)) / max(nr_files, 1);
    int64_t page = 0;
    list_for_each (file, &cache->files, file_t, link) {
        if (file->queue != queue)
            continue;
        file->first_sector = page * (PAGE_SIZE / SECTOR_SIZE);
        file->zone_bytes = pages_wanted(file, cap) * PAGE_SIZE;
        page += pages_wanted(file, cap) + gap;
        if (file->preexisting && file->zone_bytes > 0) {
            file->size_bytes = min(file->wanted_bytes, file->zone_bytes);
            durable_preexist(file);
        }
    }
}

void layout_files(void) {
    for (int32_t id = 0; id < settings->nr_devices; id++)
        layout_device(&queues[id]);
}

bool file_fits(const file_t *file, int64_t size_bytes) {
    if (size_bytes <= file->zone_bytes)
        return true;
    cache->full_device = file->queue->device.id;
    clock_stop(STATUS_DEVICE_FULL);
    return false;
}

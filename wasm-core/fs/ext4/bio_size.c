// A stand-in for the page allocator, as io_submit_add_bh() of fs/ext4/page-io.c feels it.
//
// A bio holds 256 runs of pages that are neighbours in memory, so its size depends on how memory
// was handed out. The engine has no addresses. It draws sizes as they were recorded: lognormal
// with a sigma of 0.6, and larger while memory is being used for the first time. A full cgroup
// gets back the pages that it has just freed, last first. On every second lap none are neighbours.
#include "fs/ext4/bio_size.h"

#define BIO_MAX_VECS 256
#define FRESH_PERCENT 343

int64_t next_bio_pages(const file_t *file) {
    static const int16_t octiles_percent[] = {40, 59, 75, 91, 110, 134, 170, 251};
    int64_t used_bytes = file->queue->submitted_sectors[OP_WRITE] * SECTOR_SIZE;
    int64_t median = settings->fs.bio_size_bytes / PAGE_SIZE;
    int64_t memory_max = settings->groups[file->group].memory_max_bytes;
    if (memory_max > 0 && used_bytes / memory_max % 2 == 1)
        return BIO_MAX_VECS;
    if (used_bytes < settings->machine.dirtyable_bytes)
        median = median * FRESH_PERCENT / 100;
    int64_t pages = median * octiles_percent[random_below(&ext4_of(file)->random, 8)] / 100;
    return max(pages, BIO_MAX_VECS);
}

// Where the blocks of files, of the metadata and of the log lie, and what becomes of a write to
// one. Each write that completes is traced with what it carries, as the device that the real kernel
// was recorded on logged it. src/analysis/crash/ rebuilds the medium from that.
#include "fs/ext4/claims.h"
#include "fs/ext4/facts.h"
#include "fs/ext4/log.h"
#include "fs/ext4/operations.h"
#include "sim/trace.h"

#define HOLE_BLOCKS 32 // Reading a hole costs what a read at the device's start would.

int64_t ext4_bmap(const file_t *file, int64_t block) {
    if (file == ext4_of(file)->bdev)
        return block * PAGE_SECTORS;
    const fact_t *extent = extent_with(file, block);
    return extent ? (extent->says.place + block - extent->says.first) * PAGE_SECTORS : 0;
}

static int64_t contiguous(const file_t *file, int64_t block) {
    const journal_t *journal = ext4_of(file)->journal;
    if (file->kind == BUFFER_JOURNAL)
        return journal->blocks - block % journal->blocks;
    if (file->kind == BUFFER_SUPERBLOCK) // Each is a buffer of its own, and the queue merges them.
        return 1;
    if (!file->named)
        return NEVER;
    const fact_t *extent = extent_with(file, block);
    return extent ? extent->says.first + extent->says.blocks - block : HOLE_BLOCKS;
}

static buffer_kind_t kind_of(const file_t *file, int64_t block) {
    return file->kind == BUFFER_SUPERBLOCK ? ext4_of(file)->buffers[block].kind : file->kind;
}

drive_block_t drive_block_of(const io_t *io, int64_t at) {
    return (drive_block_t){.file = io->file,
                           .block = io->first + at,
                           .place = io->sector / PAGE_SECTORS + at,
                           .flushes = io->file->queue->device.flushes,
                           .version = io->version};
}

static void completed(ext4_t *fs, const io_t *io) {
    const device_t *device = &fs->sb->queue->device;
    bool is_safe = io->fua || !device_needs_flush(device);
    if (fs->nr_named == 0 || (io->kind == BUFFER_DATA && !io->file->named))
        return;
    trace_aside(TRACE_FS_WRITE, io->sector / PAGE_SECTORS, io->kind * 2 + is_safe, io->count,
                io->version);
    trace_aside(TRACE_TRACEPOINT_FIELDS, io->file->number, io->first, 0, 0);
    for (int64_t at = 0; fs->small && !is_safe && device->medium && at < io->count; at++)
        fs->completed[fs->nr_completed++ % DRIVE_BLOCKS_MAX] = drive_block_of(io, at);
}

static void remember_data(ext4_t *fs, drive_block_t block) {
    int64_t at = 0;
    while (at < fs->nr_stored && fs->stored[at].place != block.place)
        at++;
    fs->small &= at < DRIVE_BLOCKS_MAX;
    if (!fs->small)
        return;
    fs->stored[at] = block;
    fs->nr_stored = max(fs->nr_stored, at + 1);
}

void remember_given_data(ext4_t *fs) {
    list_for_each (fact, &fs->facts, fact_t, link)
        for (int64_t at = 0;
             fs->small && fact->says.kind == FACT_KIND_EXTENT && at < fact->says.blocks; at++)
            remember_data(fs, (drive_block_t){.file = fact->file,
                                              .block = fact->says.first + at,
                                              .place = fact->says.place + at,
                                              .version = 1});
}

static void stored(ext4_t *fs, const io_t *io) {
    if (io->file == fs->bdev) {
        buffer_head_t *bh = &fs->buffers[io->first];
        bh->home_version = (uint32_t)max(bh->home_version, io->version);
        claims_meet(fs, &bh->claims, io->version);
        if (bh->kind == BUFFER_JOURNAL)
            log_stored(fs, 0, 0);
    } else if (io->file->kind == BUFFER_JOURNAL) {
        log_stored(fs, io->first, io->count);
    } else {
        for (int64_t at = 0; fs->small && at < io->count; at++)
            remember_data(fs, drive_block_of(io, at));
    }
}

static void passes(io_t *io, page_stage_t stage) {
    ext4_t *fs = ext4_of(io->file);
    if (stage == STAGE_COMPLETED)
        completed(fs, io);
    else if (stage == STAGE_STORED)
        stored(fs, io);
    else if (io->file == fs->bdev && !fs->journal) // Nothing keeps it from changing while it waits.
        io->version = fs->buffers[io->first].version;
}

TOTAL(mapping_t, ext4_mapping, {
    .contiguous = contiguous,
    .kind_of = kind_of,
    .passes = passes,
});

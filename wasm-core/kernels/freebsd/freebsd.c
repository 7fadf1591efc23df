// FreeBSD as a kernel of the engine: mounting, boot and the table of operations.
//
// To follow a write(), read vnops.c, then cluster.c and bdwrite.c. bufdaemon.c and syncer.c have
// the threads that write on their own.
#include "fs/layout.h"
#include "kernels/freebsd/buf.h"
#include "kernels/freebsd/bufdaemon.h"
#include "kernels/freebsd/operations.h"
#include "machine/sched.h"

bio_t *bio;

static void init_vnode(file_t *file, vnode_t *vp) {
    *vp = (vnode_t){.file = file,
                    .devvp = &bio->devvps[file->queue->device.id],
                    .f_seqcount = 1,
                    .block = NONE,
                    .seek_from = NONE};
    file->kernel_data = vp;
    file->block_bytes = block_size();
    file->lock.lock_class = LOCK_VNODE_LOCK;
}

static file_t *metadata_file(queue_t *queue, buffer_kind_t kind, int32_t task) {
    file_t *file = file_create(queue, block_size(), NEVER, false);
    file->kind = kind;
    file->task = task;
    file->zone_bytes = NEVER;
    file->bmap = kind == BUFFER_INDEX ? index_sector : metadata_sector;
    return file;
}

// A file that is to be written gets a second one, for its index blocks.
static void attach(file_t *file) {
    init_vnode(file, arena_new(vnode_t, 1));
    if (file->preexisting)
        return;
    file->index = metadata_file(file->queue, BUFFER_INDEX, file->task);
    file->index->indexed = file;
    file->index->same_contents = file->same_contents; // It lists the same places as before.
    file->index->kernel_data = file->kernel_data;
}

static void mount(void) {
    bio = arena_new(bio_t, 1);
    bio->version = kernel_release()->version;
    bio->devvps = arena_new(vnode_t, settings->nr_devices);
    // The files added here join the end of the list that is being walked.
    for_each_file (file, &cache->files)
        if (file->kind == BUFFER_DATA)
            attach(file);
    for_each_queue (queue) {
        init_vnode(metadata_file(queue, BUFFER_SUPERBLOCK, NONE), &bio->devvps[queue->device.id]);
        sb_on(queue)->reserved_bytes = settings->fs.data_start_bytes;
        queue->merges = false;
        queue->block_sectors = block_size() / SECTOR_SIZE;
    }
}

static void unrelated_interrupt(event_t *event) {
    sched_interrupt();
    event_schedule(event, now_ns() + settings->machine.interrupt_interval_ns);
}

static void boot(void) {
    sched->preempt_in_kernel = settings->machine.full_preemption;
    sched->preempt_on_interrupt = true;
    cache->level_is_dirty_only = true;
    bio->hash_size = roundup_pow_of_two(settings->machine.nbuf / 2);
    bio->hash = arena_new(buf_t *, bio->hash_size);
    bio->kernproc.id = NONE;
    bio->kernproc.in_kernel = true;
    if (bio->version->limits_dirty_buffers)
        bufdaemon_start();
    if (settings->fs.sync_interval_ns > 0)
        syncer_start();
    bio->interrupt.fire = unrelated_interrupt;
    if (settings->machine.interrupt_interval_ns > 0)
        event_schedule(&bio->interrupt, settings->machine.interrupt_interval_ns);
}

// Writers that wait for the high mark look again, in case it was that which changed.
static void sysctl_written(const order_t *order, int64_t old_value) {
    if (order->setting == SETTING_VFS_HIDIRTYBUFFERS && order->value > old_value)
        wake_up_all(&bio->flswai);
}

TOTAL(kernel_t, freebsd_kernel, {
    .mount = mount,
    .create = boot,
    .write = vn_write,
    .read = vn_read,
    .fsync = vop_fsync,
    .sync = vfs_sync,
    .unlink = vinvalbuf,
    .direct_io = NULL,
    .submit_direct_io = NULL,
    .start_writeback = NULL,
    .writeback = NULL,
    .attach = attach,
    .plant = NULL,
    .fork = NULL,
    .exit = NULL,
    .io_done = bufdone,
    .set = sysctl_written,
    .bandwidth = NULL,
    .marks = freebsd_marks,
    .counters = freebsd_counters,
    .describe = freebsd_describe,
    .describe_process = NULL,
});

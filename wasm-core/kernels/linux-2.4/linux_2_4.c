// Linux 2.4.5 and 2.4.8 as kernels of the engine: boot and the table of operations.
//
// To follow a write(), read block_write.c and then a file of versions/. For Van Maren's case read
// sync.c and walk.c, and for Phillips's early_flush.c.
#include "kernels/common/page_cache.h"
#include "kernels/linux-2.4/bdflush.h"
#include "kernels/linux-2.4/dirty_list.h"
#include "kernels/linux-2.4/ll_rw_blk.h"
#include "kernels/linux-2.4/operations.h"
#include "kernels/linux-2.4/vmscan.h"

lru_t *lru;

static void attach(file_t *file) {
    file->block_bytes = buffer_size();
    file->kernel_data = arena_new(buffers_t, 1);
}

static void mount(void) {
    for_each_file (file, &cache->files)
        attach(file);
}

static void boot(void) {
    cache->level_is_dirty_only = true;
    lru = arena_new(lru_t, 1);
    lru->runs.typesafe = true; // A bookmark may outlive its run.
    lru->lru_list_lock.lock_class = LOCK_LRU_LIST_LOCK;
    lru->devices = arena_new(buffers_t, settings->nr_devices);
    blk_init_queues();
    lru->version = kernel_release()->version;
    lru->version->boot();
    bdflush_init();
    kswapd_init();
}

static void plant(file_t *file, int64_t first, int64_t count) {
    dirty_list_append(file, first, count, false);
}

static void io_done(const io_t *io) {
    if (lru->version->io_done)
        lru->version->io_done(io);
    end_buffer_io(io);
}

// A real kupdate that has been stopped also needs a SIGCONT.
static void sysctl_written(const order_t *order, int64_t old_value) {
    if (order->setting == SETTING_VM_BDFLUSH_INTERVAL && old_value == 0)
        wake_up_all(&lru->kupdate.asleep);
}

TOTAL(kernel_t, linux_2_4_kernel, {
    .mount = mount,
    .create = boot,
    .write = block_write,
    .read = filemap_read,
    .fsync = sys_fsync,
    .sync = sys_sync,
    .unlink = sys_unlink,
    .direct_io = NULL,
    .submit_direct_io = NULL,
    .start_writeback = NULL,
    .writeback = NULL,
    .attach = attach,
    .plant = plant,
    .fork = NULL,
    .exit = NULL,
    .io_done = io_done,
    .set = sysctl_written,
    .bandwidth = lru_bandwidth,
    .marks = lru_marks,
    .counters = lru_counters,
    .describe = lru_describe,
    .describe_process = NULL,
});

// Linux 3.0 to 6.1 as kernels of the engine: boot, completions, and what writing a sysctl does.
//
// To follow a write(), read filemap.c, ratelimit.c and balance_dirty_pages.c. To follow the data to
// the device, read fs_writeback.c, wb_writeback.c and writepages.c. version.h lists what differs
// between versions.
#include "kernels/common/page_cache.h"
#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/operations.h"
#include "kernels/linux/ratelimit.h"
#include "kernels/linux/shares.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/timer.h"
#include "machine/sched.h"
#include "sim/arena.h"

wb_domain_t *dom;

static void attach(file_t *file) {
    inode_t *inode = file->kernel_data = arena_new(inode_t, 1);
    inode->file = file;
    inode_attach_wb(inode, first_wb_of(file->queue));
}

static void boot(void) {
    sched->preempt_in_kernel = true;
    dom = arena_new(wb_domain_t, 1);
    dom->version = kernel_release()->version;
    dom->cpus = arena_new(per_cpu_t, settings->machine.cpus);
    dom->completions = 1;
    dom->dirty_limit_tstamp = jiffies();
    writeback_set_ratelimit();
    if (settings->sysctl.dirty_bytes == 0)
        dom->dirty_limit += dom->dirty_limit * settings->machine.boot_limit_permille / 1000;
    for_each_queue (queue)
        wb_create(queue);
    list_for_each (file, &cache->files, file_t, link)
        attach(file);
    if (settings->machine.warm_shares)
        warm_up_shares();
}

static void copy_process(process_t *process) {
    task_struct_t *task = process->kernel_data = arena_new(task_struct_t, 1);
    task->thread = &process->thread;
    task->nr_dirtied_pause = dom->version->first_allowance;
}

static void end_page_writeback(const io_t *io) {
    if (io->op != OP_WRITE)
        return;
    const inode_t *inode = inode_of(io->file);
    wb_writeout_add(inode->wb, io->count);
    if (dom->version->pages_written)
        dom->version->pages_written(inode, io->count);
}

// A ratio and its twin in bytes say the same thing, so writing one zeroes the other.
static void sysctl_written(const order_t *order, int64_t old_value) {
    sysctl_settings_t *vm = &settings->sysctl;
    bool changed = order->value != old_value;
    if (order->setting == SETTING_VM_DIRTY_RATIO && changed) {
        vm->dirty_bytes = 0;
        writeback_set_ratelimit();
    } else if (order->setting == SETTING_VM_DIRTY_BYTES && changed) {
        writeback_set_ratelimit();
        vm->dirty_ratio = 0;
    } else if (order->setting == SETTING_VM_DIRTY_BACKGROUND_RATIO) {
        vm->dirty_background_bytes = 0;
    } else if (order->setting == SETTING_VM_DIRTY_BACKGROUND_BYTES) {
        vm->dirty_background_ratio = 0;
    } else if (order->setting == SETTING_VM_DIRTY_WRITEBACK_CENTISECS && changed &&
               order->value > 0) {
        wakeup_flusher_threads();
    }
}

static int64_t bandwidth_of(int32_t device) {
    int64_t pages_s = 0;
    for_each_wb (wb)
        pages_s += wb->device == device ? wb->write_bandwidth : 0;
    return dom->version->estimates_bandwidth ? pages_s * PAGE_SIZE : NONE;
}

static TOTAL(writeback_t, writeback, {
    .fdatawrite = filemap_fdatawrite_range,
    .flush = filemap_flush,
    .mark_dirty = mark_inode_dirty_since,
    .mark_clean = mark_inode_clean,
});

TOTAL(kernel_t, linux_kernel, {
    .mount = NULL,
    .create = boot,
    .write = generic_perform_write,
    .read = filemap_read,
    .fsync = vfs_fsync,
    .sync = ksys_sync,
    .unlink = truncate_inode_pages,
    .direct_io = blockdev_direct_io,
    .submit_direct_io = submit_direct_io,
    .start_writeback = generic_fadvise_dontneed,
    .writeback = &writeback,
    .attach = attach,
    .plant = NULL,
    .fork = copy_process,
    .exit = dirty_throttle_leak,
    .io_done = end_page_writeback,
    .set = sysctl_written,
    .bandwidth = bandwidth_of,
    .marks = linux_marks,
    .counters = linux_counters,
    .describe = linux_describe,
    .describe_process = linux_describe_process,
});

// Linux 3.0 to 6.1 as kernels of the engine: boot, completions, and what writing a sysctl does.
//
// To follow a write(), read filemap.c, ratelimit.c and the generation's balance_*.c. To follow the
// data to the device, read fs_writeback.c, wb_writeback.c and writepages.c.
#include "kernels/common/page_cache.h"
#include "kernels/linux/balance_dirty_pages.h"
#include "kernels/linux/bandwidth.h"
#include "kernels/linux/describe.h"
#include "kernels/linux/direct_io.h"
#include "kernels/linux/filemap.h"
#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/journal.h"
#include "kernels/linux/ratelimit.h"
#include "kernels/linux/sync.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/timer.h"
#include "machine/sched.h"
#include "sim/arena.h"

wb_domain_t *dom;

static void wb_init(bdi_writeback_t *wb, int32_t id) {
    wb->id = id;
    wb->bdi = &settings->devices[id];
    wb->write_bandwidth = wb->avg_write_bandwidth = INIT_BW;
    wb->dirty_ratelimit = wb->balanced_dirty_ratelimit = INIT_BW;
    wb->bw_time_stamp = wb->last_old_flush =
        jiffies() - settings->machine.idle_before_ns * HZ / NS_PER_S;
    wb->bw_dwork.fire = wb_update_bandwidth_workfn;
    wb_start_flusher(wb);
}

static generation_t generation_of(kernel_choice_t choice) {
    switch (choice) {
    case KERNEL_LINUX_3_0:
        return GENERATION_3_0;
    case KERNEL_LINUX_3_1:
        return GENERATION_3_1;
    case KERNEL_LINUX_IOLESS_2011:
        return GENERATION_POSTED;
    case KERNEL_LINUX_3_2:
        return GENERATION_3_2;
    default:
        return GENERATION_6_1;
    }
}

static void boot(void) {
    sched->preempt_in_kernel = true;
    dom = arena_new(wb_domain_t, 1);
    dom->generation = generation_of((kernel_choice_t)settings->run.kernel);
    dom->wbs = arena_new(bdi_writeback_t, settings->nr_devices);
    dom->cpus = arena_new(per_cpu_t, settings->machine.cpus);
    dom->completions = 1;
    dom->period_timer.fire = writeout_period;
    dom->dirty_limit_tstamp = jiffies();
    writeback_set_ratelimit();
    if (settings->sysctl.dirty_bytes == 0)
        dom->dirty_limit += dom->dirty_limit * settings->machine.boot_limit_permille / 1000;
    for (int32_t id = 0; id < settings->nr_devices; id++)
        wb_init(&dom->wbs[id], id);
    journal_start_threads();
    if (settings->machine.warm_shares)
        warm_up_shares();
    list_for_each (file, &cache->files, file_t, link) {
        inode_t *inode = file->kernel_data = arena_new(inode_t, 1);
        inode->file = file;
        inode->wb = &dom->wbs[file->queue->device.id];
    }
}

static void copy_process(process_t *process) {
    task_struct_t *task = process->kernel_data = arena_new(task_struct_t, 1);
    task->thread = &process->thread;
    task->nr_dirtied_pause = generation() == GENERATION_POSTED ? 0 : 32;
}

static void end_page_writeback(const io_t *io) {
    if (io->op != OP_WRITE)
        return;
    bdi_writeback_t *wb = inode_of(io->file)->wb;
    wb_writeout_add(wb, io->count);
    distribute_completions(wb, io->count);
    if (generation() == GENERATION_6_1 && io->file->tally.writeback == 0)
        wb_inode_writeback_end(wb);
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
    return generation() == GENERATION_3_0 ? NONE : dom->wbs[device].write_bandwidth * PAGE_SIZE;
}

const kernel_t linux_kernel = {
    .mount = journal_reserve,
    .create = boot,
    .direct_io = blockdev_direct_io,
    .submit_direct_io = submit_direct_io,
    .start_writeback = generic_fadvise_dontneed,
    .write = generic_perform_write,
    .read = filemap_read,
    .fsync = vfs_fsync,
    .sync = ksys_sync,
    .unlink = truncate_inode_pages,
    .fork = copy_process,
    .exit = dirty_throttle_leak,
    .io_done = end_page_writeback,
    .set = sysctl_written,
    .bandwidth = bandwidth_of,
    .marks = linux_marks,
    .counters = linux_counters,
    .describe = linux_describe,
    .describe_process = linux_describe_process,
};

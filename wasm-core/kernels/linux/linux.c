// Linux 3.0 to 6.12 as kernels of the engine: boot, completions, and what writing a sysctl does.
//
// To follow a write(), read filemap.c, ratelimit.c and balance_dirty_pages.c. To follow the data to
// the device, read fs_writeback.c, wb_writeback.c and writepages.c. version.h lists what differs
// between versions.
#include "block/qos/qos.h"
#include "kernels/common/page_cache.h"
#include "kernels/linux/fs_writeback.h"
#include "kernels/linux/operations.h"
#include "kernels/linux/ratelimit.h"
#include "kernels/linux/shares.h"
#include "kernels/linux/thresholds.h"
#include "kernels/linux/timer.h"
#include "machine/sched.h"
#include "mm/reclaim.h"
#include "sim/arena.h"

#define DEFAULT_DIRTY_RATIO 20

linux_t *dom;

static void attach(file_t *file) {
    inode_t *inode = file->kernel_data = arena_new(inode_t, 1);
    inode->file = file;
    inode_attach_wb(
        inode, wb_get_create(file->queue, dom->version->has_cgroups ? file->group : ROOT_GROUP));
}

static int64_t reclaim_timeout_ns(void) {
    return timer_fires_ns(HZ / 10);
}

static TOTAL(memory_manager_t, memory_manager, {
    .wake_flushers = wakeup_flusher_threads,
    .reclaim_timeout_ns = reclaim_timeout_ns,
    .marks = linux_group_marks,
});

// Less memory was free at boot, or more. Writing either sysctl has put that right.
static void leave_limit_from_boot(void) {
    const machine_settings_t *machine = &settings->machine;
    int64_t *limit = &global_wb_domain.dirty_limit;
    if (settings->sysctl.dirty_bytes > 0)
        return;
    *limit += *limit * machine->boot_limit_permille / 1000;
    if (machine->boot_limit_bytes > 0 && settings->sysctl.dirty_ratio == DEFAULT_DIRTY_RATIO)
        *limit = machine->boot_limit_bytes / PAGE_SIZE;
}

// Pages that do not fit are dropped at once if they are clean, and the group's hard limit starts
// afresh.
static void memory_max_write(int32_t group) {
    try_to_free_mem_cgroup_pages(memcg_of(group));
    wake_throttled_reclaimers(group);
    dom->domains[group].dirty_limit = 0;
    dom->domains[group].dirty_limit_tstamp = jiffies();
}

static void boot(void) {
    sched->preempt_in_kernel = true;
    dom = arena_new(linux_t, 1);
    dom->version = kernel_release()->version;
    dom->cpus = arena_new(per_cpu_t, settings->machine.cpus);
    for (int32_t group = 0; group <= settings->nr_groups; group++)
        dom->domains[group] = (wb_domain_t){.completions = 1, .dirty_limit_tstamp = jiffies()};
    if (dom->version->has_cgroups)
        mem_cgroups_enable(&memory_manager);
    for (int32_t group = 1; group <= nr_mem_cgroups(); group++)
        try_to_free_mem_cgroup_pages(memcg_of(group)); // Of what the run starts with.
    writeback_set_ratelimit();
    leave_limit_from_boot();
    for_each_queue (queue)
        wb_get_create(queue, ROOT_GROUP);
    for_each_queue (queue)
        throttles_attach_timed(queue, timer_fires_ns);
    for_each_file (file, &cache->files)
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
    wake_throttled_reclaimers(io->file->group);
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
    } else if (order->setting == SETTING_GROUP_MEMORY_MAX && order->index < nr_mem_cgroups()) {
        memory_max_write(1 + (int32_t)order->index);
    }
}

// An idle flusher keeps its last estimate, or its first guess. It counts only if all are idle.
static bool estimate_counts(const bdi_writeback_t *wb) {
    if (wb_nr_inodes(wb) > 0)
        return true;
    for_each_wb (other)
        if (other->device == wb->device && other != wb &&
            (wb_nr_inodes(other) > 0 || other->written > wb->written ||
             (other->written == wb->written && other->group < wb->group)))
            return false;
    return true;
}

static int64_t bandwidth_of(int32_t device) {
    int64_t pages_s = 0;
    for_each_wb (wb)
        pages_s += wb->device == device && estimate_counts(wb) ? wb->write_bandwidth : 0;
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

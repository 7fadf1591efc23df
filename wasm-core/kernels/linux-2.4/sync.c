// fsync_dev(), write_unlocked_buffers() and fsync_inode_buffers() of fs/buffer.c.
//
// A file knows its own dirty buffers. A bare device does not, so its fsync() sweeps the shared
// list, pass after pass, each from the head: this is the loop that Van Maren caught. Neither call
// empties a device's own cache.
#include "kernels/linux-2.4/operations.h"

#include "kernels/linux-2.4/ll_rw_blk.h"
#include "kernels/linux-2.4/walk.h"
#include "machine/sched.h"

// One sweep. It gives up its CPU only to wait for a slot.
static step_t write_unlocked_buffers(thread_t *thread, int32_t device, rule_t work) {
    BEGIN_BARE(thread);
    lru->sweepers++;
    AWAIT(lru->version->write_unlocked_buffers(thread, device, work));
    lru->sweepers--;
    queues_unplug();
    END;
}

static step_t wait_until_written(thread_t *thread, buffers_t *buffers, int32_t device,
                                 rule_t work) {
    BEGIN_BARE(thread);
    while (buffers->locked > 0)
        AWAIT(wait_on_buffer(thread, buffers, device, work));
    END;
}

static step_t fsync_dev(thread_t *thread, int32_t device, rule_t work) {
    BEGIN_BARE(thread);
    AWAIT(write_unlocked_buffers(thread, device, work));
    AWAIT(write_unlocked_buffers(thread, device, work));
    AWAIT(wait_for_locked_buffers(thread, device, work));
    AWAIT(write_unlocked_buffers(thread, device, work));
    AWAIT(wait_until_written(thread, buffers_of(device), device, work));
    END;
}

typedef struct {
    list_t taken;
    int64_t count;
} batch_t;

static step_t take_from_file(thread_t *thread, const file_t *file, function_t site, int64_t most,
                             batch_t *batch) {
    BEGIN_BARE(thread);
    batch->count = clamp(buffers_of_file(file)->dirty, 1, most);
    AWAIT(spin_lock_times(thread, &lru->lru_list_lock, site, batch->count));
    batch->count = dirty_list_take_file(file, batch->count, &batch->taken);
    AWAIT(cpu_burn(thread, site, batch->count * settings->machine.take_time_ns));
    spin_unlock(thread, &lru->lru_list_lock);
    END;
}

// Takes all of a file's buffers, and writes or drops them. Nobody can dirty more, since the file is
// locked; but those in flight may be dirty again, and have to be waited for first.
static step_t drain_file(thread_t *thread, file_t *file, function_t site) {
    buffers_t *buffers = buffers_of_file(file);
    batch_t *batch = NULL;
    BEGIN(thread, batch);
    AWAIT(mutex_lock(thread, &file->lock, site == FN_UNLINK ? FN_UNLINK : FN_FSYNC));
    while (buffers->dirty + buffers->locked > 0) {
        batch->count = 0;
        if (buffers->dirty > 0)
            AWAIT(take_from_file(thread, file, site, BATCH_BUFFERS, batch));
        if (batch->count == 0)
            AWAIT(wait_until_written(thread, buffers, device_of(file), RULE_FSYNC));
        else if (site == FN_UNLINK)
            bforget(&batch->taken);
        else
            AWAIT(write_locked_buffers(thread, &batch->taken, batch->count, cause_of(RULE_FSYNC)));
    }
    if (site == FN_UNLINK)
        file_discard(file, 0, file_blocks(file));
    mutex_unlock(thread, &file->lock);
    END;
}

step_t sys_fsync(process_t *process, file_t *file) {
    return settings->tasks[file->task].raw
               ? fsync_dev(&process->thread, device_of(file), RULE_FSYNC)
               : drain_file(&process->thread, file, FN_FSYNC_INODE_BUFFERS);
}

step_t sys_sync(process_t *process) {
    return fsync_dev(&process->thread, NODEV, RULE_SYNC);
}

step_t sys_unlink(process_t *process, file_t *file) {
    return drain_file(&process->thread, file, FN_UNLINK);
}

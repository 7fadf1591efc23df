// block_write() of fs/block_dev.c. For each buffer: find it, copy, list it, and look at the total.
// Finding and listing each take lru_list_lock.
//
// Among writers alone, a batch of buffers in one long hold gives the same averages as many short
// holds. Beside a sweep or a long walk it does not, since each hold may have to wait for a pass, so
// there the buffers go one by one. Leaves out reading a block before part of it is overwritten.
#include "kernels/linux-2.4/operations.h"

#include "kernels/linux-2.4/bdflush.h"
#include "kernels/linux-2.4/vmscan.h"
#include "kernels/linux-2.4/walk.h"
#include "machine/sched.h"
#include "mm/reclaim.h"
#include "mm/reserve.h"

static int64_t batch_buffers(const thread_t *thread) {
    int64_t room =
        min(memory_room() - tally_level(&cache->tally), unreserved_bytes()) / buffer_size();
    return lru->sweepers > 0 || long_walk_is_near(thread)
               ? 1
               : clamp(min(lru->version->buffers_before_balance(), room), 1, BATCH_BUFFERS);
}

// A buffer that is dirty already keeps its place and its stamp.
static void mark_buffers_dirty(file_t *file, int64_t from, int64_t to) {
    int64_t first = from / buffer_size();
    int64_t end = div_round_up(to, buffer_size());
    for (const extent_t *at = extent_at(&file->extents, first); at && at->first < end;
         at = extent_after(&file->extents, at)) {
        int64_t block = max(at->first, first);
        if (!(at->state.flags & EXTENT_DIRTY))
            dirty_list_append(file, block, min(extent_end(at), end) - block,
                              at->state.flags & EXTENT_WRITEBACK);
    }
    file_dirty(file, from, to - from);
}

step_t block_write(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    const machine_settings_t *costs = &settings->machine;
    thread_t *thread = &process->thread;
    struct {
        int64_t from, to, buffers;
    } *f = NULL;
    BEGIN(thread, f);
    AWAIT(mutex_lock(thread, &file->lock, FN_WRITE));
    for (f->from = offset; f->from < offset + bytes; f->from = f->to) {
        AWAIT(wakeup_kswapd(thread, device_of(file)));
        while (unreserved_bytes() < buffer_size()) {
            AWAIT(wait_for_reserved_memory(thread, device_of(file)));
            AWAIT(wakeup_kswapd(thread, device_of(file)));
        }
        f->to =
            min((f->from / buffer_size() + batch_buffers(thread)) * buffer_size(), offset + bytes);
        f->buffers = div_round_up(f->to, buffer_size()) - f->from / buffer_size();
        reserve_memory(f->buffers * buffer_size());

        AWAIT(spin_lock_times(thread, &lru->lru_list_lock, FN_GETBLK, f->buffers));
        begin_turn(thread, &(walk_t){0}, f->buffers * costs->getblk_time_ns);
        AWAIT(cpu_burn_through(thread, FN_GETBLK, f->buffers * costs->getblk_time_ns));
        spin_unlock(thread, &lru->lru_list_lock);

        AWAIT(process_copy(process, f->to - f->from));

        AWAIT(spin_lock_times(thread, &lru->lru_list_lock, FN_REFILE_BUFFER, f->buffers));
        mark_buffers_dirty(file, f->from, f->to);
        unreserve_memory(f->buffers * buffer_size());
        AWAIT(cpu_burn_through(thread, FN_REFILE_BUFFER, f->buffers * costs->refile_time_ns));
        spin_unlock(thread, &lru->lru_list_lock);

        reclaim_clean_blocks();
        AWAIT(cpu_burn_through(thread, FN_BALANCE_DIRTY, f->buffers * costs->balance_time_ns));
        if (over_either_limit())
            AWAIT(lru->version->balance_dirty(thread, device_of(file)));
    }
    file_acknowledge(file);
    mutex_unlock(thread, &file->lock);
    END;
}

// What the calls mean in every kernel. The rest of their meaning is in the kernel's own table.
#include "workloads/calls.h"

#include "block/batch.h"
#include "machine/sched.h"
#include "mm/durable.h"
#include "sim/trace.h"
#include "workloads/aio.h"
#include "workloads/names.h"

#define LATENCY_PRECISION 5

static step_t unmount(process_t *process) {
    int32_t *device = NULL;
    BEGIN(&process->thread, device);
    AWAIT(kernel()->sync(process));
    for (; *device < settings->nr_devices; ++*device)
        AWAIT(blkdev_issue_flush(&process->thread, &queues[*device], RULE_SYNC));
    END;
}

static INLINE step_t transfer(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    bool own_file = process->call == process->main_call || file_is_written(file);
    if (process->o_direct && own_file && kernel()->direct_io)
        return kernel()->direct_io(process, file, offset, bytes);
    return (process->call == CALL_READ ? kernel()->read : kernel()->write)(process, file, offset,
                                                                           bytes);
}

// O_SYNC. Leaves out that only the range just written has to be waited for.
static step_t write_and_sync(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    withheld_t *range = NULL;
    BEGIN(&process->thread, range);
    AWAIT(transfer(process, file, offset, bytes));
    file_withhold(file, range, offset, process->call_done_bytes);
    AWAIT(kernel()->fsync(process, file));
    file_release(file, range);
    END;
}

static step_t discard_blocks(process_t *process, file_t *file, int64_t first, int64_t end) {
    int64_t sector = file_sector(file, first);
    int64_t sectors =
        end > first ? file_sector(file, end - 1) + file->block_bytes / SECTOR_SIZE - sector : 0;
    return blkdev_issue_discard(&process->thread, file->queue, sector, sectors);
}

static step_t unlink(process_t *process, file_t *file) {
    int64_t *end = NULL;
    BEGIN(&process->thread, end);
    *end = file_blocks(file);
    AWAIT(kernel()->unlink(process, file));
    if (file->queue->device.settings->trim)
        AWAIT(discard_blocks(process, file, 0, *end));
    END;
}

// It first waits for the file, so that no kernel has the blocks on a list.
static step_t trim(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    int64_t first = div_round_up(offset, file->block_bytes);
    int64_t end = (offset + bytes) / file->block_bytes;
    BEGIN_BARE(&process->thread);
    AWAIT(kernel()->fsync(process, file));
    file_discard(file, first, end - first);
    AWAIT(discard_blocks(process, file, first, end));
    END;
}

// POSIX_FADV_DONTNEED. What is dirty or in flight stays in the cache.
static step_t fadvise(process_t *process, file_t *file) {
    BEGIN_BARE(&process->thread);
    if (kernel()->start_writeback)
        AWAIT(kernel()->start_writeback(process, file));
    if (file_blocks(file) > 0)
        file_drop_clean(file, 0, file_blocks(file));
    END;
}

static step_t dispatch(process_t *process, file_t *file, int64_t offset, int64_t bytes) {
    switch (process->call) {
    case CALL_WRITE:
        return (process->o_sync ? write_and_sync : transfer)(process, file, offset, bytes);
    case CALL_READ:
        return transfer(process, file, offset, bytes);
    case CALL_UNLINK:
        return unlink(process, file);
    case CALL_TRIM:
        return trim(process, file, offset, bytes);
    case CALL_CLOSE: // Only NFS promises anything by it: that the next to open the file sees the
                     // data.
        return file->queue->device.type->needs_commit ? kernel()->fsync(process, file) : DONE;
    case CALL_FADVISE:
        return fadvise(process, file);
    case CALL_SYNC:
        return kernel()->sync(process);
    case CALL_UNMOUNT:
        return unmount(process);
    case CALL_TRUNCATE: // Flat files have none of these.
    case CALL_RENAME:
    case CALL_LINK:
    case CALL_MKDIR:
        return DONE;
    default:
        return kernel()->fsync(process, file);
    }
}

static void call_begins(process_t *process, call_t call, int64_t offset, int64_t bytes) {
    process->thread.in_kernel = true;
    process->call = process->thread.call = call;
    process->call_since_ns = now_ns();
    process->call_bytes = bytes;
    process->call_done_bytes = 0;
    trace_emit(TRACE_CALL_START, process->thread.id, call, offset, bytes);
}

void call_completed(worker_t *worker, call_t call, int64_t since_ns, int64_t bytes) {
    latencies_t **place = &worker->task->latencies[call == CALL_FDATASYNC ? CALL_FSYNC : call];
    latencies_t *latencies = *place = *place ? *place : arena_new(latencies_t, 1);
    int64_t duration_ns = now_ns() - since_ns;
    if (duration_ns > latencies->histogram.largest) {
        if (call != CALL_WRITE && duration_ns > 2 * latencies->histogram.largest)
            trace_aside(TRACE_SLOWER_CALL, worker->process.thread.id, call, duration_ns, 0);
        latencies->max_since_ns = since_ns;
        latencies->max_thread = worker->process.thread.id;
    }
    latencies->total_ns += duration_ns;
    latencies->histogram.precision = LATENCY_PRECISION;
    histogram_add(&latencies->histogram, duration_ns);
    if (call == CALL_WRITE)
        workload->written_bytes += bytes;
}

static bool is_asynchronous(const worker_t *worker, call_t call) {
    return worker->aio && (call == CALL_WRITE || call == CALL_READ);
}

static bool syncs(const process_t *process) {
    return (process->call >= CALL_FSYNC && process->call <= CALL_UNMOUNT) ||
           (process->call == CALL_WRITE && process->o_sync);
}

static void call_returns(worker_t *worker) {
    process_t *process = &worker->process;
    if (process->call == CALL_WRITE)
        process->call_bytes = process->call_done_bytes; // Less, if a signal cut it short.
    trace_emit(TRACE_CALL_END, process->thread.id, process->call, now_ns() - process->call_since_ns,
               process->call_bytes);
    process->call = process->thread.call = CALL_NONE;
    process->thread.in_kernel = false;
    process->thread.time_by_cause = worker->task->time_by_cause[0];
}

step_t system_call(worker_t *worker, call_t call, file_t *file, int64_t offset, int64_t bytes) {
    process_t *process = &worker->process;
    thread_t *thread = &process->thread;
    BEGIN_BARE(thread);
    call_begins(process, call, offset, bytes);
    thread->time_by_cause = worker->task->time_by_cause[call > CALL_READ];
    if (bytes > 0)
        AWAIT(cpu_burn_through(thread, FN_SYSTEM_CALL, settings->machine.syscall_time_ns));
    if (file->named)
        AWAIT(names_open(worker));
    if (file->named && names_take_call(worker)) {
        AWAIT(aio_drain(worker));
        AWAIT(names_call(worker));
        call_completed(worker, call, process->call_since_ns, 0);
    } else if (is_asynchronous(worker, call)) {
        AWAIT(aio_submit(worker, file, offset, bytes));
    } else {
        if (worker->aio)
            AWAIT(aio_drain(worker));
        AWAIT(dispatch(process, file, offset, bytes));
        call_completed(worker, call, process->call_since_ns, process->call_done_bytes);
    }
    if (syncs(process))
        durable_note_sync(file);
    call_returns(worker);
    AWAIT(cond_resched(thread));
    END;
}

step_t wait_for_calls_in_flight(worker_t *worker) {
    BEGIN_BARE(&worker->process.thread);
    if (worker->aio) {
        call_begins(&worker->process, worker->process.main_call, 0, 0);
        AWAIT(aio_drain(worker));
        call_returns(worker);
    }
    END;
}

step_t rest(worker_t *worker) {
    const task_settings_t *config = worker->task->settings;
    thread_t *thread = &worker->process.thread;
    BEGIN_BARE(thread);
    AWAIT(cpu_burn_through(thread, FN_USER, config->compute_ns));
    if (config->think_ns > 0 && !worker->process.killed)
        AWAIT(sleep_until(thread, THREAD_SLEEPING, now_ns() + config->think_ns,
                          cause_of(RULE_THINK)));
    END;
}

// Totals since the start of the run, from which metrics are made.
#include "machine/sched.h"
#include "mm/durable.h"
#include "mm/risk_age.h"
#include "observe/observe.h"
#include "sim/output.h"
#include "workloads/feed.h"

#define PAUSE_LENGTHS_MAX 512

// It takes a walk over all files, so it is left until it is asked for by a power cut.
static int64_t safe_bytes(void) {
    int64_t bytes = 0;
    if (sim_clock->status != STATUS_POWER_CUT)
        return NONE;
    for_each_file (file, &cache->files)
        bytes += file_is_written(file) ? durable_bytes_with(file, FATE_SAFE) : 0;
    return bytes;
}

static void report_run(void) {
    const histogram_t *pauses = &process_stats->pauses;
    *output_add(report_run_t) = (report_run_t){
        .now_ns = now_ns(),
        .status = sim_clock->status,
        .full_device = cache->full_device,
        .events = sim_clock->fired,
        .written_bytes = workload->written_bytes,
        .peak_bytes = cache->peak_level,
        .at_risk_bytes = cache->tally.at_risk,
        .lost_bytes = durable_lost_bytes(),
        .safe_bytes = safe_bytes(),
        .grain_ns = risk_grain_ns(),
        .pauses = pauses->count,
        .pause_p50_ns = histogram_percentile(pauses, 50),
        .pause_p99_ns = histogram_percentile(pauses, 99),
        .pause_max_ns = pauses->largest,
        .first_pause_ns = process_stats->first_pause_ns,
        .first_pause_level_bytes = process_stats->first_pause_level_bytes,
        .stall_p50_ns = histogram_percentile(&process_stats->stalls, 50),
        .stall_max_ns = process_stats->stalls.largest,
        .all_durable_ns = cache->tally.at_risk == 0 ? cache->all_durable_ns : NONE,
    };
}

static void report_pauses(void) {
    const histogram_t *pauses = &process_stats->pauses;
    int lengths = 0;
    for (int octave = 0; octave < HISTOGRAM_OCTAVES; octave++)
        for (int at = 0; pauses->octaves[octave] && at < 1 << pauses->precision; at++) {
            const bucket_t *bucket = &pauses->octaves[octave][at];
            if (bucket->count > 0 && lengths++ < PAUSE_LENGTHS_MAX)
                *output_add(report_pauses_t) = (report_pauses_t){bucket->largest, bucket->count};
        }
}

// Of an array, the mean over its drives.
static void report_ssd_time(const device_t *device) {
    int64_t drives = device_nr_drives(device);
    report_ssd_t *report = output_add(report_ssd_t);
    report->device = device->id;
    for (const device_t *drive = device_drives(device); drive < device_drives(device) + drives;
         drive++) {
        report->programming_ns += drive->phase_ns[SSD_PROGRAMMING] / drives;
        report->copying_ns += drive->phase_ns[SSD_COPYING] / drives;
        report->erasing_ns += drive->phase_ns[SSD_ERASING] / drives;
        report->reading_ns += drive->phase_ns[SSD_READING] / drives;
        report->latency_ns += drive->latency_ns / drives;
        report->busy_ns +=
            (device_busy_ns(drive, OP_WRITE) + device_busy_ns(drive, OP_READ)) / drives;
    }
}

static void report_device(const device_t *device) {
    const int64_t *counters = device->counters.total.values;
    report_device_t *report = output_add(report_device_t);
    *report = (report_device_t){
        .device = device->id,
        .writes = counters[DEVICE_COMMANDS + OP_WRITE],
        .reads = counters[DEVICE_COMMANDS + OP_READ],
        .written_bytes = counters[DEVICE_BYTES + OP_WRITE],
        .read_bytes = counters[DEVICE_BYTES + OP_READ],
        .busy_ns = device_busy_ns(device, OP_WRITE) + device_busy_ns(device, OP_READ),
        .flushes = device->medium ? device->flushes : 0,
        .unsaved_bytes = tally_level(&cache->device_tallies[device->id]),
        .writeback_bytes = cache->device_tallies[device->id].writeback,
        .estimate_bytes_s = kernel()->bandwidth ? kernel()->bandwidth(device->id) : NONE,
    };
    for (int64_t index = 0; index < device_nr_drives(device); index++) {
        const device_t *drive = &device_drives(device)[index];
        report->seeks += drive->seeks;
        report->flushes += drive->flushes;
        report->erases += drive->erases;
        report->most_erases = max(report->most_erases, drive->most_erases);
        report->completion_ns += drive->completion_ns;
        report->cleaning_ns += device_erasing_ns(drive) / device_nr_drives(device);
        report->host_pages += drive->host_pages;
        report->programs += drive->programs;
        report->flash_reads += drive->flash_reads;
        report->copied_pages += drive->copied_pages;
        report->flash_full |= drive->flash_full;
    }
    if (report->host_pages > 0)
        report_ssd_time(device);
}

static void report_time(int32_t id, int syncing) {
    const task_t *task = &workload->tasks[id];
    int64_t times[TIME_CAUSES];
    __builtin_memcpy(times, task->time_by_cause[syncing], sizeof times);
    for_each_worker (worker, task) {
        const thread_t *thread = &worker->process.thread;
        if (thread_time_cause(thread) != NONE &&
            thread->time_by_cause == task->time_by_cause[syncing])
            times[thread_time_cause(thread)] += now_ns() - thread->wait.since_ns;
    }
    for (int cause = 0; cause < TIME_CAUSES; cause++)
        if (times[cause] > 0)
            *output_add(report_time_t) =
                (report_time_t){.task = id,
                                .state = cause == TIME_RUNNING    ? THREAD_RUNNING
                                         : cause == TIME_RUNNABLE ? THREAD_RUNNABLE
                                                                  : THREAD_WAITING_IO,
                                .rule = cause < RULE_COUNT ? cause : RULE_NONE,
                                .syncing = syncing,
                                .ns = times[cause]};
}

static void report_task(int32_t id) {
    const task_t *task = &workload->tasks[id];
    report_time(id, 0);
    report_time(id, 1);
    for (call_t call = 0; call < CALL_COUNT; call++) {
        const latencies_t *latencies = task->latencies[call];
        if (latencies)
            *output_add(report_call_t) = (report_call_t){
                .task = id,
                .call = call,
                .count = latencies->histogram.count,
                .p50_ns = histogram_percentile(&latencies->histogram, 50),
                .p99_ns = histogram_percentile(&latencies->histogram, 99),
                .max_ns = latencies->histogram.largest,
                .total_ns = latencies->total_ns,
                .max_since_ns = latencies->max_since_ns,
                .max_thread = latencies->max_thread,
            };
    }
    for_each_worker (worker, task)
        *output_add(report_thread_t) = (report_thread_t){
            .thread = worker->process.thread.id,
            .task = id,
            .copy = worker->process.copy,
            .moved_bytes = worker->moved_bytes - worker->planted_bytes,
            .started_ns = worker->started_ns,
            .finished_ns = worker->finished_ns,
            .killed_ns = task->killed_ns,
            .running_ns = thread_time_in(&worker->process.thread, THREAD_RUNNING),
            .write_requests = worker->process.thread.requests[OP_WRITE],
            .read_requests = worker->process.thread.requests[OP_READ],
            .missed_bytes = feed_missed_bytes(worker),
            .call = worker->process.call,
            .call_since_ns = worker->process.call_since_ns,
        };
}

static void report_counters(void) {
    int64_t values[COUNTER_COUNT];
    for (counter_t counter = 0; counter < COUNTER_COUNT; counter++)
        values[counter] = NONE;
    values[COUNTER_CONTEXT_SWITCHES] = sched->context_switches;
    values[COUNTER_IDLE_NS] = now_ns() * sched->nr_cpus;
    for_each_task (task)
        for_each_worker (worker, task)
            values[COUNTER_IDLE_NS] -= thread_cpu_ns(&worker->process.thread);
    list_for_each (daemon, &sched->daemons, thread_t, daemon) {
        values[COUNTER_IDLE_NS] -= thread_cpu_ns(daemon);
        *output_add(report_daemon_t) = (report_daemon_t){
            daemon->role, daemon->device, thread_cpu_ns(daemon), daemon->requests[OP_WRITE]};
    }
    if (kernel()->counters)
        kernel()->counters(values);
    for (counter_t counter = 0; counter < COUNTER_COUNT; counter++)
        if (values[counter] != NONE)
            *output_add(report_counter_t) = (report_counter_t){counter, values[counter]};
}

void observe_report(void) {
    report_run();
    report_pauses();
    report_counters();
    report_groups();
    for (int32_t id = 0; id < settings->nr_devices; id++)
        report_device(&queues[id].device);
    for (int32_t id = 0; id < settings->nr_tasks; id++)
        report_task(id);
    if (sim_clock->status == STATUS_POWER_CUT)
        observe_fates();
    report_delays();
    observe_locks();
    observe_profile();
}

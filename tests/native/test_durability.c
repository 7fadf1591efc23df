// Properties of random scenarios, each cut off at a random moment. The test keeps its own book of
// what each returned call promised, block by block, and holds the engine's verdict against it.
#include <stdlib.h>
#include <string.h>

#include "devices/ssd/history.h"
#include "devices/ssd/ssd.h"
#include "mm/durable.h"
#include "mm/risk_age.h"
#include "random_scenario.h"
#include "rig.h"

#define BOOKS_MAX 2048
#define BLOCKS_MAX 4096 // A file that grows beyond this is left out.

typedef struct {
    uint32_t acknowledged[BLOCKS_MAX], promised[BLOCKS_MAX];
} book_t;

static book_t *books[BOOKS_MAX];
static struct {
    file_t *file;
    int64_t offset;
} calls[32];
static struct { int64_t promises, lost, safe, programs; } seen;

static const block_state_t *state_of(const file_t *file, int64_t block) {
    return &extent_at(&file->extents, block)->state;
}

// With one writer, a file's versions at the start of a call say what has been acknowledged.
// An asynchronous write is acknowledged outside any call: test_jobs.c looks at those. Files with
// names are held against a real recovery, in tests/unit/crash-properties.test.js.
static bool is_kept(const file_t *file) {
    return file_is_written(file) && !file->named && !workload->tasks[file->task].workers->aio &&
           !task_shares_file(&settings->tasks[file->task]) &&
           !settings->tasks[file->task].planted && !file->preexisting && !file->was_deleted &&
           file_blocks(file) <= BLOCKS_MAX;
}

static book_t *book_of(const file_t *file) {
    if (!books[file->id])
        books[file->id] = calloc(1, sizeof(book_t));
    return books[file->id];
}

// Nothing makes a RAM disk durable, and the older kernels empty a device's cache only to unmount.
static bool flush_is_honoured(const device_t *device, call_t call) {
    bool old = kernel() == &freebsd_kernel || kernel() == &linux_2_4_kernel;
    if (device->settings->type == DEVICE_RAMDISK ||
        (device->medium && device->settings->cache_mode == CACHE_MODE_IGNORES_FLUSH))
        return false;
    // Without a journal, sync() writes the metadata after its flush.
    if (super_blocks[device->id].fs->names)
        old = !settings->fs.barrier || (settings->fs.data == DATA_NO_JOURNAL && call == CALL_SYNC);
    return !device_needs_flush(device) || !old || call == CALL_UNMOUNT;
}

static void promise(const file_t *file, call_t call) {
    if (!is_kept(file) || !flush_is_honoured(&file->queue->device, call))
        return;
    book_t *book = book_of(file);
    CHECK(book);
    memcpy(book->promised, book->acknowledged, sizeof(uint32_t) * (size_t)file_blocks(file));
    seen.promises += file->size_bytes > 0;
}

static void call_returned(const worker_t *worker, call_t call, int64_t bytes) {
    const file_t *file = calls[worker->process.thread.id].file;
    int64_t offset = calls[worker->process.thread.id].offset;
    if (call == CALL_WRITE && is_kept(file))
        for (int64_t block = offset / file->block_bytes; block * file->block_bytes < offset + bytes;
             block++)
            book_of(file)->acknowledged[block]++;
    if (call == CALL_FSYNC || call == CALL_FDATASYNC ||
        (call == CALL_WRITE && worker->process.o_sync))
        promise(file, call);
    for_each_file (own, &cache->files)
        if ((call == CALL_SYNC || call == CALL_UNMOUNT) && own->task == file->task &&
            own->copy == file->copy)
            promise(own, call);
}

static worker_t *worker_numbered(int64_t thread) {
    const task_t *task = workload->tasks;
    while (thread >= task->settings->count)
        thread -= (task++)->settings->count;
    return &task->workers[thread];
}

// A write always takes time, so it is the last call that its worker began in this event, and the
// worker is still at its file. For another call that is so only if it has not returned yet.
static void keep_books(void) {
    for (const trace_record_t *record = trace_watch.records;
         record < trace_watch.records + engine_trace_length(); record++) {
        const worker_t *worker = worker_numbered(record->actor);
        if (record->kind == TRACE_CALL_START) {
            bool still_in_it = true;
            for (const trace_record_t *later = record + 1;
                 later < trace_watch.records + engine_trace_length(); later++)
                still_in_it &= later->actor != record->actor;
            bool one_file = !worker->stream->files && task_files(worker->task->settings) == 1;
            calls[record->actor].file = still_in_it || one_file ? worker->stream->file : NULL;
            calls[record->actor].offset = record->b;
        } else if (calls[record->actor].file) {
            call_returned(worker, (call_t)record->a, record->c);
        }
    }
}

static void check_file(const file_t *file) {
    const book_t *book = book_of(file);
    int64_t lost = 0;
    int64_t total = 0;
    for (int64_t block = 0; block < file_blocks(file); block++) {
        uint32_t stored = state_of(file, block)->durable_version;
        CHECK(stored >= book->promised[block]);
        lost += stored < book->acknowledged[block] ? file->block_bytes : 0;
        total += book->acknowledged[block] > 0 ? file->block_bytes : 0;
    }
    CHECK_EQUAL(durable_bytes_with(file, FATE_LOST), lost);
    CHECK_EQUAL(durable_bytes_with(file, FATE_LOST) + durable_bytes_with(file, FATE_SAFE), total);
    seen.lost += lost > 0;
    seen.safe += total > lost;
}

static void check_totals(void) {
    int64_t lost = 0;
    int64_t oldest_ns = NEVER;
    for_each_file (file, &cache->files) {
        lost += file->kind == BUFFER_DATA ? durable_bytes_with(file, FATE_LOST) : 0;
        for (const extent_t *at = extent_at(&file->extents, 0); at;
             at = extent_after(&file->extents, at))
            oldest_ns = file->kind == BUFFER_DATA && (at->state.flags & EXTENT_AT_RISK)
                            ? min(oldest_ns, at->state.at_risk_since_ns)
                            : oldest_ns;
    }
    CHECK_EQUAL(durable_lost_bytes(), lost);
    if (oldest_ns == NEVER)
        CHECK_EQUAL(oldest_risk_ns(), NONE);
    else
        CHECK_BETWEEN(oldest_ns - oldest_risk_ns(), 0, risk_grain_ns());
}

static void cut_four_times(void) {
    load_random_scenario(test_seed);
    random_t dice = random_stream(test_seed, 1);
    for (int cut = 0; cut < 4; cut++) {
        for (int64_t events = random_below(&dice, 1000);
             events > 0 && engine_status() == STATUS_RUNNING; events--) {
            engine_advance(NEVER, 1);
            keep_books();
        }
        for_each_file (file, &cache->files)
            if (is_kept(file))
                check_file(file);
        check_totals();
    }
    for (int id = 0; id < BOOKS_MAX; id++) {
        free(books[id]);
        books[id] = NULL;
    }
}

TEST(a_power_cut_spares_what_was_synced_and_accounts_for_the_rest) {
    engine_watch_kind(TRACE_CALL_START, true, false);
    engine_watch_kind(TRACE_CALL_END, true, false);
    int64_t seeds = try_seeds(600, cut_four_times);
    CHECK(seen.promises > seeds && seen.lost > seeds && seen.safe > seeds);
}

static void add_up_time_by_cause(void) {
    load_random_scenario(test_seed);
    run_to(NEVER);
    for_each_task (task) {
        int64_t unexplained_ns = 0;
        for_each_worker (worker, task) {
            const wait_t *wait = &worker->process.thread.wait;
            // Its time in its present state is added when that ends.
            unexplained_ns +=
                wait->state == THREAD_UNBORN
                    ? 0
                    : wait->since_ns - thread_time_in(&worker->process.thread, THREAD_UNBORN);
        }
        CHECK_EQUAL(task->time_by_cause[0][RULE_NONE] + task->time_by_cause[1][RULE_NONE], 0);
        for (int cause = 0; cause < TIME_CAUSES; cause++)
            unexplained_ns -= task->time_by_cause[0][cause] + task->time_by_cause[1][cause];
        CHECK_EQUAL(unexplained_ns, 0);
    }
}

TEST(time_by_cause_adds_up_to_the_time_elapsed) {
    try_seeds(300, add_up_time_by_cause);
}

static void check_flash(const ftl_t *ftl, int32_t *owners, int32_t *erases) {
    int64_t live = 0;
    for (int64_t unit = 0; unit < ftl->nr_blocks * ftl->block_units; unit++) {
        int64_t block = unit / ftl->block_units;
        CHECK(owners[unit] == 0 || owners[unit] == ftl->owner[unit] ||
              erases[block] < ftl->blocks[block].erases);
        CHECK(ftl->owner[unit] == 0 || ftl->blocks[block].use == BLOCK_IN_USE);
        seen.programs += owners[unit] == 0 && ftl->owner[unit] != 0;
        owners[unit] = ftl->owner[unit];
        CHECK(ftl_is_live(ftl, unit) ==
              (owners[unit] > 0 && ftl->map[owners[unit] - 1] == unit + 1));
        live += ftl_is_live(ftl, unit);
    }
    for (int64_t block = 0; block < ftl->nr_blocks; block++) {
        erases[block] = ftl->blocks[block].erases;
        live += ftl->blocks[block].is_vague ? ftl->blocks[block].live : 0;
    }
    CHECK_EQUAL(live, ftl->live);
}

static void wear_a_small_ssd(void) {
    random_t dice = random_stream(test_seed, 2);
    int32_t owners[512] = {0};
    int32_t erases[512] = {0};
    begin(1, 1);
    set(SETTING_RUN_KERNEL, test_seed % 2 ? KERNEL_WRITE_THROUGH : KERNEL_LINUX_6_1);
    set(SETTING_RUN_SEED, test_seed);
    set(SETTING_RUN_EVENT_BUDGET, 2000);
    set(SETTING_DEVICE_TYPE, DEVICE_SSD);
    set(SETTING_DEVICE_LOGICAL_PAGES, 8 + random_below(&dice, 100));
    set(SETTING_DEVICE_PAGES_PER_BLOCK, 1 + random_below(&dice, 40));
    set(SETTING_DEVICE_MODE, random_below(&dice, 4) == 0);
    set(SETTING_DEVICE_CLEANING, random_below(&dice, CLEANING_CHOICE_COUNT));
    set(SETTING_DEVICE_HISTORY, random_below(&dice, HISTORY_CHOICE_COUNT));
    set(SETTING_TASK_PATTERN, PATTERN_RANDOM);
    set(SETTING_TASK_BLOCK, (1 + random_below(&dice, 8)) * PAGE_SIZE);
    set(SETTING_TASK_FSYNC_EVERY, 3);
    set(SETTING_TASK_DELETE_EVERY, random_below(&dice, 2) * 50);
    start();
    while (engine_status() == STATUS_RUNNING) {
        engine_advance(NEVER, 1);
        check_flash(&((const ssd_t *)queues->device.state)->ftl, owners, erases);
    }
    CHECK_EQUAL(engine_status(), STATUS_EVENT_BUDGET);
}

TEST(no_flash_page_is_programmed_twice_between_erases) {
    int64_t seeds = try_seeds(100, wear_a_small_ssd);
    CHECK(seen.programs > 300 * seeds);
}

static uint64_t run_worn_ssd(bool recalled_at_once) {
    begin(1, 1);
    set(SETTING_RUN_SEED, test_seed);
    set(SETTING_RUN_EVENT_BUDGET, 3000);
    set(SETTING_DEVICE_TYPE, DEVICE_SSD);
    set(SETTING_DEVICE_LOGICAL_PAGES, 1000 + 37 * test_seed);
    set(SETTING_DEVICE_PAGES_PER_BLOCK, 8 + test_seed);
    set(SETTING_DEVICE_CLEANING, test_seed % CLEANING_CHOICE_COUNT);
    set(SETTING_DEVICE_HISTORY, HISTORY_WORN_IN);
    set(SETTING_TASK_PATTERN, PATTERN_RANDOM);
    set(SETTING_TASK_BLOCK, PAGE_SIZE);
    set(SETTING_TASK_FSYNC_EVERY, 3);
    start();
    ftl_t *ftl = &((ssd_t *)queues->device.state)->ftl;
    CHECK(ftl->blocks[0].is_vague);
    for (int64_t block = 0; recalled_at_once && block < ftl->nr_blocks; block++)
        history_recall(ftl, &ftl->blocks[block]);
    run_to(NEVER);
    CHECK(queues->device.copied_pages > 0);
    uint64_t digest = engine_hash();
    for (int64_t logical = 0; logical < ftl->nr_units; logical++)
        digest = scramble(digest + (uint64_t)ftl_unit_of(ftl, logical));
    return digest;
}

static void compare_late_and_early_recall(void) {
    CHECK(run_worn_ssd(false) == run_worn_ssd(true));
}

TEST(it_makes_no_difference_when_a_worn_block_is_worked_out) {
    try_seeds(20, compare_late_and_early_recall);
}

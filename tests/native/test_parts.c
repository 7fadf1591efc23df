// What the tables promise to a new part: throttles that see all I/O, files that are made while the
// machine runs, and several flushers on one device.
#include "block/qos/qos.h"
#include "block/submit.h"
#include "invariants.h"
#include "kernels/linux/fs_writeback.h"
#include "random_scenario.h"
#include "rig.h"

// A throttle in the manner of wbt: submitters sleep while so many requests are under way.
#define DEPTH 2

typedef struct {
    qos_t qos;
    int64_t in_flight, requests, sleeps;
    wait_queue_t waiters;
} depth_t;

static step_t wait_for_depth(qos_t *qos, thread_t *thread, const io_t *io) {
    depth_t *depth = container_of(qos, depth_t, qos);
    cause_t cause = cause_comparing(RULE_QUEUE_FULL, qos->queue->device.id, DEPTH, DEPTH);
    BEGIN_BARE(thread);
    while (depth->in_flight >= DEPTH) {
        depth->sleeps++;
        queue_unplug(qos->queue);
        AWAIT(sleep_on(thread, &depth->waiters, THREAD_WAITING_IO,
                       cause_during(io->cause.rule, cause)));
    }
    depth->in_flight++;
    END;
}

static void count_in(qos_t *qos, request_t *request) {
    CHECK(request->queue == qos->queue);
    container_of(qos, depth_t, qos)->requests++;
}

static void give_back(qos_t *qos, const io_t *io) {
    depth_t *depth = container_of(qos, depth_t, qos);
    CHECK(io->sectors >= 0);
    depth->in_flight--;
    wake_up_all(&depth->waiters);
}

static void count_out(qos_t *qos, const request_t *request) {
    depth_t *depth = container_of(qos, depth_t, qos);
    CHECK(request->command.ends_ns == now_ns());
    depth->requests--;
    depth->in_flight--;
    wake_up_all(&depth->waiters);
}

static TOTAL(qos_ops_t, depth_ops, {
    .defer = NULL,
    .throttle = wait_for_depth,
    .track = count_in,
    .cleanup = give_back,
    .may_issue = NULL,
    .issue = NULL,
    .done = count_out,
    .describe = NULL,
});

static int64_t sleeps[KERNEL_CHOICE_COUNT];

static void run_behind_a_throttle(void) {
    load_random_scenario(test_seed);
    const depth_t *depth = qos_add(queues, &depth_ops, sizeof *depth);
    while (engine_status() == STATUS_RUNNING) {
        engine_advance(NEVER, 1);
        CHECK_EQUAL(queues->held[OP_READ] + queues->held[OP_WRITE], depth->requests);
        CHECK_BETWEEN(depth->in_flight, depth->requests, DEPTH);
    }
    check_invariants();
    sleeps[settings->run.kernel] += depth->sleeps;
}

TEST(no_io_of_any_kernel_gets_past_a_throttle) {
    try_seeds(300, run_behind_a_throttle);
    for (int choice = 0; choice < KERNEL_CHOICE_COUNT; choice++)
        CHECK(sleeps[choice] > 0);
}

// One in the manner of io.max: the submitter goes on, and a thread lets one I/O through a second.
typedef struct {
    qos_t qos;
    thread_t worker;
    list_t kept;
} drip_t;

static bool keep(qos_t *qos, const io_t *io) {
    io_t *copy = arena_new(io_t, 1);
    *copy = *io;
    copy->deferred = true;
    list_add_tail(&container_of(qos, drip_t, qos)->kept, &copy->link);
    return true;
}

static step_t drip(thread_t *thread) {
    drip_t *own = container_of(thread, drip_t, worker);
    BEGIN_BARE(thread);
    for (;;) {
        AWAIT(sleep_until(thread, THREAD_SLEEPING, now_ns() + SECONDS, cause_of(RULE_NO_WORK)));
        if (list_empty(&own->kept))
            continue;
        AWAIT(submit_io(thread, own->qos.queue, list_first(&own->kept, io_t, link)));
        list_del(&own->kept, own->kept.head);
    }
    END;
}

static TOTAL(qos_ops_t, drip_ops, {
    .defer = keep,
    .throttle = NULL,
    .track = NULL,
    .cleanup = NULL,
    .may_issue = NULL,
    .issue = NULL,
    .done = NULL,
    .describe = NULL,
});

TEST(io_that_a_throttle_keeps_back_is_in_flight_and_is_waited_for) {
    for (int direct = 0; direct <= 1; direct++) {
        begin(1, 1);
        set(SETTING_TASK_SIZE, 2 * MIB);
        set(SETTING_TASK_BLOCK, 2 * MIB);
        set(SETTING_TASK_O_DIRECT, direct);
        set(SETTING_TASK_FINISH, FINISH_FSYNC);
        start();
        drip_t *throttle = qos_add(queues, &drip_ops, sizeof *throttle);
        daemon_start(&throttle->worker, drip, ROLE_DRIVER, 0, PRIO_DAEMON, false);
        run_to(500 * MS);
        CHECK(throttle->kept.length == 4 && queues->held[OP_WRITE] == 0);
        CHECK_EQUAL(cache->tally.writeback, direct ? 0 : 2 * MIB);
        CHECK_EQUAL(run_until(TRACE_TASK_EXIT).at_ns, 4 * SECONDS + 10 * MS);
        CHECK_EQUAL(file_of(0)->tally.durable, 2 * MIB);
    }
}

// Makes a file now, and has a task that has yet to start write to that instead of its own.
static file_t *swap_in_new_file(int32_t task, int64_t wanted_bytes) {
    file_t *file = file_create(queues, PAGE_SIZE, wanted_bytes, false);
    file->task = task;
    vfs_create(file);
    return worker_of(task, 0)->stream->file = file;
}

static void two_writers(int64_t bytes, finish_choice_t finish) {
    begin(1, 2);
    for (int32_t task = 0; task < 2; task++) {
        set_of(task, SETTING_TASK_SIZE, bytes);
        set_of(task, SETTING_TASK_START, 2 * SECONDS);
        set_of(task, SETTING_TASK_FINISH, finish);
    }
    set(SETTING_RUN_UNTIL, UNTIL_DURABLE);
}

static void check_zones_are_apart(void) {
    int64_t free_from = super_blocks->reserved_bytes / SECTOR_SIZE;
    for_each_file (file, &super_blocks->files) {
        CHECK_BETWEEN(file->first_sector, free_from, NEVER);
        free_from = file_sector(file, blocks_in(file, file->zone_bytes) - 1) + 1;
    }
    CHECK_BETWEEN(free_from, 1, queues->device.sectors);
}

TEST(a_file_that_is_made_later_works_under_every_kernel_and_file_system) {
    for (test_seed = 0; test_seed < (int64_t)KERNEL_CHOICE_COUNT * JOURNAL_CHOICE_COUNT;
         test_seed++) {
        two_writers(MIB, FINISH_FSYNC);
        set(SETTING_RUN_KERNEL, test_seed / JOURNAL_CHOICE_COUNT);
        set(SETTING_FS_JOURNAL, test_seed % JOURNAL_CHOICE_COUNT);
        start();
        run_to(SECONDS);
        const file_t *files[] = {swap_in_new_file(0, MIB), swap_in_new_file(1, MIB)};
        check_zones_are_apart();
        while (engine_status() == STATUS_RUNNING && workload->unfinished > 0) {
            engine_advance(NEVER, 1);
            check_invariants();
        }
        CHECK(files[0]->tally.durable == MIB && files[1]->tally.durable == MIB);
        CHECK(engine_view(0) > 0 && engine_report() > 0);
    }
}

TEST(a_file_that_is_made_later_gets_no_more_than_is_free) {
    two_writers(MIB, FINISH_EXIT);
    set(SETTING_DEVICE_CAPACITY, 3 * MIB);
    start();
    CHECK_EQUAL(swap_in_new_file(0, MIB)->zone_bytes, MIB / 2);
    check_zones_are_apart();
    run_to(NEVER);
    CHECK_EQUAL(engine_status(), STATUS_DEVICE_FULL);
}

TEST(each_flusher_of_a_device_writes_its_own_files) {
    for (finish_choice_t finish = FINISH_EXIT; finish <= FINISH_SYNC; finish += FINISH_SYNC) {
        two_writers(4 * MIB, finish);
        set_of(1, SETTING_TASK_SIZE, 8 * MIB);
        set(SETTING_RUN_KERNEL, KERNEL_LINUX_6_12);
        set_of(1, SETTING_TASK_GROUP, 1);
        set(SETTING_DEVICE_MIN_RATIO, WHOLE_PPM / 2); // So that background writing does not start.
        start();
        run_to(SECONDS);
        const bdi_writeback_t *first = first_wb_of(queues);
        const bdi_writeback_t *second = wb_get_create(queues, 1);
        if (finish == FINISH_EXIT) {
            run_to(3 * SECONDS);
            CHECK(wb_reclaimable(first) == 1024 && wb_reclaimable(second) == 2048);
        }
        run_to(NEVER);
        CHECK_EQUAL(cache->tally.durable, 12 * MIB);
        CHECK_BETWEEN(now_ns(), 0, finish == FINISH_SYNC ? 3 * SECONDS : 40 * SECONDS);
        CHECK(first->written == 1024 && second->written == 2048);
        CHECK(first->flusher.requests[OP_WRITE] == 8 && second->flusher.requests[OP_WRITE] == 16);
    }
}

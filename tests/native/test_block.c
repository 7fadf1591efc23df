// The request queue and the devices.
#include "block/submit.h"
#include "rig.h"

static int64_t served[16];
static int nr_served;

static void note(const io_t *io) {
    served[nr_served++] = io->sector;
}

static void submit(op_t op, int64_t sector, int64_t sectors) {
    io_t io = {.op = op, .sector = sector, .sectors = sectors, .done = note};
    CHECK(submit_io(onlooker(), queues, &io) == DONE);
}

static void one_device(setting_t setting, int64_t value) {
    nr_served = 0;
    begin(1, 0);
    set(setting, value);
    start();
}

TEST(neighbours_merge_up_to_the_largest_request) {
    one_device(SETTING_DEVICE_MAX_REQUEST, 12 * KIB);
    submit(OP_WRITE, 8, 8);
    submit(OP_WRITE, 16, 8);
    submit(OP_WRITE, 0, 8);
    CHECK_EQUAL(queues[0].held[OP_WRITE], 1);
    submit(OP_WRITE, 24, 8);
    submit(OP_READ, 32, 8);
    CHECK_EQUAL(queues[0].held[OP_WRITE], 2);
    CHECK_EQUAL(queues[0].held[OP_READ], 1);
}

TEST(a_full_queue_takes_only_what_merges) {
    one_device(SETTING_DEVICE_QUEUE_SLOTS, 1);
    submit(OP_WRITE, 0, 8);
    CHECK_EQUAL(queue_room(&queues[0], OP_WRITE, 800), 0);
    CHECK_EQUAL(queue_room(&queues[0], OP_WRITE, 8), 1024 - 8);
    CHECK_EQUAL(queue_room(&queues[0], OP_READ, 800), 1024);
}

static void check_order(scheduler_choice_t scheduler, const int64_t expected[4]) {
    one_device(SETTING_DEVICE_SCHEDULER, scheduler);
    submit(OP_WRITE, 300, 8);
    submit(OP_WRITE, 100, 8);
    submit(OP_WRITE, 500, 8);
    submit(OP_WRITE, 400, 8);
    run_to(SECONDS);
    CHECK_EQUAL(nr_served, 4);
    for (int index = 0; index < 4; index++)
        CHECK_EQUAL(served[index], expected[index]);
}

TEST(the_sorted_scheduler_sweeps_upward_and_fifo_does_not) {
    check_order(SCHEDULER_SORTED, (int64_t[]){100, 300, 400, 500});
    check_order(SCHEDULER_FIFO, (int64_t[]){300, 100, 500, 400});
}

TEST(a_read_cannot_overtake_what_the_drive_already_holds) {
    for (int depth = 1; depth <= 4; depth++) {
        one_device(SETTING_DEVICE_QUEUE_DEPTH, depth);
        for (int64_t sector = 400; sector > 0; sector -= 100) {
            submit(OP_WRITE, sector, 8);
            run_to(0);
        }
        CHECK(queues->in_service.length == depth && queues->device.in_service == 1);
        submit(OP_READ, 900, 8);
        run_to(SECONDS);
        CHECK_EQUAL(served[depth], 900);
        for (int index = 0; index < depth; index++)
            CHECK_EQUAL(served[index], 400 - 100 * index);
    }
}

TEST(a_shallow_queue_leaves_channels_unused) {
    begin(1, 0);
    set(SETTING_DEVICE_PARALLEL, 4);
    set(SETTING_DEVICE_QUEUE_DEPTH, 2);
    start();
    for (int64_t sector = 0; sector < 400; sector += 100)
        submit(OP_WRITE, sector, 8);
    run_to(0);
    CHECK_EQUAL(queues->device.in_service, 2);
}

TEST(a_fixed_rate_device_takes_size_over_rate) {
    one_device(SETTING_DEVICE_RATE, 2 * MIB);
    submit(OP_WRITE, 0, 1024);
    CHECK_EQUAL(run_until(TRACE_REQUEST_DONE).at_ns, 250 * MS);
}

TEST(a_disk_seeks_waits_for_its_sector_and_transfers) {
    one_device(SETTING_DEVICE_TYPE, DEVICE_DISK);
    const int64_t turn_ns = 60 * SECONDS / 7200;
    int64_t quarter = queues[0].device.sectors / 4;
    submit(OP_WRITE, quarter, 1024);
    submit(OP_WRITE, quarter + 1024, 1024);
    run_to(0);
    command_t first = list_first(&queues[0].in_service, request_t, link)->command;
    CHECK_EQUAL(first.seek_end_ns, 8 * MS); // 1 ms, and the root of a quarter of 14 ms more.
    CHECK_BETWEEN(first.transfer_ns - first.seek_end_ns, 1, turn_ns);
    CHECK_EQUAL(first.ends_ns - first.transfer_ns, 10 * MS);
    run_until(TRACE_REQUEST_DONE);
    CHECK_EQUAL(run_until(TRACE_REQUEST_DONE).c, 10 * MS); // It follows on, so it only transfers.
}

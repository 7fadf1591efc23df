// Linux's `none` and `mq-deadline`, by the order in which they have requests served.
#include "block/submit.h"
#include "rig.h"

#define REQUEST_NS (10 * MS)
#define APART INT64_C(16) // Sectors between requests that must not merge.

static struct {
    op_t op;
    int64_t sector;
} served[2048];
static int nr_served;

static void note(const io_t *io) {
    served[nr_served].op = io->op;
    served[nr_served++].sector = io->sector;
}

static void submit_as(thread_t *thread, op_t op, int64_t sector, int64_t sectors) {
    io_t io = {.op = op, .sector = sector, .sectors = sectors, .submitter = thread, .done = note};
    CHECK(submit_io(onlooker(), queues, &io) == DONE);
}

static void submit(op_t op, int64_t sector) {
    submit_as(NULL, op, sector, 8);
}

static void submit_rising(op_t op, int64_t first, int count) {
    for (int index = 0; index < count; index++)
        submit(op, first + index * APART);
}

static void order_device(scheduler_choice_t scheduler, int64_t slots, int32_t nr_tasks) {
    nr_served = 0;
    begin(1, nr_tasks);
    set(SETTING_DEVICE_SCHEDULER, scheduler);
    set(SETTING_DEVICE_QUEUE_SLOTS, slots);
    set(SETTING_DEVICE_RATE, PAGE_SIZE * SECONDS / REQUEST_NS);
}

static void device_with(scheduler_choice_t scheduler) {
    order_device(scheduler, 2048, 0);
    start();
}

static int place_of(op_t op, int64_t sector) {
    run_to(NEVER);
    for (int place = 0; place < nr_served; place++)
        if (served[place].op == op && served[place].sector == sector)
            return place;
    return NONE;
}

TEST(none_serves_in_order_of_arrival_whatever_the_priority) {
    static thread_t idle = {.io_idle = true};
    device_with(SCHEDULER_NONE);
    submit_as(&idle, OP_WRITE, 500, 8);
    submit(OP_WRITE, 100);
    submit(OP_READ, 300);
    submit(OP_WRITE, 200);
    CHECK(place_of(OP_WRITE, 500) == 0 && place_of(OP_WRITE, 100) == 1);
    CHECK(place_of(OP_READ, 300) == 2 && place_of(OP_WRITE, 200) == 3);
}

TEST(mq_deadline_lets_a_read_in_after_a_batch_of_sixteen_writes) {
    device_with(SCHEDULER_MQ_DEADLINE);
    submit_rising(OP_WRITE, 0, 40);
    run_to(MS);
    submit(OP_READ, 9000);
    CHECK_EQUAL(place_of(OP_READ, 9000), 16);
    CHECK_EQUAL(place_of(OP_WRITE, 16 * APART), 17); // The writes go on where they stopped.
}

TEST(mq_deadline_favours_reads_but_passes_over_writes_only_twice) {
    device_with(SCHEDULER_MQ_DEADLINE);
    submit(OP_WRITE, 0); // So that the next batch is a new one.
    run_to(SECONDS);
    submit_rising(OP_WRITE, 1000, 15);
    run_to(2 * SECONDS);
    nr_served = 0;
    submit_rising(OP_WRITE, 2000, 32);
    submit_rising(OP_READ, 9000, 64);
    run_to(NEVER);
    CHECK_EQUAL(nr_served, 96);
    for (int place = 0; place < nr_served; place++)
        CHECK_EQUAL(served[place].op, place / 16 % 3 == 2 ? OP_WRITE : OP_READ);
}

// A request lies behind the head while younger ones keep it going upward.
static int64_t wait_of_one_left_behind_ns(op_t op) {
    device_with(SCHEDULER_MQ_DEADLINE);
    submit(op, 1000);
    run_to(0);
    submit(op, 1000 + APART);
    submit(op, 0);
    submit_rising(op, 2000, 1000);
    return place_of(op, 0) * REQUEST_NS;
}

TEST(mq_deadline_turns_to_an_expired_request_when_a_batch_ends) {
    CHECK_EQUAL(wait_of_one_left_behind_ns(OP_READ), 640 * MS); // The first batch after 0.5 s.
    CHECK_EQUAL(wait_of_one_left_behind_ns(OP_WRITE), 5120 * MS);
}

TEST(with_nothing_above_mq_deadline_starts_at_the_oldest_and_not_the_lowest) {
    device_with(SCHEDULER_MQ_DEADLINE);
    submit(OP_WRITE, 900);
    run_to(SECONDS);
    submit(OP_WRITE, 500);
    submit(OP_WRITE, 100);
    submit(OP_WRITE, 700);
    CHECK(place_of(OP_WRITE, 500) == 1 && place_of(OP_WRITE, 700) == 2 &&
          place_of(OP_WRITE, 100) == 3);
}

TEST(with_the_drive_full_mq_deadline_has_chosen_one_more_and_only_a_flush_goes_before_that) {
    device_with(SCHEDULER_MQ_DEADLINE);
    submit(OP_WRITE, 100);
    run_to(0);
    submit(OP_WRITE, 900);
    submit(OP_WRITE, 200);
    submit_as(NULL, OP_WRITE, 0, 0);
    CHECK(place_of(OP_WRITE, 0) == 1 && place_of(OP_WRITE, 900) == 2 &&
          place_of(OP_WRITE, 200) == 3);
}

TEST(reads_and_writes_share_the_tags_of_none_and_mq_deadline) {
    for (scheduler_choice_t choice = SCHEDULER_NONE; choice <= SCHEDULER_MQ_DEADLINE; choice++) {
        order_device(choice, 4, 0);
        start();
        submit_rising(OP_WRITE, 0, 3);
        CHECK(queue_room(queues, OP_READ, 900) > 0);
        submit(OP_WRITE, 500);
        CHECK_EQUAL(queue_room(queues, OP_READ, 900), 0);
    }
}

// Fills 32 tags, lets a task fall asleep behind them, and counts completions until it is woken.
static int completions_before_a_wake(scheduler_choice_t scheduler) {
    order_device(scheduler, 32, 1);
    set(SETTING_TASK_O_DIRECT, 1);
    start();
    submit_rising(OP_WRITE, 9000, 32);
    run_to(MS);
    CHECK_EQUAL(thread_of(0, 0)->wait.cause.rule, RULE_QUEUE_FULL);
    run_to(REQUEST_NS);
    // While it sleeps on, a free tag is anybody's.
    CHECK_EQUAL(queue_room(queues, OP_READ, 0) > 0, thread_of(0, 0)->requests[OP_WRITE] == 0);
    while (thread_of(0, 0)->requests[OP_WRITE] == 0)
        run_to(now_ns() + REQUEST_NS);
    return nr_served;
}

TEST(none_wakes_sleepers_after_an_eighth_of_its_tags_and_mq_deadline_after_each) {
    CHECK_EQUAL(completions_before_a_wake(SCHEDULER_NONE), 4);
    CHECK_EQUAL(completions_before_a_wake(SCHEDULER_MQ_DEADLINE), 1);
}

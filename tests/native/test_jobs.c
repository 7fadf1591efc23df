// What fio's jobs need: a shuffled order, and calls in flight side by side.
#include "mm/durable.h"
#include "rig.h"

#define SHUFFLED_MAX 600

TEST(a_shuffled_order_has_every_number_once) {
    for (int64_t count = 1; count <= SHUFFLED_MAX; count++) {
        bool seen[SHUFFLED_MAX] = {false};
        int64_t in_sequence = 0;
        for (int64_t place = 0, before = NONE; place < count; place++) {
            int64_t number = shuffled(place, count, (uint64_t)count);
            CHECK(number >= 0 && number < count && !seen[number]);
            seen[number] = true;
            in_sequence += number == before + 1;
            before = number;
        }
        CHECK_BETWEEN(in_sequence, 0, 10);
    }
}

static void start_eight_in_flight(void) {
    begin(1, 1);
    set(SETTING_RUN_KERNEL, KERNEL_LINUX_6_1);
    set(SETTING_RUN_UNTIL, UNTIL_DONE);
    set_of(0, SETTING_DEVICE_LATENCY, MS);
    set_of(0, SETTING_TASK_SIZE, MIB);
    set_of(0, SETTING_TASK_BLOCK, PAGE_SIZE);
    set_of(0, SETTING_TASK_FILE_SIZE, GIB);
    set_of(0, SETTING_TASK_PATTERN, PATTERN_SHUFFLED);
    set_of(0, SETTING_TASK_O_DIRECT, 1);
    set_of(0, SETTING_TASK_IO_DEPTH, 8);
    start();
}

TEST(a_write_in_flight_is_promised_to_nobody_and_the_task_outlasts_it) {
    start_eight_in_flight();
    const file_t *file = worker_of(0, 0)->stream->file;
    int64_t most_at_risk = 0;
    while (engine_status() == STATUS_RUNNING) {
        engine_advance(NEVER, 1);
        most_at_risk = max(most_at_risk, cache->tally.at_risk);
        CHECK_EQUAL(durable_lost_bytes(), 0);
        CHECK_EQUAL(durable_bytes_with(file, FATE_SAFE), workload->written_bytes);
    }
    CHECK_EQUAL(most_at_risk, 8 * PAGE_SIZE);
    CHECK_EQUAL(workload->written_bytes, MIB);
}

// Little's law: eight calls share a device that serves one at a time.
TEST(an_asynchronous_call_is_timed_until_it_completes) {
    start_eight_in_flight();
    run_to(NEVER);
    const latencies_t *writes = workload->tasks[0].latencies[CALL_WRITE];
    CHECK_EQUAL(writes->histogram.count, MIB / PAGE_SIZE);
    CHECK_BETWEEN(writes->total_ns, 7 * now_ns(), 8 * now_ns());
}

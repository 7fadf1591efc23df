// The clock, arithmetic and histograms.
#include "rig.h"
#include "sim/arena.h"

TEST(events_fire_by_time_and_then_in_order_of_scheduling) {
    begin(1, 0);
    set(SETTING_RUN_KERNEL, KERNEL_WRITE_THROUGH);
    enum {
        COUNT = 500
    };
    event_t *events = arena_new(event_t, COUNT);
    random_t random = random_stream(1, 0);
    for (int round = 0; round < 2; round++)         // The second round moves them all.
        for (int index = 0; index < COUNT; index++) // Some at random, and some in a rising run.
            event_schedule(&events[index], index % 3 ? random_below(&random, 40) : index / 12);
    for (int index = 0; index < COUNT; index += 5)
        event_cancel(&events[index]);

    int count = 0;
    for (const event_t *previous = NULL; clock_next_ns() < NEVER; count++) {
        event_t *next = sim_clock->heap[1];
        CHECK(!previous || next->at_ns > previous->at_ns ||
              (next->at_ns == previous->at_ns && next > previous));
        CHECK((next - events) % 5 != 0);
        event_cancel(next);
        previous = next;
    }
    CHECK_EQUAL(count, COUNT - COUNT / 5);
}

TEST(products_beyond_64_bits_are_exact) {
    CHECK_EQUAL(mult_frac(INT64_C(1) << 40, INT64_C(3) << 40, INT64_C(1) << 42), INT64_C(3) << 38);
    CHECK_EQUAL(per_second(INT64_C(1) << 40, 64 * GIB), 16 * SECONDS);
    CHECK_EQUAL(int_sqrt(INT64_C(4294967295)), 65535);
    CHECK_EQUAL(roundup_pow_of_two(750), 1024);
}

TEST(percentiles_are_values_that_occurred) {
    begin(1, 0);
    histogram_t histogram = {.precision = 8};
    CHECK_EQUAL(histogram_percentile(&histogram, 50), NONE);
    for (int64_t value = 1; value <= 100; value++)
        histogram_add(&histogram, value * MS);
    CHECK_EQUAL(histogram_percentile(&histogram, 50), 50 * MS);
    CHECK_EQUAL(histogram_percentile(&histogram, 99), 99 * MS);
}

TEST(bad_orders_are_refused) {
    CHECK_EQUAL(engine_begin(DEVICES_MAX + 1, 1), REFUSAL_TOO_LARGE);
    begin(1, 1);
    CHECK_EQUAL(engine_order(NONE, ACTION_SET, SETTING_COUNT, 0, 0), REFUSAL_BAD_ORDER);
    CHECK_EQUAL(engine_order(NONE, ACTION_SET, SETTING_DEVICE_RATE, 1, MIB), REFUSAL_BAD_ORDER);
    CHECK_EQUAL(engine_order(SECONDS, ACTION_SET, SETTING_MACHINE_CPUS, 0, 2), REFUSAL_BAD_ORDER);
    CHECK_EQUAL(engine_order(NONE, ACTION_SET, SETTING_VM_DIRTY_RATIO, 0, 101),
                REFUSAL_OUT_OF_RANGE);
    set(SETTING_DEVICE_MIN_RATIO, 500000);
    set(SETTING_DEVICE_MAX_RATIO, 400000);
    CHECK_EQUAL(engine_start(), REFUSAL_CONFLICT);
}

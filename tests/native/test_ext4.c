// ext4 under random scenarios, all of which have it. tests/fidelity holds it to a real kernel.
#include "invariants.h"
#include "mm/durable.h"
#include "random_scenario.h"
#include "rig.h"

static void order_on_ext4(int64_t seed) {
    order_random_scenario(seed, NULL);
    set(SETTING_RUN_KERNEL, KERNEL_LINUX_6_1);
    set(SETTING_FS_TYPE, FS_EXT4);
    if (seed % 2) // A small device has a small log.
        set_of(0, SETTING_DEVICE_CAPACITY, 16 * MIB);
}

static void run_on_ext4(void) {
    order_on_ext4(test_seed);
    start();
    while (engine_status() == STATUS_RUNNING) {
        engine_advance(NEVER, 3);
        check_invariants();
    }
    CHECK(engine_view(0) > 0 && engine_report() > 0);
}

TEST(ext4_keeps_its_invariants_and_waits_for_every_cause) {
    static const rule_t causes[] = {RULE_JOURNAL_COMMIT, RULE_JOURNAL_WRITE,    RULE_SHADOW_BUFFER,
                                    RULE_BUFFER_LOCKED,  RULE_TRANSACTION_FULL, RULE_LOG_SPACE};
    seen_by_invariants = (seen_t){0};
    try_seeds(200, run_on_ext4);
    for (size_t at = 0; at < sizeof causes / sizeof *causes; at++)
        check_was_seen(causes[at]);
}

static int64_t finished;

static void kill_all_and_wait(void) {
    order_on_ext4(test_seed);
    set(SETTING_RUN_DURATION, 86400 * SECONDS);
    set(SETTING_RUN_EVENT_BUDGET, 50000);
    set(SETTING_MACHINE_INTERRUPT_INTERVAL, 0);
    set_at(11 * SECONDS, SETTING_VM_DIRTY_WRITEBACK_CENTISECS, 0, 500);
    for (int32_t id = 0; id < settings->nr_devices; id++)
        if (settings->devices[id].type == DEVICE_RAMDISK ||
            settings->devices[id].type == DEVICE_FLASH)
            set_of(id, SETTING_DEVICE_TYPE, DEVICE_FIXED);
    for (int32_t id = 0; id < settings->nr_tasks; id++)
        set_at(2 * SECONDS, SETTING_TASK_SIGNAL, id, SIGNAL_KILL);
    start();
    run_to(NEVER);
    if (engine_status() != STATUS_ENDED)
        return;
    finished++;
    CHECK_EQUAL(cache->tally.at_risk + tally_level(&cache->tally), 0);
}

// A claim that was never met would leave its data at risk for good.
TEST(on_ext4_all_data_is_safe_in_the_end) {
    int64_t seeds = try_seeds(200, kill_all_and_wait);
    CHECK(finished > seeds / 2);
}

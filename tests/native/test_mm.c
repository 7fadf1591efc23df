// Extents against a plain array, and what is durable.
#include "mm/durable.h"
#include "mm/file_io.h"
#include "rig.h"

static void one_idle_file(void) {
    begin(1, 1);
    set(SETTING_TASK_START, 1000 * SECONDS);
    start();
}

TEST(extents_agree_with_an_array_of_blocks) {
    enum {
        BLOCKS = 200
    };
    one_idle_file();
    file_t *file = file_of(0);
    uint32_t flags[BLOCKS + 1] = {0};
    random_t random = random_stream(7, 0);
    for (int round = 0; round < 5000; round++) {
        int64_t first = random_below(&random, BLOCKS);
        int64_t count = 1 + random_below(&random, min(BLOCKS - first, 20));
        uint32_t flag = (uint32_t)EXTENT_KERNEL << random_below(&random, 2);
        bool setting = random_below(&random, 2);
        (setting ? file_set_flags : file_clear_flags)(file, first, count, flag);
        for (int64_t block = first; block < first + count; block++)
            flags[block] = setting ? flags[block] | flag : flags[block] & ~flag;

        int64_t next_flagged = NONE;
        for (int64_t block = BLOCKS - 1; block >= 0; block--) {
            const extent_t *extent = extent_at(&file->extents, block);
            CHECK_EQUAL(extent->state.flags, flags[block]);
            CHECK((extent_end(extent) == block + 1) == (flags[block] != flags[block + 1]));
            next_flagged = flags[block] & flag ? block : next_flagged;
            const extent_t *found = extent_find(&file->extents, block, flag);
            CHECK_EQUAL(found ? max(found->first, block) : NONE, next_flagged);
        }
    }
}

static void set_version(block_state_t *state, int64_t version) {
    state->flags = version % 3 == 0 ? EXTENT_CACHED : 0;
    state->version = state->durable_version = (uint32_t)version;
}

// There are more versions than a palette has room for, and runs both shorter and longer than a
// leaf.
TEST(settled_blocks_agree_with_an_array_of_blocks) {
    enum {
        BLOCKS = 9000
    };
    static int64_t versions[BLOCKS];
    one_idle_file();
    extents_settle_beyond(2);
    file_t *file = file_of(0);
    random_t random = random_stream(7, 0);
    for (int round = 1; round <= 6000; round++) {
        int64_t first = random_below(&random, BLOCKS);
        int64_t count = 1 + random_below(&random, min(BLOCKS - first, round % 100 ? 4 : 400));
        int64_t version = random_below(&random, 2) * random_below(&random, 600);
        file_edit(file, first, count, set_version, version > 0 ? version : 1);
        for (int64_t block = first; block < first + count; block++)
            versions[block] = max(version, 1);
        int64_t next_clean = NONE;
        for (int64_t block = BLOCKS - 1; round % 500 == 0 && block >= 0; block--) {
            CHECK_EQUAL(extent_at(&file->extents, block)->state.version, versions[block]);
            next_clean = versions[block] > 0 && versions[block] % 3 == 0 ? block : next_clean;
            const extent_t *found = extent_find(&file->extents, block, EXTENT_CLEAN);
            CHECK_EQUAL(found ? max(found->first, block) : NONE, next_clean);
        }
    }
    CHECK(file->extents.settled);
}

TEST(random_writes_keep_extents_only_for_what_is_unsaved) {
    begin(1, 1);
    set(SETTING_MACHINE_DIRTYABLE, 4 * MIB);
    set(SETTING_TASK_PATTERN, PATTERN_SHUFFLED);
    set(SETTING_TASK_BLOCK, PAGE_SIZE);
    set(SETTING_TASK_FILE_SIZE, 256 * MIB);
    set(SETTING_TASK_SIZE, 64 * MIB);
    start();
    extents_settle_beyond(512);
    run_until(TRACE_TASK_EXIT);
    CHECK_BETWEEN(file_of(0)->extents.nr_extents, 1, 3 * cache->peak_level / PAGE_SIZE);
}

TEST(a_write_that_lands_in_flight_stays_at_risk) {
    one_idle_file();
    file_t *file = file_of(0);
    file_dirty(file, 0, 2 * PAGE_SIZE);
    CHECK(file_write_range(onlooker(), file, 0, 2, cause_of(RULE_FSYNC)) == DONE);
    CHECK_EQUAL(file_dirty(file, 0, 1), 1);
    file_acknowledge(file);
    CHECK_EQUAL(tally_level(&file->tally), 3 * PAGE_SIZE);
    run_until(TRACE_REQUEST_DONE);
    CHECK_EQUAL(file->tally.durable, PAGE_SIZE);
    CHECK_EQUAL(durable_lost_bytes(), PAGE_SIZE);
}

TEST(a_write_that_has_not_returned_is_not_counted_as_lost) {
    one_idle_file();
    file_dirty(file_of(0), 0, MIB);
    CHECK_EQUAL(durable_lost_bytes(), 0);
    file_acknowledge(file_of(0));
    CHECK_EQUAL(durable_lost_bytes(), MIB);
}

static int64_t bytes_read_for_three_passes(int64_t file_bytes) {
    begin(1, 1);
    set(SETTING_MACHINE_DIRTYABLE, 64 * MIB);
    set(SETTING_TASK_TYPE, TASK_READ);
    set(SETTING_TASK_FILE_SIZE, file_bytes);
    set(SETTING_TASK_SIZE, 3 * file_bytes);
    start();
    run_until(TRACE_TASK_EXIT);
    return queue_progress_bytes(&queues[0], OP_READ);
}

TEST(only_a_file_that_fits_in_memory_is_read_once) {
    CHECK_EQUAL(bytes_read_for_three_passes(32 * MIB), 32 * MIB);
    CHECK_EQUAL(bytes_read_for_three_passes(128 * MIB), 3 * (128 * MIB));
}

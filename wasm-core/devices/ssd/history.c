// Starts a drive in the state that its past would have left, without simulating that past.
//
// Under long random writing, each live unit is as likely as any other to be rewritten next. So the
// share of a block that is still live falls by a constant factor with each block filled after it.
#include "devices/ssd/ftl.h"
#include "sim/random.h"

#define ONE (INT64_C(1) << 30)

// Returns the owners of its units, to be filled in.
static int32_t *open_next(ftl_t *ftl) {
    int64_t block = ftl_next_free(ftl);
    ftl->blocks[block].use = BLOCK_ERASED;
    ftl_open(ftl, block);
    return &ftl->owner[block * ftl->block_units];
}

static void fill_in_order(ftl_t *ftl, int64_t units) {
    units = min(units, ftl->nr_blocks * ftl->block_units);
    for (int64_t logical = 0; logical < units;) {
        int32_t *owners = open_next(ftl);
        int64_t count = min(ftl->block_units, units - logical);
        for (int64_t unit = 0; unit < count; unit++)
            owners[unit] = (int32_t)++logical;
        ftl_program_fresh(ftl, ftl->current, count);
    }
}

// The live units of so many blocks, if each holds `factor` times as many as the next younger.
static int64_t units_held(const ftl_t *ftl, int64_t blocks, int64_t factor) {
    int64_t total = 0;
    for (int64_t share = ONE; blocks > 0 && share > 0; blocks--) {
        total += share;
        share = share * factor / ONE;
    }
    return mult_frac(total, ftl->block_units, ONE);
}

// Until it is programmed, a block keeps in `erases` how many live units it is to get.
static void deal_out_live_units(ftl_t *ftl, int64_t blocks, int64_t units) {
    int64_t factor = 0; // The largest that gives no more than `units`, found a bit at a time.
    for (int64_t bit = ONE / 2; bit > 0; bit /= 2)
        if (units_held(ftl, blocks, factor + bit) <= units)
            factor += bit;

    // From the youngest block back. Fractions of a unit are carried on to the next.
    int64_t share = ONE;
    int64_t owed = 0;
    for (int64_t block = blocks - 1; block >= 0; block--) {
        int64_t too_many_for_the_rest = units - block * ftl->block_units;
        owed += share * ftl->block_units;
        int64_t live = clamp(owed / ONE, too_many_for_the_rest, min(units, ftl->block_units));
        ftl->blocks[block].erases = (int32_t)live;
        units -= live;
        owed %= ONE;
        share = share * factor / ONE;
    }
}

// Live units get random places in their blocks. Steps by the golden ratio scatter their owners.
static void wear_in(ftl_t *ftl, int64_t blocks, int64_t units) {
    deal_out_live_units(ftl, blocks, units);
    random_t random = random_stream(settings->run.seed, NONE);
    int32_t step = (int32_t)coprime_step(units * 618 / 1000 + 1, units);
    int32_t logical = 0;
    for (flash_block_t *block = ftl->blocks; block < ftl->blocks + blocks; block++) {
        int32_t *owner = open_next(ftl);
        int32_t wanted = block->erases;
        block->erases = 0;
        for (int64_t room = ftl->block_units; room > 0; room--) {
            // All ones or all zeros. A processor could not predict a branch on it.
            int32_t live = -(random_below(&random, room) < wanted);
            *owner++ = (logical + 1) | ~live;
            wanted += live;
            logical += step & live;
            logical -= logical >= (int32_t)units ? (int32_t)units : 0;
        }
        ftl_program_fresh(ftl, ftl->current, ftl->block_units);
    }
}

void ftl_add_history(ftl_t *ftl) {
    const device_settings_t *config = ftl->config;
    int64_t units = config->history == HISTORY_NEW ? 0 : ftl->nr_units * config->full / 100;
    int64_t blocks = min(ftl->high, ftl->nr_blocks) - 1;
    bool leaves_stale_flash = units > 0 && units < blocks * ftl->block_units;
    if (config->history == HISTORY_WORN_IN && config->mode == MODE_LOG && leaves_stale_flash)
        wear_in(ftl, blocks, units);
    else
        fill_in_order(ftl, units);
}

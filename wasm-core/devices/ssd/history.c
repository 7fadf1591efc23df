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

// The factor under which so many blocks hold so many live units.
static int64_t decay_for(const ftl_t *ftl, int64_t blocks, int64_t units) {
    int64_t factor = 0;
    for (int64_t bit = ONE / 2; bit > 0; bit /= 2) {
        int64_t total = 0;
        for (int64_t age = 0, share = ONE; age < blocks && share > 0;
             age++, share = share * (factor + bit) / ONE)
            total += share;
        if (mult_frac(total, ftl->block_units, ONE) <= units)
            factor += bit;
    }
    return factor;
}

// A step that visits every unit once, and scatters neighbours.
static int64_t scattering_step(int64_t units) {
    for (int64_t step = units * 618 / 1000 + 1;; step++) {
        int64_t a = step;
        for (int64_t b = units, rest = 0; b > 0; a = b, b = rest)
            rest = a % b;
        if (a == 1)
            return step;
    }
}

static void wear_in(ftl_t *ftl, int64_t blocks, int64_t units) {
    int64_t factor = decay_for(ftl, blocks, units);
    int64_t step = scattering_step(units);
    // Until it is programmed, a block keeps in `erases` how many live units it is to get.
    int64_t left = units;
    for (int64_t block = blocks - 1, share = ONE, owed = 0; block >= 0;
         block--, share = share * factor / ONE) {
        owed += share * ftl->block_units;
        int64_t live =
            clamp(owed / ONE, left - block * ftl->block_units, min(left, ftl->block_units));
        ftl->blocks[block].erases = (int32_t)live;
        owed %= ONE;
        left -= live;
    }
    random_t random = random_stream(settings->run.seed, NONE);
    int64_t logical = 0;
    for (flash_block_t *block = ftl->blocks; block < ftl->blocks + blocks; block++) {
        int32_t *owner = open_next(ftl);
        for (int64_t room = ftl->block_units; room > 0; room--) {
            bool live = random_below(&random, room) < block->erases;
            *owner++ = live ? (int32_t)logical + 1 : NONE;
            block->erases -= live;
            logical += live * step;
            logical -= logical >= units ? units : 0;
        }
        ftl_program_fresh(ftl, ftl->current, ftl->block_units);
    }
}

void ftl_add_history(ftl_t *ftl) {
    const device_settings_t *config = ftl->config;
    int64_t units = config->history == HISTORY_NEW ? 0 : ftl->nr_units * config->full / 100;
    int64_t blocks = min(ftl->high, ftl->nr_blocks) - 1;
    if (config->history == HISTORY_WORN_IN && config->mode == MODE_LOG && units > 0 &&
        units < blocks * ftl->block_units)
        wear_in(ftl, blocks, units);
    else
        fill_in_order(ftl, units);
}

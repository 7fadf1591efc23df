// Starts a drive in the state that its past would have left, without simulating that past.
//
// Under long random writing, each live unit is as likely as any other to be rewritten next. So the
// share of a block that is still live falls by a constant factor with each block filled after it.
//
// Most of a large drive's million units play no part in a run. So a worn block starts out _vague_:
// it knows how many live units it has, and which they are is worked out when something needs that.
#include "devices/ssd/history.h"

#include "sim/arena.h"
#include "sim/random.h"

#define ONE (INT64_C(1) << 30)

// The live units are ranked in the order in which they lie. Steps by the golden ratio scatter their
// owners: that of a rank is rank * step, modulo their number.
typedef struct wear {
    int64_t blocks, units;
    int64_t step, step_back; // The second leads from a logical unit to its rank.
    int32_t *first_rank;     // For each block, and then the number of units.
} wear_t;

static flash_block_t *fill_next(ftl_t *ftl, int64_t units, int64_t live) {
    int64_t number = ftl_next_free(ftl);
    flash_block_t *block = &ftl->blocks[number];
    block->use = BLOCK_ERASED;
    ftl_open(ftl, number);
    ftl_count_programmed(ftl, block, units, live);
    return block;
}

static void fill_in_order(ftl_t *ftl, int64_t units) {
    units = min(units, ftl->nr_blocks * ftl->block_units);
    for (int64_t left = units; left > 0; left -= ftl->block_units)
        fill_next(ftl, min(ftl->block_units, left), min(ftl->block_units, left));
    for (int32_t unit = 0; unit < units; unit++) {
        ftl->owner[unit] = unit + 1;
        ftl_map(ftl, unit, unit);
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

static void deal_out_live_units(const ftl_t *ftl, int64_t blocks, int64_t units) {
    ftl->wear->first_rank[blocks] = (int32_t)units;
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
        units -= live;
        ftl->wear->first_rank[block] = (int32_t)units;
        owed %= ONE;
        share = share * factor / ONE;
    }
}

// What `step` must be multiplied by to leave 1, modulo `count`: Euclid's extended algorithm.
static int64_t inverse_of(int64_t step, int64_t count) {
    int64_t factor = 0;
    int64_t next_factor = 1;
    for (int64_t rest = count, next_rest = step; next_rest > 0;) {
        int64_t times = rest / next_rest;
        int64_t new_factor = factor - times * next_factor;
        int64_t new_rest = rest - times * next_rest;
        factor = next_factor;
        next_factor = new_factor;
        rest = next_rest;
        next_rest = new_rest;
    }
    return (factor + count) % count;
}

flash_block_t *history_block_of(const ftl_t *ftl, int64_t logical) {
    const wear_t *wear = ftl->wear;
    if (!wear || logical >= wear->units)
        return NULL;
    int32_t rank = (int32_t)(logical * wear->step_back % wear->units);
    int32_t block = 0; // The last whose first rank is not above this one.
    for (int32_t left = (int32_t)wear->blocks; left > 1; left -= left / 2)
        block += wear->first_rank[block + left / 2] <= rank ? left / 2 : 0;
    return &ftl->blocks[block];
}

// Live units get random places in their block. Each place has a draw of its own.
void history_recall(ftl_t *ftl, flash_block_t *block) {
    if (!block->is_vague)
        return;
    block->is_vague = false;
    const wear_t *wear = ftl->wear;
    const int32_t *rank = &wear->first_rank[block - ftl->blocks];
    int64_t unit = (block - ftl->blocks) * ftl->block_units;
    random_t random = random_stream(settings->run.seed, NONE);
    random_skip(&random, unit);
    int64_t logical = rank[0] * wear->step % wear->units;
    for (int64_t room = ftl->block_units, wanted = rank[1] - rank[0]; room > 0; room--, unit++) {
        ftl->owner[unit] = NONE;
        if (random_below(&random, room) >= wanted)
            continue;
        ftl->owner[unit] = (int32_t)logical + 1;
        if (ftl->map[logical] == 0) // Or else it has been rewritten since.
            ftl_map(ftl, logical, unit);
        wanted--;
        logical += wear->step;
        logical -= logical >= wear->units ? wear->units : 0;
    }
}

static void wear_in(ftl_t *ftl, int64_t blocks, int64_t units) {
    wear_t *wear = ftl->wear = arena_new(wear_t, 1);
    int64_t step = coprime_step(units * 618 / 1000 + 1, units) % units;
    *wear = (wear_t){blocks, units, step, inverse_of(step, units), arena_new(int32_t, blocks + 1)};
    deal_out_live_units(ftl, blocks, units);
    for (const int32_t *rank = wear->first_rank; rank < wear->first_rank + blocks; rank++)
        fill_next(ftl, ftl->block_units, rank[1] - rank[0])->is_vague = true;
    // Those that the View shows.
    for (int64_t block = ftl->nr_blocks <= COUNTABLE_BLOCKS ? 0 : blocks - 1; block < blocks;
         block++)
        history_recall(ftl, &ftl->blocks[block]);
}

void history_create(ftl_t *ftl) {
    const device_settings_t *config = ftl->config;
    int64_t units = config->history == HISTORY_NEW ? 0 : ftl->nr_units * config->full / 100;
    int64_t blocks = min(ftl->high, ftl->nr_blocks) - 1;
    bool leaves_stale_flash = units > 0 && units < blocks * ftl->block_units;
    if (config->history == HISTORY_WORN_IN && config->mode == MODE_LOG && leaves_stale_flash)
        wear_in(ftl, blocks, units);
    else
        fill_in_order(ftl, units);
}

// An SSD's part of the View.
#include "devices/ssd/ssd.h"
#include "sim/output.h"

#define CELLS_MAX 64
#define TIERS 16
#define TIER_SAMPLES 4096 // Of a drive with more blocks, evenly spaced ones stand for the rest.

static void describe_block(const ssd_t *ssd, int64_t number) {
    const ftl_t *ftl = &ssd->ftl;
    const flash_block_t *block = &ftl->blocks[number];
    *output_add(view_flash_block_t) =
        (view_flash_block_t){ssd->device->id, number,      block->use != BLOCK_NEVER_ERASED,
                             block->erases,   block->live, block->written};
    int64_t each = div_round_up(ftl->block_units, CELLS_MAX);
    int64_t end = (number + 1) * ftl->block_units;
    for (int64_t first = number * ftl->block_units; first < end; first += each) {
        view_flash_cell_t *cell = output_add(view_flash_cell_t);
        *cell = (view_flash_cell_t){.device = ssd->device->id,
                                    .block = number,
                                    .units = min(each, end - first),
                                    .logical = each == 1 ? max(ftl->owner[first] - 1, NONE) : NONE,
                                    .version = ftl->versions ? ftl->versions[first] : 0};
        for (int64_t unit = first; unit < first + cell->units; unit++) {
            cell->live += ftl_is_live(ftl, unit);
            cell->stale += ftl->owner[unit] != 0 && !ftl_is_live(ftl, unit);
        }
    }
}

static void describe_tiers(const ssd_t *ssd) {
    const ftl_t *ftl = &ssd->ftl;
    view_flash_tier_t *tiers[TIERS + 1];
    for (int tier = 0; tier <= TIERS; tier++)
        (tiers[tier] = output_add(view_flash_tier_t))->device = ssd->device->id;
    tiers[0]->blocks = ftl->free.length;
    int64_t each = div_round_up(ftl->nr_blocks, TIER_SAMPLES);
    for (int64_t number = 0; number < ftl->nr_blocks; number += each) {
        const flash_block_t *block = &ftl->blocks[number];
        if (block->use != BLOCK_IN_USE)
            continue;
        view_flash_tier_t *tier =
            tiers[1 + min((int64_t)block->live * TIERS / ftl->block_units, TIERS - 1)];
        tier->blocks += each;
        tier->most_erases = max(tier->most_erases, block->erases);
    }
}

static void describe_dies(const ssd_t *ssd) {
    int64_t nr_dies = ssd->device->settings->dies;
    for (const die_t *die = ssd->dies; nr_dies > 1 && die < ssd->dies + nr_dies; die++) {
        bool erasing = event_pending(&die->erase_end);
        *output_add(view_die_t) = (view_die_t){
            .device = ssd->device->id,
            .block = erasing ? die->block : NONE,
            .began_ns = die->began_ns,
            .ends_ns = die->ends_ns,
            .erased_ns = die->erased_ns + (erasing ? now_ns() - die->began_ns : 0),
        };
    }
}

void ssd_describe(const device_t *device, view_device_t *view) {
    const ssd_t *ssd = device->state;
    const ftl_t *ftl = &ssd->ftl;
    const flash_step_t *step = &ssd->step;
    int64_t cleaning_ns =
        recent_growth(&ssd->cleaning, 0) + device_erasing_ns(device) - device->erased_ns;
    *output_add(view_ftl_t) = (view_ftl_t){
        .device = view->device,
        .unit_pages = ftl->unit_pages,
        .block_units = ftl->block_units,
        .blocks = ftl->nr_blocks,
        .units = ftl->nr_units,
        .live_units = ftl->live,
        .in_use = ftl->in_use,
        .high = ftl->high,
        .current = ftl->current,
        .phase = step->phase,
        .block = step->block,
        .unit = step->unit,
        .to_unit = step->to_unit,
        .count = step->count,
        .began_ns = step->began_ns,
        .ends_ns = step->ends_ns,
        .victim = ssd->victim,
        .tidying = ssd->tidying,
        .host_pages = device->host_pages,
        .programs = device->programs,
        .reads = device->flash_reads,
        .copied_pages = device->copied_pages,
        .erases = device->erases,
        .most_erases = device->most_erases,
        .recent_cleaning_permille =
            min(cleaning_ns * 1000 / max(recent_span_ns(&ssd->cleaning), 1), 1000),
    };
    describe_dies(ssd);
    if (ftl->nr_blocks <= COUNTABLE_BLOCKS) {
        for (int64_t block = 0; block < ftl->nr_blocks; block++)
            describe_block(ssd, block);
        return;
    }
    describe_block(ssd, ftl->current);
    int64_t other = step->phase == SSD_ERASING ? step->block : ssd->victim;
    if (other != NONE && other != ftl->current)
        describe_block(ssd, other);
    describe_tiers(ssd);
}

// Garbage collection: moving the live pages out of a block, so that it can be erased.
//
// It is done on demand, inside the command that brings the blocks in use up to the high mark, so
// that command and all behind it wait. A drive may also work ahead while it is idle.
// Leaves out suspending an erase or a copy for a command that comes meanwhile.
#include "devices/ssd/cleaning.h"

#include "devices/ssd/dies.h"
#include "devices/ssd/history.h"
#include "sim/trace.h"

static int64_t copying_ns(const ssd_t *ssd, int64_t pages) {
    return reading_ns(ssd, pages) + programming_ns(ssd, pages);
}

static bool must_give_way(const ssd_t *ssd) {
    return ssd->tidying && ssd->command;
}

step_t ssd_make_room(ssd_t *ssd) {
    ftl_t *ftl = &ssd->ftl;
    int64_t *block = NULL;
    BEGIN(ssd, block);
    if (ftl_room(ftl) > 0)
        return DONE;
    *block = ftl_next_free(ftl);
    if (*block == NONE) {
        ssd->device->flash_full = true;
        clock_stop(STATUS_DEVICE_FULL);
        SUSPEND(); // For good.
    }
    if (ftl->blocks[*block].use == BLOCK_NEVER_ERASED)
        AWAIT(dies_erase(ssd, *block));
    AWAIT(dies_wait_for(ssd, *block));
    ftl_open(ftl, *block);
    END;
}

static step_t move_live_units(ssd_t *ssd) {
    ftl_t *ftl = &ssd->ftl;
    struct {
        int64_t unit, count, pages;
    } *f = NULL;
    BEGIN(ssd, f);
    history_recall(ftl, &ftl->blocks[ssd->victim]);
    for (f->unit = ssd->victim * ftl->block_units;
         ftl->blocks[ssd->victim].live > 0 && !must_give_way(ssd);) {
        AWAIT(ssd_make_room(ssd));
        f->unit = ftl_next_live(ftl, f->unit);
        f->count = min(batch_units(ftl), ftl->blocks[ssd->victim].live);
        f->pages = f->count * ftl->unit_pages;
        ssd->step = (flash_step_t){.phase = SSD_COPYING,
                                   .block = ssd->victim,
                                   .unit = f->unit,
                                   .to_unit = ftl_append_point(ftl),
                                   .count = f->count};
        trace_emit(TRACE_FLASH_COPY, ssd->device->id, ssd->victim, copying_ns(ssd, f->pages),
                   f->pages);
        AWAIT(dies_work(ssd, copying_ns(ssd, f->pages)));
        f->unit = ftl_move(ftl, f->unit, f->count);
        ssd->device->flash_reads += f->pages;
        ssd->device->programs += f->pages;
        ssd->device->copied_pages += f->pages;
    }
    END;
}

step_t ssd_clean_if_due(ssd_t *ssd) {
    ftl_t *ftl = &ssd->ftl;
    struct {
        int64_t visited, victim;
    } *f = NULL;
    BEGIN(ssd, f);
    if (ftl->config->mode == MODE_DIRECT || ftl->in_use < ftl->high)
        return DONE;
    while ((f->victim = ftl_next_victim(ftl, &f->visited)) != NONE) {
        ssd->victim = f->victim;
        AWAIT(move_live_units(ssd));
        AWAIT(dies_erase(ssd, f->victim));
        if (ftl->in_use <= ftl->low) {
            ftl->scan_start = f->victim;
            break;
        }
    }
    END;
}

// Each block costs more copying than the last, so it stops halfway: when as much flash is free as
// is stale. It leaves the last free blocks to the cleaning that cannot be put off.
static bool is_worth_cleaning_ahead(const ftl_t *ftl) {
    return ftl->free.length >= RESERVE_BLOCKS &&
           ftl->written - ftl->live > ftl->free.length * ftl->block_units;
}

step_t ssd_clean_while_idle(ssd_t *ssd) {
    ftl_t *ftl = &ssd->ftl;
    struct {
        int64_t visited, victim;
    } *f = NULL;
    BEGIN(ssd, f);
    for (; ssd->next_unerased < ftl->nr_blocks && !must_give_way(ssd); ssd->next_unerased++)
        if (ftl->blocks[ssd->next_unerased].use == BLOCK_NEVER_ERASED)
            AWAIT(dies_erase(ssd, ssd->next_unerased));
    while (!must_give_way(ssd) && is_worth_cleaning_ahead(ftl) &&
           (f->victim = ftl_next_victim(ftl, &f->visited)) != NONE) {
        ssd->victim = f->victim;
        AWAIT(move_live_units(ssd));
        if (!must_give_way(ssd))
            AWAIT(dies_erase(ssd, f->victim));
    }
    END;
}

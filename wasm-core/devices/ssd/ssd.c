// An SSD serving one command: reading, programming, and the cleaning that has to make room.
//
// Cleaning is done on demand, inside the command that brings the blocks in use up to the high mark,
// so that command and all behind it wait. The speeds are those of all the drive's chips together.
// Leaves out cleaning while idle, serving several commands at once, a fast SLC area, and what a
// power cut does to the map or to a block that is being rewritten.
#include "devices/ssd/ssd.h"

#include "sim/arena.h"
#include "sim/trace.h"

#define STEPS_PER_BLOCK 16
#define UNMAPPED_READ_NS 1000

static int64_t reading_ns(const ssd_t *ssd, int64_t pages) {
    return per_second(pages * PAGE_SIZE, ssd->device->settings->flash_read_rate_bytes_s);
}

static int64_t programming_ns(const ssd_t *ssd, int64_t pages) {
    return per_second(pages * PAGE_SIZE, ssd->device->settings->rate_bytes_s);
}

static int64_t copying_ns(const ssd_t *ssd, int64_t pages) {
    return reading_ns(ssd, pages) + programming_ns(ssd, pages);
}

// Spends the time of the step that ssd->step describes.
static step_t work(ssd_t *ssd, int64_t duration_ns) {
    device_t *device = ssd->device;
    bool cleaning = ssd->step.phase == SSD_COPYING || ssd->step.phase == SSD_ERASING;
    BEGIN_BARE(ssd);
    ssd->step.began_ns = now_ns();
    ssd->step.ends_ns = now_ns() + duration_ns;
    device->erasing_since_ns = cleaning ? now_ns() : NONE;
    event_schedule(&ssd->resume, ssd->step.ends_ns);
    SUSPEND();
    recent_add(&ssd->cleaning, 0, device_erasing_ns(device) - device->erased_ns);
    device->erased_ns = device_erasing_ns(device);
    device->erasing_since_ns = NONE;
    ssd->step.phase = SSD_IDLE;
    END;
}

static step_t erase(ssd_t *ssd, int64_t block) {
    device_t *device = ssd->device;
    ftl_t *ftl = &ssd->ftl;
    // On a large drive, one block here stands for several real ones.
    int64_t block_pages = ftl->block_units * ftl->unit_pages;
    int64_t duration_ns = mult_frac(device->settings->block_erase_time_ns, block_pages,
                                    device->settings->pages_per_block);
    BEGIN_BARE(ssd);
    ssd->step = (flash_step_t){.phase = SSD_ERASING, .block = block};
    trace_emit(TRACE_ERASE_START, device->id, block, duration_ns, 0);
    AWAIT(work(ssd, duration_ns));
    ftl_erase(ftl, block);
    device->erases++;
    device->most_erases = max(device->most_erases, ftl->blocks[block].erases);
    trace_emit(TRACE_ERASE_END, device->id, block, 0, 0);
    END;
}

// Opens another block, if the one being filled is full.
static step_t make_room(ssd_t *ssd) {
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
        AWAIT(erase(ssd, *block));
    ftl_open(ftl, *block);
    END;
}

// How many units one step programs.
static int64_t batch_units(const ftl_t *ftl) {
    return min(max(ftl->block_units / STEPS_PER_BLOCK, 1), ftl_room(ftl));
}

static step_t move_live_units(ssd_t *ssd) {
    ftl_t *ftl = &ssd->ftl;
    struct {
        int64_t unit, count, pages;
    } *f = NULL;
    BEGIN(ssd, f);
    for (f->unit = ssd->victim * ftl->block_units; ftl->blocks[ssd->victim].live > 0;) {
        AWAIT(make_room(ssd));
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
        AWAIT(work(ssd, copying_ns(ssd, f->pages)));
        f->unit = ftl_move(ftl, f->unit, f->count);
        ssd->device->flash_reads += f->pages;
        ssd->device->programs += f->pages;
        ssd->device->copied_pages += f->pages;
    }
    END;
}

static step_t clean_if_due(ssd_t *ssd) {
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
        AWAIT(erase(ssd, f->victim));
        if (ftl->in_use <= ftl->low) {
            ftl->scan_start = f->victim;
            break;
        }
    }
    END;
}

// Appends the pages from *page on, as many as one step takes, and advances *page.
static step_t append(ssd_t *ssd, int64_t *page, int64_t end) {
    ftl_t *ftl = &ssd->ftl;
    int64_t *pages = NULL;
    BEGIN(ssd, pages);
    AWAIT(make_room(ssd));
    int64_t step_pages = batch_units(ftl) * ftl->unit_pages - ssd->loose_pages;
    *pages = min(end - *page, step_pages);
    ssd->step = (flash_step_t){.phase = SSD_PROGRAMMING,
                               .block = ftl->current,
                               .to_unit = ftl_append_point(ftl),
                               .count = div_round_up(*pages, ftl->unit_pages)};
    AWAIT(work(ssd, programming_ns(ssd, *pages)));
    // Each page that completes a unit's worth of writing moves the unit in which it lies.
    int64_t pages_to_complete = ftl->unit_pages - ssd->loose_pages;
    for (int64_t at = *page + pages_to_complete - 1; at < *page + *pages; at += ftl->unit_pages)
        ftl_program(ftl, ftl_append_point(ftl), at / ftl->unit_pages, ssd->command->version);
    ssd->loose_pages = (ssd->loose_pages + *pages) % ftl->unit_pages;
    ssd->device->programs += *pages;
    ssd->device->host_pages += *pages;
    *page += *pages;
    END;
}

// The part of a write that falls in one block.
typedef struct {
    int64_t block, first_unit; // The block, and where it starts.
    int64_t pages, from_unit, end_unit;
} rewrite_t;

static rewrite_t rewrite_from(const ftl_t *ftl, int64_t page, int64_t end_page) {
    int64_t block_pages = ftl->block_units * ftl->unit_pages;
    int64_t block = page / block_pages;
    end_page = min(end_page, (block + 1) * block_pages);
    return (rewrite_t){.block = block,
                       .first_unit = block * ftl->block_units,
                       .pages = end_page - page,
                       .from_unit = page / ftl->unit_pages,
                       .end_unit = div_round_up(end_page, ftl->unit_pages)};
}

static bool is_new(const rewrite_t *rewrite, int64_t unit) {
    return unit >= rewrite->from_unit && unit < rewrite->end_unit;
}

// Takes the block's contents into the buffer, new and old. Returns how many units that fills.
static int64_t fill_buffer(ssd_t *ssd, const rewrite_t *rewrite) {
    ftl_t *ftl = &ssd->ftl;
    int64_t filled = 0;
    for (int64_t index = 0; index < ftl->block_units; index++) {
        int64_t unit = rewrite->first_unit + index;
        ssd->buffer[index] = ftl->owner[unit] != 0 ? UNIT_STALE : UNIT_EMPTY;
        if (is_new(rewrite, unit) || ftl_is_live(ftl, unit))
            ssd->buffer[index] = UNIT_LIVE;
        if (ftl_is_live(ftl, unit))
            ftl_unmap(ftl, unit);
        filled += ssd->buffer[index] != UNIT_EMPTY;
    }
    return filled;
}

static void program_buffer(ssd_t *ssd, const rewrite_t *rewrite) {
    ftl_t *ftl = &ssd->ftl;
    for (int64_t index = 0; index < ftl->block_units; index++) {
        int64_t unit = rewrite->first_unit + index;
        uint32_t old_version = ftl->versions ? ftl->versions[unit] : 0;
        uint32_t version = is_new(rewrite, unit) ? ssd->command->version : old_version;
        if (ssd->buffer[index] != UNIT_EMPTY)
            ftl_program(ftl, unit, ssd->buffer[index] == UNIT_LIVE ? unit : NONE, version);
    }
}

// In direct mode each page has a fixed place. So this reads the block that *page is in, erases it
// and programs it again.
static step_t rewrite_block(ssd_t *ssd, int64_t *page, int64_t end) {
    ftl_t *ftl = &ssd->ftl;
    rewrite_t rewrite = rewrite_from(ftl, *page, end);
    struct {
        int64_t pages_read, pages_programmed;
    } *f = NULL;
    BEGIN(ssd, f);
    ssd->victim = rewrite.block;
    f->pages_read = ftl->blocks[rewrite.block].written * ftl->unit_pages;
    ssd->step = (flash_step_t){.phase = SSD_READING,
                               .block = rewrite.block,
                               .unit = rewrite.first_unit,
                               .count = ftl->block_units};
    AWAIT(work(ssd, reading_ns(ssd, f->pages_read)));
    ssd->device->flash_reads += f->pages_read;
    f->pages_programmed = fill_buffer(ssd, &rewrite) * ftl->unit_pages;

    AWAIT(erase(ssd, rewrite.block));

    ftl_open(ftl, rewrite.block);
    ssd->step = (flash_step_t){.phase = SSD_PROGRAMMING,
                               .block = rewrite.block,
                               .to_unit = rewrite.first_unit,
                               .count = ftl->block_units};
    AWAIT(work(ssd, programming_ns(ssd, f->pages_programmed)));
    program_buffer(ssd, &rewrite);
    ssd->device->programs += f->pages_programmed;
    ssd->device->host_pages += rewrite.pages;
    *page += rewrite.pages;
    END;
}

// A page that is not mapped needs no flash to be read. Only a map of single pages can tell, and it
// knows nothing of data from before the run.
static int64_t pages_on_flash(const ssd_t *ssd, int64_t page, int64_t end) {
    if (ssd->command->preexisting || ssd->ftl.unit_pages > 1)
        return end - page;
    int64_t mapped = 0;
    for (; page < end; page++)
        mapped += ftl_unit_of(&ssd->ftl, page) != NONE;
    return mapped;
}

static step_t read_pages(ssd_t *ssd, int64_t page, int64_t end) {
    const ftl_t *ftl = &ssd->ftl;
    int64_t *pages = NULL;
    BEGIN(ssd, pages);
    *pages = pages_on_flash(ssd, page, end);
    int64_t unit = ftl_unit_of(ftl, page / ftl->unit_pages);
    ssd->step = (flash_step_t){.phase = SSD_READING,
                               .block = unit == NONE ? NONE : unit / ftl->block_units,
                               .unit = unit,
                               .count = 1};
    AWAIT(work(ssd, *pages > 0 ? reading_ns(ssd, *pages) : UNMAPPED_READ_NS));
    ssd->device->flash_reads += *pages;
    END;
}

// Only units that lie wholly within the range are forgotten.
static void trim(ftl_t *ftl, const command_t *command) {
    int64_t unit_sectors = ftl->unit_pages * PAGE_SECTORS;
    int64_t end = (command->sector + command->trim_sectors) / unit_sectors;
    for (int64_t unit = div_round_up(command->sector, unit_sectors); unit < end; unit++)
        ftl_unmap(ftl, unit);
}

static step_t write_pages(ssd_t *ssd, int64_t first, int64_t end) {
    command_t *command = ssd->command;
    bool is_log = ssd->device->settings->mode == MODE_LOG;
    int64_t *page = NULL;
    BEGIN(ssd, page);
    if (is_log)
        AWAIT(make_room(ssd));
    command->transfer_ns = now_ns();
    command->ends_ns = now_ns() + programming_ns(ssd, end - first); // If no cleaning intervenes.
    for (*page = first; *page < end;) {
        AWAIT(is_log ? append(ssd, page, end) : rewrite_block(ssd, page, end));
        if (*page < end)
            AWAIT(clean_if_due(ssd));
    }
    END;
}

static step_t serve(ssd_t *ssd, command_t *command) {
    int64_t first = command->sector / PAGE_SECTORS;
    int64_t capacity_pages = ssd->ftl.nr_units * ssd->ftl.unit_pages;
    int64_t end =
        min(div_round_up(command->sector + command->sectors, PAGE_SECTORS), capacity_pages);
    bool writing = command->op == OP_WRITE;
    // An array knows that its last piece is stored only from the order in which they finish.
    bool reports_late = ssd->device->outer != NULL;
    BEGIN_BARE(ssd);
    trim(&ssd->ftl, command);
    if (command->sectors > 0 && first < end)
        AWAIT(writing ? write_pages(ssd, first, end) : read_pages(ssd, first, end));
    if (writing && !reports_late)
        command->stored(command);
    AWAIT(clean_if_due(ssd));
    if (writing && reports_late)
        command->stored(command);
    END;
}

static void resume(event_t *event) {
    ssd_t *ssd = container_of(event, ssd_t, resume);
    command_t *command = ssd->command;
    ssd->frames.top = 0;
    if (serve(ssd, command) == BLOCKED)
        return;
    ssd->command = NULL;
    device_finish(command);
}

static void plan(device_t *device, command_t *command) {
    ssd_t *ssd = device->state;
    command->seek_end_ns = now_ns();
    command->transfer_ns = command->ends_ns = NONE;
    ssd->command = command;
    ssd->frames.words[0] = 0;
    event_schedule(&ssd->resume, now_ns() + device->settings->latency_ns);
}

static void boot(device_t *device) {
    ssd_t *ssd = device->state;
    ssd->device = device;
    ssd->resume.fire = resume;
    ssd->victim = NONE;
    ftl_create(&ssd->ftl, device->settings);
    ftl_add_history(&ssd->ftl);
    if (device->settings->mode == MODE_DIRECT)
        ssd->buffer = arena_new(unit_content_t, ssd->ftl.block_units);
}

static int64_t place_of(const device_t *device, int64_t sector) {
    const ftl_t *ftl = &((const ssd_t *)device->state)->ftl;
    return ftl_unit_of(ftl, sector / PAGE_SECTORS / ftl->unit_pages);
}

static TOTAL(device_model_t, model, {
    .state_bytes = sizeof(ssd_t),
    .boot = boot,
    .plan = plan,
    .ends = NULL,
    .describe = ssd_describe,
    .place_of = place_of,
});

TOTAL(device_type_t, ssd_device, {
    .model = &model,
    .capacity_bytes = ftl_capacity_bytes,
    .alignment_bytes = NULL,
    .serves_in_parallel = false,
    .seeks = false,
    .trims = true,
    .interrupts = true,
    .has_own_cache = false,
    .takes_drive_cache = true,
    .needs_commit = false,
});

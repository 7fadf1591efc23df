// An SSD serving one command: reading and programming, with the cleaning that has to make room.
//
// Leaves out serving several commands at once, a fast SLC area, and what a power cut does to the
// map or to a block that is being rewritten.
#include "devices/ssd/ssd.h"

#include "devices/ssd/cleaning.h"
#include "devices/ssd/dies.h"
#include "devices/ssd/history.h"
#include "sim/arena.h"

#define UNMAPPED_READ_NS 1000

// Appends the pages from *page on, as many as one step takes, and advances *page.
static step_t append(ssd_t *ssd, int64_t *page, int64_t end) {
    ftl_t *ftl = &ssd->ftl;
    int64_t *pages = NULL;
    BEGIN(ssd, pages);
    AWAIT(ssd_make_room(ssd));
    int64_t step_pages = batch_units(ftl) * ftl->unit_pages - ssd->loose_pages;
    *pages = min(end - *page, step_pages);
    ssd->step = (flash_step_t){.phase = SSD_PROGRAMMING,
                               .block = ftl->current,
                               .to_unit = ftl_append_point(ftl),
                               .count = div_round_up(*pages, ftl->unit_pages)};
    AWAIT(dies_work(ssd, programming_ns(ssd, *pages)));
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
    AWAIT(dies_work(ssd, reading_ns(ssd, f->pages_read)));
    ssd->device->flash_reads += f->pages_read;
    f->pages_programmed = fill_buffer(ssd, &rewrite) * ftl->unit_pages;

    if (ftl->blocks[rewrite.block].use != BLOCK_ERASED)
        AWAIT(dies_erase(ssd, rewrite.block));
    AWAIT(dies_wait_for(ssd, rewrite.block));

    ftl_open(ftl, rewrite.block);
    ssd->step = (flash_step_t){.phase = SSD_PROGRAMMING,
                               .block = rewrite.block,
                               .to_unit = rewrite.first_unit,
                               .count = ftl->block_units};
    AWAIT(dies_work(ssd, programming_ns(ssd, f->pages_programmed)));
    program_buffer(ssd, &rewrite);
    ssd->device->programs += f->pages_programmed;
    ssd->device->host_pages += rewrite.pages;
    *page += rewrite.pages;
    END;
}

// A page that is not mapped needs no flash to be read. Only a map of single pages can tell, and it
// knows nothing of data from before the run.
static int64_t pages_on_flash(ssd_t *ssd, int64_t page, int64_t end) {
    if (ssd->command->preexisting || ssd->ftl.unit_pages > 1)
        return end - page;
    int64_t mapped = 0;
    for (; page < end; page++)
        mapped += ftl_unit_of(&ssd->ftl, page) != NONE;
    return mapped;
}

static step_t read_pages(ssd_t *ssd, int64_t page, int64_t end) {
    ftl_t *ftl = &ssd->ftl;
    int64_t *pages = NULL;
    BEGIN(ssd, pages);
    *pages = pages_on_flash(ssd, page, end);
    int64_t unit = ftl_unit_of(ftl, page / ftl->unit_pages);
    ssd->step = (flash_step_t){.phase = SSD_READING,
                               .block = unit == NONE ? NONE : unit / ftl->block_units,
                               .unit = unit,
                               .count = 1};
    AWAIT(dies_work(ssd, *pages > 0 ? reading_ns(ssd, *pages) : UNMAPPED_READ_NS));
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
        AWAIT(ssd_make_room(ssd));
    command->transfer_ns = now_ns();
    command->ends_ns = now_ns() + programming_ns(ssd, end - first); // If no cleaning intervenes.
    for (*page = first; *page < end;) {
        AWAIT(is_log ? append(ssd, page, end) : rewrite_block(ssd, page, end));
        if (*page < end)
            AWAIT(ssd_clean_if_due(ssd));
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
    AWAIT(ssd_clean_if_due(ssd));
    if (writing && reports_late)
        command->stored(command);
    END;
}

static void take_command(ssd_t *ssd) {
    ssd->frames.words[0] = 0;
    ssd->device->latency_ns += ssd->device->settings->latency_ns;
    event_schedule(&ssd->resume, now_ns() + ssd->device->settings->latency_ns);
}

static void start_idle_timer(ssd_t *ssd) {
    const device_settings_t *config = ssd->device->settings;
    if (config->erase_when_idle_ns > 0 && config->mode == MODE_LOG)
        event_schedule(&ssd->idle_timer, now_ns() + config->erase_when_idle_ns);
}

static void resume(event_t *event) {
    ssd_t *ssd = container_of(event, ssd_t, resume);
    command_t *command = ssd->command;
    frames_rewind(&ssd->frames);
    if ((ssd->tidying ? ssd_clean_while_idle(ssd) : serve(ssd, command)) == BLOCKED)
        return;
    if (ssd->tidying) {
        ssd->tidying = false;
        if (command)
            take_command(ssd);
        return;
    }
    ssd->command = NULL;
    start_idle_timer(ssd);
    device_finish(command);
}

static void has_been_idle(event_t *event) {
    ssd_t *ssd = container_of(event, ssd_t, idle_timer);
    ssd->tidying = true;
    ssd->frames.words[0] = 0;
    resume(&ssd->resume);
}

static void plan(device_t *device, command_t *command) {
    ssd_t *ssd = device->state;
    command->seek_end_ns = now_ns();
    command->transfer_ns = command->ends_ns = NONE;
    ssd->command = command;
    if (event_pending(&ssd->idle_timer))
        event_cancel(&ssd->idle_timer);
    if (!ssd->tidying)
        take_command(ssd);
}

static void boot(device_t *device) {
    ssd_t *ssd = device->state;
    ssd->device = device;
    ssd->resume.fire = resume;
    ssd->idle_timer.fire = has_been_idle;
    ssd->victim = NONE;
    dies_create(ssd);
    start_idle_timer(ssd);
    ftl_create(&ssd->ftl, device->settings);
    history_create(&ssd->ftl);
    if (device->settings->mode == MODE_DIRECT)
        ssd->buffer = arena_new(unit_content_t, ssd->ftl.block_units);
}

static int64_t place_of(const device_t *device, int64_t sector) {
    ftl_t *ftl = &((ssd_t *)device->state)->ftl;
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

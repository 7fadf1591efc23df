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
#define PAGE_SECTORS (PAGE_SIZE / SECTOR_SIZE)

static int64_t reading_ns(const ssd_t *ssd, int64_t pages) {
    return per_second(pages * PAGE_SIZE, ssd->device->settings->flash_read_rate_bytes_s);
}

static int64_t programming_ns(const ssd_t *ssd, int64_t pages) {
    return per_second(pages * PAGE_SIZE, ssd->device->settings->rate_bytes_s);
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
    int64_t duration_ns =
        mult_frac(device->settings->block_erase_time_ns, ftl->block_units * ftl->unit_pages,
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
        trace_emit(TRACE_FLASH_COPY, ssd->device->id, ssd->victim,
                   reading_ns(ssd, f->pages) + programming_ns(ssd, f->pages), f->pages);
        AWAIT(work(ssd, reading_ns(ssd, f->pages) + programming_ns(ssd, f->pages)));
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
    *pages = min(end - *page, batch_units(ftl) * ftl->unit_pages - ssd->loose_pages);
    ssd->step = (flash_step_t){.phase = SSD_PROGRAMMING,
                               .block = ftl->current,
                               .to_unit = ftl_append_point(ftl),
                               .count = div_round_up(*pages, ftl->unit_pages)};
    AWAIT(work(ssd, programming_ns(ssd, *pages)));
    for (int64_t at = *page + ftl->unit_pages - ssd->loose_pages - 1; at < *page + *pages;
         at += ftl->unit_pages)
        ftl_program(ftl, ftl_append_point(ftl), at / ftl->unit_pages, ssd->command->version);
    ssd->loose_pages = (ssd->loose_pages + *pages) % ftl->unit_pages;
    ssd->device->programs += *pages;
    ssd->device->host_pages += *pages;
    *page += *pages;
    END;
}

// Takes a block's contents into the buffer, with the units from `from` to `to` new. Returns how
// many it then has.
static int64_t buffer_block(ssd_t *ssd, int64_t first, int64_t from, int64_t to) {
    ftl_t *ftl = &ssd->ftl;
    int64_t count = 0;
    for (int64_t unit = first; unit < first + ftl->block_units; unit++) {
        bool fresh = unit >= from && unit < to;
        ssd->buffer[unit - first] = fresh || ftl_is_live(ftl, unit) ? 1 : -(ftl->owner[unit] != 0);
        count += ssd->buffer[unit - first] != 0;
        if (ftl_is_live(ftl, unit))
            ftl_unmap(ftl, unit);
    }
    return count;
}

// Direct mode: reads the block that *page is in, erases it and programs it again.
static step_t rewrite_block(ssd_t *ssd, int64_t *page, int64_t end) {
    ftl_t *ftl = &ssd->ftl;
    int64_t from = *page / ftl->unit_pages;
    int64_t block = from / ftl->block_units;
    int64_t first = block * ftl->block_units;
    int64_t pages = min(end, (first + ftl->block_units) * ftl->unit_pages) - *page;
    int64_t to = div_round_up(*page + pages, ftl->unit_pages);
    int64_t *units = NULL;
    BEGIN(ssd, units);
    ssd->victim = block;
    *units = ftl->blocks[block].written;
    ssd->step = (flash_step_t){
        .phase = SSD_READING, .block = block, .unit = first, .count = ftl->block_units};
    AWAIT(work(ssd, reading_ns(ssd, *units * ftl->unit_pages)));
    ssd->device->flash_reads += *units * ftl->unit_pages;
    *units = buffer_block(ssd, first, from, to);
    AWAIT(erase(ssd, block));
    ftl_open(ftl, block);
    ssd->step = (flash_step_t){
        .phase = SSD_PROGRAMMING, .block = block, .to_unit = first, .count = ftl->block_units};
    AWAIT(work(ssd, programming_ns(ssd, *units * ftl->unit_pages)));
    for (int64_t unit = first; unit < first + ftl->block_units; unit++) {
        uint32_t kept = ftl->versions ? ftl->versions[unit] : 0;
        if (ssd->buffer[unit - first] != 0)
            ftl_program(ftl, unit, ssd->buffer[unit - first] > 0 ? unit : NONE,
                        unit >= from && unit < to ? ssd->command->version : kept);
    }
    ssd->device->programs += *units * ftl->unit_pages;
    ssd->device->host_pages += pages;
    *page += pages;
    END;
}

// A page that is not mapped needs no flash to be read.
static step_t read_pages(ssd_t *ssd, int64_t page, int64_t end) {
    const ftl_t *ftl = &ssd->ftl;
    int64_t *pages = NULL;
    BEGIN(ssd, pages);
    int64_t unit = ftl->map[page / ftl->unit_pages] - 1;
    for (int64_t at = page; at < end; at++)
        *pages += ssd->command->preexisting || ftl->unit_pages > 1 || ftl->map[at] != 0;
    ssd->step = (flash_step_t){.phase = SSD_READING,
                               .block = unit < 0 ? NONE : unit / ftl->block_units,
                               .unit = unit,
                               .count = 1};
    AWAIT(work(ssd, *pages > 0 ? reading_ns(ssd, *pages) : UNMAPPED_READ_NS));
    ssd->device->flash_reads += *pages;
    END;
}

static void trim(ftl_t *ftl, const command_t *command) {
    int64_t unit_sectors = ftl->unit_pages * PAGE_SECTORS;
    int64_t end = (command->sector + command->trim_sectors) / unit_sectors;
    for (int64_t unit = div_round_up(command->sector, unit_sectors); unit < end; unit++)
        ftl_unmap(ftl, unit);
}

static step_t serve(ssd_t *ssd, command_t *command) {
    const device_settings_t *config = ssd->device->settings;
    int64_t end = min(div_round_up(command->sector + command->sectors, PAGE_SECTORS),
                      ssd->ftl.nr_units * ssd->ftl.unit_pages);
    int64_t *page = NULL;
    BEGIN(ssd, page);
    *page = command->sectors > 0 ? command->sector / PAGE_SECTORS : end;
    trim(&ssd->ftl, command);
    if (command->op == OP_READ && *page < end)
        AWAIT(read_pages(ssd, *page, end));
    while (command->op == OP_WRITE && *page < end) {
        if (config->mode == MODE_LOG)
            AWAIT(make_room(ssd));
        if (command->transfer_ns == NONE) { // Its end can only be expected.
            command->transfer_ns = now_ns();
            command->ends_ns = now_ns() + programming_ns(ssd, end - *page);
        }
        AWAIT(config->mode == MODE_LOG ? append(ssd, page, end) : rewrite_block(ssd, page, end));
        if (*page < end)
            AWAIT(clean_if_due(ssd));
    }
    if (command->op == OP_WRITE && ssd->device->outer == NULL)
        command->stored(command);
    AWAIT(clean_if_due(ssd));
    // An array knows that its last piece is stored only from the order in which they finish.
    if (command->op == OP_WRITE && ssd->device->outer != NULL)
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
        ssd->buffer = arena_new(int32_t, ssd->ftl.block_units);
}

const device_model_t ssd_model = {
    .state_bytes = sizeof(ssd_t), .boot = boot, .plan = plan, .describe = ssd_describe};

// The dies of an SSD: pieces of flash that can each do one thing at a time.
//
// The drive's speeds are those of all its dies together, and pages are spread over all that are
// free. A block is erased by the die that it is on. So with one die an erase stops the drive, and
// with eight it takes away an eighth of the speed. Leaves out channels and planes, and that a page
// can be read or programmed only by the die of its block.
#include "devices/ssd/dies.h"

#include "sim/arena.h"
#include "sim/trace.h"

static int64_t nr_dies(const ssd_t *ssd) {
    return ssd->device->settings->dies;
}

static die_t *die_of(const ssd_t *ssd, int64_t block) {
    return &ssd->dies[block % nr_dies(ssd)];
}

static void count_erase(ssd_t *ssd, int64_t block) {
    device_t *device = ssd->device;
    device->erases++;
    device->most_erases = max(device->most_erases, ssd->ftl.blocks[block].erases);
    trace_emit(TRACE_ERASE_END, device->id, block, 0, 0);
}

static void erase_ends(event_t *event) {
    die_t *die = container_of(event, die_t, erase_end);
    die->erased_ns += die->ends_ns - die->began_ns;
    count_erase(die->ssd, die->block);
}

void dies_create(ssd_t *ssd) {
    ssd->dies = arena_new(die_t, nr_dies(ssd));
    for (die_t *die = ssd->dies; die < ssd->dies + nr_dies(ssd); die++)
        *die = (die_t){.ssd = ssd, .block = NONE, .erase_end.fire = erase_ends};
}

// When the work will be done, if each die that is now erasing joins in as it finishes.
static int64_t finish_ns(const ssd_t *ssd, int64_t duration_ns) {
    int64_t left_ns = duration_ns * nr_dies(ssd); // Of one die's time.
    int64_t at_ns = now_ns();
    while (left_ns > 0) {
        int64_t working = 0;
        int64_t next_joins_ns = NEVER;
        for (const die_t *die = ssd->dies; die < ssd->dies + nr_dies(ssd); die++) {
            if (die->ends_ns <= at_ns)
                working++;
            else
                next_joins_ns = min(next_joins_ns, die->ends_ns);
        }
        int64_t span_ns =
            min(next_joins_ns - at_ns, working > 0 ? div_round_up(left_ns, working) : NEVER);
        left_ns -= span_ns * working;
        at_ns += span_ns;
    }
    return at_ns;
}

// Only the time for which a command waited counts. What is more than `own_ns` was lost to erases.
static void account_step(const ssd_t *ssd, int64_t own_ns) {
    if (!ssd->command)
        return;
    int64_t waited_ns = now_ns() - max(ssd->step.began_ns, ssd->command->started_ns);
    ssd->device->phase_ns[ssd->step.phase] += min(waited_ns, own_ns);
    ssd->device->phase_ns[SSD_ERASING] += max(waited_ns - own_ns, 0);
}

static step_t spend(ssd_t *ssd, int64_t ends_ns, int64_t own_ns) {
    device_t *device = ssd->device;
    bool cleaning = ssd->step.phase == SSD_COPYING || ssd->step.phase == SSD_ERASING;
    BEGIN_BARE(ssd);
    ssd->step.began_ns = now_ns();
    ssd->step.ends_ns = ends_ns;
    device->erasing_since_ns = cleaning ? now_ns() : NONE;
    event_schedule(&ssd->resume, ends_ns);
    SUSPEND();
    account_step(ssd, own_ns);
    recent_add(&ssd->cleaning, 0, device_erasing_ns(device) - device->erased_ns);
    device->erased_ns = device_erasing_ns(device);
    device->erasing_since_ns = NONE;
    ssd->step.phase = SSD_IDLE;
    END;
}

step_t dies_work(ssd_t *ssd, int64_t duration_ns) {
    bool begins_among_others = nr_dies(ssd) > 1 && ssd->step.ends_ns == 0;
    return spend(ssd, begins_among_others ? finish_ns(ssd, duration_ns) : now_ns() + duration_ns,
                 duration_ns);
}

static step_t wait_for_die(ssd_t *ssd, const die_t *die) {
    BEGIN_BARE(ssd);
    if (event_pending(&die->erase_end)) {
        ssd->step = (flash_step_t){.phase = SSD_ERASING, .block = die->block};
        AWAIT(spend(ssd, die->ends_ns, 0));
    }
    END;
}

step_t dies_wait_for(ssd_t *ssd, int64_t block) {
    return die_of(ssd, block)->block == block ? wait_for_die(ssd, die_of(ssd, block)) : DONE;
}

// On a large drive, one block here stands for several real ones.
static int64_t erasing_ns(const ftl_t *ftl) {
    return mult_frac(ftl->config->block_erase_time_ns, ftl->block_units * ftl->unit_pages,
                     ftl->config->pages_per_block);
}

step_t dies_erase(ssd_t *ssd, int64_t block) {
    die_t *die = die_of(ssd, block);
    int64_t duration_ns = erasing_ns(&ssd->ftl);
    BEGIN_BARE(ssd);
    AWAIT(wait_for_die(ssd, die));
    trace_emit(TRACE_ERASE_START, ssd->device->id, block, duration_ns, 0);
    if (nr_dies(ssd) == 1) {
        ssd->step = (flash_step_t){.phase = SSD_ERASING, .block = block};
        AWAIT(spend(ssd, now_ns() + duration_ns, 0));
        ftl_erase(&ssd->ftl, block);
        count_erase(ssd, block);
    } else {
        // It counts as free from now on, and whoever opens it waits for the rest.
        ftl_erase(&ssd->ftl, block);
        die->block = block;
        die->began_ns = now_ns();
        die->ends_ns = now_ns() + duration_ns;
        event_schedule(&die->erase_end, die->ends_ns);
    }
    END;
}

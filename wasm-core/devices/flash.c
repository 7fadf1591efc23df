// Raw flash behind a small cache of whole sectors, as on an embedded board.
//
// Every read and write goes through the cache. The sector loaded earliest makes room, or by choice
// the cheapest to lose. One that was written must then be flushed. If its contents changed, the
// driver sleeps while the sector is erased and then programs it on the CPU, serving nothing
// meanwhile. "Sector" here means the flash's unit of erasing; a command's sectors are still those
// of 512 bytes. Leaves out wear levelling, bad sectors, and what a power cut does to a sector's
// older contents.
#include "devices/driver.h"
#include "machine/sched.h"
#include "sim/arena.h"
#include "sim/output.h"
#include "sim/trace.h"

#define SLOTS_MAX 16
#define LATELY_MAX 8

// What is known of each sector is kept in a tree, so that a large device costs nothing until used.
#define FANOUT_BITS 6
#define FANOUT (1 << FANOUT_BITS)
#define TREE_LEVELS 5

typedef struct {
    int32_t erases;
} history_t;

typedef struct {
    int64_t number;
    buffer_kind_t kind;
    bool written;
    bool changed;
} slot_t;

typedef struct {
    driver_t driver;
    slot_t slots[SLOTS_MAX]; // The next to leave first.
    int32_t nr_slots;
    flash_phase_t phase; // Of the first slot.
    void *histories;
    slot_t lately[LATELY_MAX]; // The sectors flushed last, latest first. Only the View needs them.
    int32_t nr_lately;
} flash_t;

static int64_t sectors_each(const flash_t *flash) {
    return flash->driver.device->settings->sector_size_bytes / SECTOR_SIZE;
}

// NULL if it has none and `create` is false.
static history_t *history_of(void **node, int64_t number, bool create) {
    for (int level = TREE_LEVELS;; level--) {
        if (!*node && !create)
            return NULL;
        if (!*node)
            *node = arena_alloc(FANOUT * (level > 0 ? sizeof(void *) : sizeof(history_t)));
        int64_t index = (number >> (level * FANOUT_BITS)) % FANOUT;
        if (level == 0)
            return (history_t *)*node + index;
        node = (void **)*node + index;
    }
}

// Moves it to the front of the list, from its old place or else in place of the last.
static void note_flushed(flash_t *flash, slot_t slot) {
    int32_t at = 0;
    while (at < flash->nr_lately && flash->lately[at].number != slot.number)
        at++;
    if (at == LATELY_MAX) {
        // A sector of data makes room, so that the wear of the metadata's stays in sight.
        at--;
        while (at > 0 && flash->lately[at].kind != BUFFER_DATA)
            at--;
    } else if (at == flash->nr_lately) {
        flash->nr_lately++;
    }
    for (; at > 0; at--)
        flash->lately[at] = flash->lately[at - 1];
    flash->lately[0] = (slot_t){.number = slot.number, .kind = slot.kind};
}

static step_t erase_and_program(flash_t *flash, int64_t number) {
    thread_t *thread = &flash->driver.thread;
    device_t *device = flash->driver.device;
    BEGIN_BARE(thread);
    flash->phase = FLASH_ERASING;
    device->erasing_since_ns = now_ns();
    trace_emit(TRACE_ERASE_START, device->id, number, device->settings->erase_time_ns, 0);
    AWAIT(sleep_until(thread, THREAD_WAITING_IO, now_ns() + device->settings->erase_time_ns,
                      cause_comparing(RULE_ERASE, device->id, number, 0)));
    device->erased_ns = device_erasing_ns(device);
    device->erasing_since_ns = NONE;
    device->erases++;
    device->most_erases =
        max(device->most_erases, ++history_of(&flash->histories, number, true)->erases);
    trace_emit(TRACE_ERASE_END, device->id, number, 0, 0);
    flash->phase = FLASH_PROGRAMMING;
    AWAIT(cpu_burn(thread, FN_FLASH_PROGRAM, device->settings->program_time_ns));
    flash->phase = FLASH_IDLE;
    END;
}

static step_t evict_first(flash_t *flash) {
    device_t *device = flash->driver.device;
    const slot_t *slot = &flash->slots[0];
    BEGIN_BARE(&flash->driver.thread);
    if (slot->changed)
        AWAIT(erase_and_program(flash, slot->number));
    if (slot->written) {
        device->flushes++;
        note_flushed(flash, *slot);
        device->stored(device, slot->number * sectors_each(flash), sectors_each(flash));
    }
    flash->nr_slots--;
    for (int32_t at = 0; at < flash->nr_slots; at++)
        flash->slots[at] = flash->slots[at + 1];
    END;
}

static slot_t *slot_holding(flash_t *flash, int64_t number) {
    for (slot_t *slot = flash->slots; slot < flash->slots + flash->nr_slots; slot++)
        if (slot->number == number)
            return slot;
    return NULL;
}

static void write_into(const flash_t *flash, slot_t *slot, command_t *command) {
    int64_t each = sectors_each(flash);
    int64_t start = slot->number * each;
    slot->written = true;
    slot->changed |= command->cached(command, start, each);
    if (command->kind != BUFFER_INDEX && command->kind != BUFFER_INODE)
        slot->kind = command->kind;
}

// A sector that has just been used goes behind all others that are as cheap to lose.
static void requeue(flash_t *flash, slot_t *slot) {
    slot_t used = *slot;
    for (; slot > flash->slots && slot[-1].written && !used.written; slot--)
        slot[0] = slot[-1];
    for (; slot + 1 < flash->slots + flash->nr_slots && (used.written || !slot[1].written); slot++)
        slot[0] = slot[1];
    *slot = used;
}

// Brings each sector that the command touches into the cache.
static step_t prepare(driver_t *driver) {
    flash_t *flash = container_of(driver, flash_t, driver);
    command_t *command = driver->command;
    int64_t *number = NULL;
    BEGIN(&driver->thread, number);
    while (command->sectors == 0 && flash->nr_slots > 0)
        AWAIT(evict_first(flash));
    for (*number = command->sector / sectors_each(flash);
         *number * sectors_each(flash) < command->sector + command->sectors; ++*number) {
        if (!slot_holding(flash, *number)) {
            if (flash->nr_slots == driver->device->settings->cache_slots)
                AWAIT(evict_first(flash));
            flash->slots[flash->nr_slots++] = (slot_t){.number = *number};
        }
        if (command->op == OP_WRITE)
            write_into(flash, slot_holding(flash, *number), command);
        if (driver->device->settings->eviction == EVICTION_CHEAPEST)
            requeue(flash, slot_holding(flash, *number));
    }
    END;
}

static void boot(device_t *device) {
    driver_start(device, prepare);
}

static void describe_sector(const device_t *device, const slot_t *slot, int64_t place) {
    flash_t *flash = device->state;
    const history_t *history = history_of(&flash->histories, slot->number, false);
    *output_add(view_sector_t) = (view_sector_t){
        .device = device->id,
        .sector = slot->number,
        .slot = place,
        .kind = slot->kind,
        .written = slot->written,
        .changed = slot->changed,
        .erases = history ? history->erases : 0,
    };
}

static int64_t done_permille(const flash_t *flash) {
    const device_settings_t *config = flash->driver.device->settings;
    int64_t whole_ns = flash->phase == FLASH_ERASING ? config->erase_time_ns
                                                     : cpu_time_ns(config->program_time_ns);
    int64_t left_ns = thread_time_left_ns(&flash->driver.thread);
    return clamp(1000 - left_ns * 1000 / whole_ns, 0, 1000);
}

static void describe(const device_t *device, view_device_t *view) {
    const flash_t *flash = device->state;
    *output_add(view_flash_t) = (view_flash_t){
        .device = view->device,
        .phase = flash->phase,
        .sector = flash->phase == FLASH_IDLE ? NONE : flash->slots[0].number,
        .done_permille = done_permille(flash),
        .flushes = device->flushes,
        .erases = device->erases,
    };
    for (int32_t at = 0; at < flash->nr_slots; at++)
        describe_sector(device, &flash->slots[at], at);
    for (int32_t at = 0; at < flash->nr_lately; at++)
        describe_sector(device, &flash->lately[at], NONE);
}

static int64_t sector_size_bytes(const device_settings_t *config) {
    return config->sector_size_bytes;
}

static TOTAL(device_model_t, model, {
    .state_bytes = sizeof(flash_t),
    .boot = boot,
    .plan = driver_plan,
    .ends = NULL,
    .describe = describe,
    .place_of = NULL,
});

TOTAL(device_type_t, flash_device, {
    .model = &model,
    .capacity_bytes = NULL,
    .alignment_bytes = sector_size_bytes,
    .serves_in_parallel = false,
    .seeks = false,
    .trims = false,
    .interrupts = false,
    .has_own_cache = true,
    .takes_drive_cache = false,
    .needs_commit = false,
});

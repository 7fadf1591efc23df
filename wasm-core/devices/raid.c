// RAID 0: several devices alike, with the data dealt out to them a chunk at a time.
//
// A command is cut into pieces at the chunks' edges, and is done when its last piece is. Each
// member serves its pieces in order of arrival. Leaves out a queue with merging and sorting for
// each member: there is only the one in front of the array.
#include "devices/device.h"
#include "sim/arena.h"
#include "sim/list.h"
#include "sim/output.h"

typedef struct {
    command_t command;
    command_t *whole;
    int64_t array_sector; // Where it starts in the array.
    link_t link;
} piece_t;

typedef struct {
    pool_t pieces;
    list_t waiting[STRIPES_MAX];
    int64_t transfer_ns[STRIPES_MAX]; // Of each member's latest piece. Only the View needs it.
} raid_t;

static int64_t chunk_sectors(const device_t *array) {
    return array->settings->chunk_bytes / SECTOR_SIZE;
}

static void feed(device_t *member) {
    raid_t *raid = member->outer->state;
    list_t *waiting = &raid->waiting[member - member->outer->members];
    while (!list_empty(waiting) && device_has_room(member)) {
        piece_t *piece = list_first(waiting, piece_t, link);
        list_del(waiting, &piece->link);
        device_start(member, &piece->command);
        raid->transfer_ns[member - member->outer->members] = piece->command.transfer_ns;
    }
}

static void piece_stored(command_t *command) {
    command_t *whole = container_of(command, piece_t, command)->whole;
    if (whole->pieces == 1)
        whole->stored(whole);
}

static bool piece_cached(command_t *command, int64_t sector, int64_t sectors) {
    const piece_t *piece = container_of(command, piece_t, command);
    int64_t from = max(sector - command->sector, 0);
    int64_t to = min(sector + sectors - command->sector, command->sectors);
    return piece->whole->cached(piece->whole, piece->array_sector + from, to - from);
}

static void piece_done(command_t *command) {
    piece_t *piece = container_of(command, piece_t, command);
    command_t *whole = piece->whole;
    device_t *member = command->device;
    pool_free(&((raid_t *)member->outer->state)->pieces, piece);
    if (--whole->pieces == 0)
        device_finish(whole);
    feed(member);
}

// What leaves a member's cache lies in several places of the array.
static void member_stored(device_t *member, int64_t sector, int64_t sectors) {
    device_t *array = member->outer;
    int64_t chunk = chunk_sectors(array);
    for (int64_t at = sector, end = 0; at < sector + sectors; at = end) {
        end = min((at / chunk + 1) * chunk, sector + sectors);
        int64_t number = at / chunk * array->nr_members + (member - array->members);
        array->stored(array, number * chunk + at % chunk, end - at);
    }
}

// A row is one chunk of each member. Only the rows that a trim covers whole are passed on.
static void share_trim(const device_t *array, const command_t *whole, command_t *piece) {
    int64_t row_sectors = chunk_sectors(array) * array->nr_members;
    int64_t first_row = div_round_up(whole->sector, row_sectors);
    int64_t rows = (whole->sector + whole->trim_sectors) / row_sectors - first_row;
    if (rows > 0) {
        piece->sector = first_row * chunk_sectors(array);
        piece->trim_sectors = rows * chunk_sectors(array);
    }
}

static void add_piece(device_t *array, command_t *whole, int64_t member, int64_t at,
                      int64_t sectors) {
    raid_t *raid = array->state;
    int64_t chunk = chunk_sectors(array);
    int64_t row = at / chunk / array->nr_members;
    piece_t *piece = pool_new(&raid->pieces, piece_t);
    piece->whole = whole;
    piece->array_sector = at;
    piece->command = (command_t){.op = whole->op,
                                 .kind = whole->kind,
                                 .sector = row * chunk + at % chunk,
                                 .sectors = sectors,
                                 .preexisting = whole->preexisting,
                                 .stored = piece_stored,
                                 .cached = piece_cached,
                                 .done = piece_done};
    if (whole->trim_sectors > 0)
        share_trim(array, whole, &piece->command);
    whole->pieces++;
    list_add_tail(&raid->waiting[member], &piece->link);
    feed(&array->members[member]);
}

static void plan(device_t *array, command_t *command) {
    int64_t chunk = chunk_sectors(array);
    int64_t last = command->sector + command->sectors;
    command->seek_end_ns = now_ns();
    command->transfer_ns = command->ends_ns = NONE;
    // A flush or a trim goes to every member.
    for (int64_t member = 0; command->sectors == 0 && member < array->nr_members; member++)
        add_piece(array, command, member, 0, 0);
    for (int64_t at = command->sector, end = 0; at < last; at = end) {
        end = min((at / chunk + 1) * chunk, last);
        add_piece(array, command, at / chunk % array->nr_members, at, end - at);
    }
}

static void boot(device_t *array) {
    for (device_t *member = array->members; member < array->members + array->nr_members; member++) {
        member->stored = member_stored;
        if (member->model->boot)
            member->model->boot(member);
    }
}

// The first member stands for all in what is special to their type.
static void describe(const device_t *array, view_device_t *view) {
    const raid_t *raid = array->state;
    if (array->members->model->describe)
        array->members->model->describe(array->members, view);
    for (int32_t index = 0; index < array->nr_members; index++) {
        const device_t *member = &array->members[index];
        view_device_t own = {.angle = NONE};
        if (member->type->seeks && member->model == member->type->model && member->model->describe)
            member->model->describe(member, &own);
        *output_add(view_member_t) = (view_member_t){
            .device = array->id,
            .pieces = member->in_service + raid->waiting[index].length,
            .op = member->busy_with,
            .recent_busy_permille = device_recent_busy_permille(member),
            .angle = own.angle,
            .transfer_ns = raid->transfer_ns[index],
        };
    }
}

TOTAL(device_model_t, raid0_model, {
    .state_bytes = sizeof(raid_t),
    .boot = boot,
    .plan = plan,
    .ends = NULL,
    .describe = describe,
    .place_of = NULL,
});

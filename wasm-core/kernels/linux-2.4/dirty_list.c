// The dirty list, and the exact length of a walk over it, found without walking.
//
// The kernel reaches a device's buffers by stepping over everybody else's. Here each run is also on
// a list of its device, which leads straight to them, and an index says how many buffers stand
// before any run. The steps are then a subtraction, whether the list holds ten buffers or a
// million.
#include "kernels/linux-2.4/dirty_list.h"

#define STAMP_GRAIN_NS (10 * NS_PER_MS) // One tick of an i386.

// In a Fenwick tree, each place holds the sum of as many slots as its lowest set bit is worth.
static void index_note_taken(int32_t slot, int64_t count) {
    int64_t *index = lru->index;
    for (int32_t slots = lru->slots; slot <= slots; slot += slot & -slot)
        index[slot] += count;
    lru->all_taken += count;
}

int64_t dirty_list_rank(const run_t *run) {
    int64_t rank = run->ahead;
    for (int32_t slot = run->slot - 1; slot > 0; slot -= slot & -slot)
        rank -= lru->index[slot];
    return rank;
}

// Slots are handed out in order. When they run out the runs close ranks, in a larger index if
// they would fill more than three quarters of this one.
static void renumber(void) {
    if (lru->all.runs.length >= lru->slots / 4 * 3) {
        lru->slots = (int32_t)max(4 * (int64_t)lru->slots, 256);
        lru->index = arena_new(int64_t, lru->slots + 1);
    }
    __builtin_memset(lru->index, 0, (size_t)(lru->slots + 1) * sizeof(int64_t));
    lru->slots_used = 0;
    lru->all_taken = 0;
    int64_t ahead = 0;
    list_for_each (run, &lru->all.runs, run_t, on_list) {
        run->slot = ++lru->slots_used;
        run->ahead = ahead;
        ahead += run->count;
    }
}

static void grow(run_t *run, int64_t count) {
    run->count += (int32_t)count;
    lru->all.dirty += count;
    buffers_of(device_of(run->file))->dirty += count;
    buffers_of_file(run->file)->dirty += count;
}

static void count_were_locked(const run_t *run, int64_t change) {
    lru->all.were_locked += run->was_locked * change;
    buffers_of(device_of(run->file))->were_locked += run->was_locked * change;
}

// A run holds neighbours that were dirtied within one tick.
static bool can_extend(const run_t *run, const file_t *file, int64_t first, int64_t count) {
    bool follows = run && run->file == file && run->first + run->count == first;
    return follows && !run->was_locked && run->count + count <= INT32_MAX &&
           now_ns() - run->dirtied_ns < STAMP_GRAIN_NS;
}

static void append_run(file_t *file, int64_t first, int64_t count, bool locked) {
    run_t *run = list_last(&lru->all.runs, run_t, on_list);
    if (locked || !can_extend(run, file, first, count)) {
        if (lru->slots_used == lru->slots)
            renumber();
        run = pool_new(&lru->runs, run_t);
        *run = (run_t){.file = file,
                       .first = first,
                       .sequence = lru->next_sequence,
                       .ahead = lru->all.dirty + lru->all_taken,
                       .dirtied_ns = now_ns(),
                       .slot = ++lru->slots_used,
                       .was_locked = locked};
        list_add_tail(&lru->all.runs, &run->on_list);
        list_add_tail(&buffers_of(device_of(file))->runs, &run->on_device);
        list_add_tail(&buffers_of_file(file)->runs, &run->on_inode);
        count_were_locked(run, 1);
    }
    lru->next_sequence += count;
    grow(run, count);
}

// Buffers in flight come free one by one, so each is a run of its own.
void dirty_list_append(file_t *file, int64_t first, int64_t count, bool locked) {
    int64_t each = locked ? 1 : count;
    for (int64_t done = 0; done < count; done += each)
        append_run(file, first + done, each, locked);
}

bool run_is_locked(const run_t *run) {
    return run->was_locked &&
           (extent_at(&run->file->extents, run->first)->state.flags & EXTENT_WRITEBACK);
}

void count_locked(const file_t *file, int64_t count) {
    lru->all.locked += count;
    buffers_of(device_of(file))->locked += count;
    buffers_of_file(file)->locked += count;
}

// Moves the front of a run to `taken`, and returns how many buffers that was.
static int64_t take_front(run_t *run, int64_t most, list_t *taken) {
    int64_t count = min(run->count, most);
    run_t *front = pool_new(&lru->runs, run_t);
    *front =
        (run_t){.file = run->file, .first = run->first, .count = (int32_t)count, .sequence = NONE};
    list_add_tail(taken, &front->on_list);
    count_locked(run->file, count);
    grow(run, -count);
    index_note_taken(run->slot, count);
    run->first += count;
    run->sequence += count;
    if (run->count == 0) {
        list_del(&lru->all.runs, &run->on_list);
        list_del(&buffers_of(device_of(run->file))->runs, &run->on_device);
        list_del(&buffers_of_file(run->file)->runs, &run->on_inode);
        count_were_locked(run, -1);
        run->sequence = NONE;
        pool_free(&lru->runs, run);
    }
    return count;
}

static run_t *run_at(int32_t device, link_t *link) {
    return device == NODEV ? list_entry(link, run_t, on_list) : list_entry(link, run_t, on_device);
}

static run_t *first_of(int32_t device) {
    return run_at(device, buffers_of(device)->runs.head);
}

static run_t *next_of(int32_t device, const run_t *run) {
    return run_at(device, device == NODEV ? run->on_list.next : run->on_device.next);
}

run_t *dirty_list_first(int32_t device, bool locked) {
    run_t *run = locked && buffers_of(device)->were_locked == 0 ? NULL : first_of(device);
    while (run && run_is_locked(run) != locked)
        run = next_of(device, run);
    return run;
}

// Takes from the device's runs whose sequence numbers are in a range. Returns how many buffers, of
// those that were listed when it was called, come up to and including the last one taken.
static int64_t take_between(walk_t *walk, int64_t from, int64_t to, int64_t most, bookmark_t *after,
                            list_t *taken) {
    bool own_list = is_fixed_by(SWEEP_FIX_PER_DEVICE_LISTS);
    int64_t gone = 0;   // Taken in this call, and so no longer counted in a rank.
    int64_t passed = 0; // Of the device's own, stepped over.
    int64_t reached = 0;
    for (run_t *run = first_of(walk->device), *next = NULL;
         run && run->sequence < to && walk->taken < most; run = next) {
        next = next_of(walk->device, run);
        if (run->sequence < from || run_is_locked(run)) {
            passed += run->count;
            continue;
        }
        int64_t before = own_list ? passed : dirty_list_rank(run);
        int64_t wanted = most - walk->taken;
        const run_t *following = run->count > wanted ? run : next_of(NODEV, run);
        walk->sent_to = device_of(run->file);
        int64_t count = take_front(run, wanted, taken);
        *after = (bookmark_t){following, following ? following->sequence : 0};
        gone += count;
        walk->taken += count;
        reached = before + gone;
    }
    return reached;
}

walk_t dirty_list_take(int32_t device, int64_t most, bookmark_t *bookmark, list_t *taken) {
    bool own_list = is_fixed_by(SWEEP_FIX_PER_DEVICE_LISTS);
    bool resuming = bookmark && bookmark->run && bookmark->run->sequence == bookmark->sequence;
    int64_t from = resuming ? bookmark->sequence : 0;
    bookmark_t after = {0};
    walk_t walk = {.device = device,
                   .listed = buffers_of(own_list ? device : NODEV)->dirty,
                   .start = resuming ? dirty_list_rank(bookmark->run) : 0};
    walk.steps = take_between(&walk, from, NEVER, most, &after, taken) - walk.start;
    // The list is a ring, so a walk that began in the middle comes round to the head.
    if (walk.taken < most && resuming)
        walk.steps = walk.listed - walk.start + take_between(&walk, 0, from, most, &after, taken);
    // It cannot tell when it has been all the way round, and gives up only after twice the length.
    if (walk.taken < most)
        walk.steps = 2 * walk.listed;
    if (bookmark)
        *bookmark = after;
    return walk;
}

int64_t dirty_list_take_file(const file_t *file, int64_t most, list_t *taken) {
    int64_t count = 0;
    for (run_t *run = list_first(&buffers_of_file(file)->runs, run_t, on_inode), *next = NULL;
         run && count < most; run = next) {
        next = list_entry(run->on_inode.next, run_t, on_inode);
        if (!run_is_locked(run))
            count += take_front(run, most - count, taken);
    }
    return count;
}

// Keeps habits ranked, and lets the old ones fade.
#include "sim/habits.h"

#include "sim/clock.h"

// The sums are halved when this much time has passed and this many episodes have ended. So a slow
// rhythm is remembered over several rounds, and a fast one over about a second.
#define HALF_LIFE_NS (500 * NS_PER_MS)
#define HALF_LIFE_EPISODES 16

_Static_assert(RULE_COUNT <= 256, "a rule no longer fits a byte of a habit's key");

static uint64_t key_of(habit_sort_t sort, const cause_t *cause) {
    uint32_t bytes =
        (uint32_t)(sort.what | sort.detail << 8) | cause->rule << 16 | cause->parent << 24;
    return (uint64_t)cause->object << 32 | bytes;
}

static habit_t *find(habits_t *habits, uint64_t key) {
    for (habit_t *habit = habits->ranked; habit < habits->ranked + habits->length; habit++)
        if (habit->key == key)
            return habit;
    return NULL;
}

// A new sort comes last. If there is no room, the one that was seen longest ago makes way.
static SELDOM habit_t *add(habits_t *habits, uint64_t key, habit_sort_t sort) {
    habit_t *end = habits->ranked + habits->length;
    habit_t *stalest = habits->ranked;
    for (habit_t *habit = habits->ranked; habit < end; habit++)
        if (habit->ended_ns < stalest->ended_ns)
            stalest = habit;
    if (habits->length < HABITS_MAX)
        habits->length++;
    else
        for (habit_t *habit = stalest; habit + 1 < end; habit++)
            habit[0] = habit[1];
    habits->ranked[habits->length - 1] = (habit_t){.key = key, .sort = sort};
    return &habits->ranked[habits->length - 1];
}

static SELDOM void halve(habits_t *habits) {
    habits->episodes = 0;
    habits->halved_ns = now_ns();
    for (habit_t *habit = habits->ranked; habit < habits->ranked + habits->length; habit++) {
        habit->ns /= 2;
        habit->bytes /= 2;
        habit->parts /= 2;
    }
}

// To overtake takes a lead of a quarter, so two that are about equal do not keep swapping.
static bool overtakes(const habits_t *habits, const habit_t *habit) {
    return habit > habits->ranked && habit->ns > habit[-1].ns + habit[-1].ns / 4;
}

static SELDOM void move_up(habits_t *habits, habit_t *habit) {
    for (; overtakes(habits, habit); habit--) {
        habit_t overtaken = habit[-1];
        habit[-1] = *habit;
        *habit = overtaken;
    }
}

INLINE void habits_note(habits_t *habits, habit_sort_t sort, const cause_t *cause, int64_t began_ns,
                        int64_t bytes) {
    int64_t ended_ns = now_ns();
    if (began_ns == ended_ns)
        return;
    if (habits->episodes < HALF_LIFE_EPISODES)
        habits->episodes++;
    else if (ended_ns - habits->halved_ns >= HALF_LIFE_NS)
        halve(habits);
    habit_t *habit = find(habits, key_of(sort, cause));
    if (!habit)
        habit = add(habits, key_of(sort, cause), sort);
    habit->cause = *cause;
    habit->began_ns = began_ns;
    habit->ended_ns = ended_ns;
    habit->ns += ended_ns - began_ns;
    habit->bytes += bytes;
    habit->parts += HABIT_PARTS;
    if (overtakes(habits, habit))
        move_up(habits, habit);
}

// Keeps habits ranked, and lets the old ones fade.
#include "sim/habits.h"

#include "sim/clock.h"

// The sums are halved when this much time has passed and this many episodes have ended. So a slow
// rhythm is remembered over several rounds, and a fast one over about a second.
#define HALF_LIFE_NS (500 * NS_PER_MS)
#define HALF_LIFE_EPISODES 16

static bool is_of_sort(const habit_t *habit, habit_sort_t sort, const cause_t *cause) {
    return habit->sort.what == sort.what && habit->cause.rule == cause->rule &&
           habit->sort.detail == sort.detail && habit->cause.parent == cause->parent &&
           habit->cause.object == cause->object;
}

static habit_t *find(habits_t *habits, habit_sort_t sort, const cause_t *cause) {
    for (habit_t *habit = habits->ranked; habit < habits->ranked + habits->length; habit++)
        if (is_of_sort(habit, sort, cause))
            return habit;
    return NULL;
}

// A new sort comes last. If there is no room, the one that was seen longest ago makes way.
static SELDOM habit_t *add(habits_t *habits, habit_sort_t sort) {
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
    habits->ranked[habits->length - 1] = (habit_t){.sort = sort};
    return &habits->ranked[habits->length - 1];
}

static void fade(habits_t *habits) {
    if (habits->episodes < HALF_LIFE_EPISODES) {
        habits->episodes++;
        return;
    }
    if (now_ns() - habits->halved_ns < HALF_LIFE_NS)
        return;
    habits->episodes = 0;
    habits->halved_ns = now_ns();
    for (habit_t *habit = habits->ranked; habit < habits->ranked + habits->length; habit++) {
        habit->ns /= 2;
        habit->bytes /= 2;
        habit->parts /= 2;
    }
}

INLINE void habits_note(habits_t *habits, habit_sort_t sort, cause_t cause, int64_t began_ns,
                        int64_t bytes) {
    if (began_ns == now_ns())
        return;
    fade(habits);
    habit_t *habit = find(habits, sort, &cause);
    if (!habit)
        habit = add(habits, sort);
    habit->cause = cause;
    habit->began_ns = began_ns;
    habit->ended_ns = now_ns();
    habit->ns += now_ns() - began_ns;
    habit->bytes += bytes;
    habit->parts += HABIT_PARTS;
    // To overtake takes a lead of a quarter, so two that are about equal do not keep swapping.
    for (; habit > habits->ranked && habit->ns > habit[-1].ns + habit[-1].ns / 4; habit--) {
        habit_t overtaken = habit[-1];
        habit[-1] = *habit;
        *habit = overtaken;
    }
}

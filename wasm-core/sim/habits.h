// What a thread or a device keeps doing: the last few sorts of thing that took its time, and the
// latest of each sort. The View uses this to describe a stretch of time in which more happens than
// an eye can follow. No decision depends on it.
#pragma once

#include "sim/cause.h"

#define HABITS_MAX 6

// Episodes are counted in parts, so that a count can be halved without losing much.
#define HABIT_PARTS 256

// Two episodes are of one sort if these two, and the rules and object of their causes, are equal.
typedef struct {
    int16_t what;   // A thread's state, or a request's operation.
    int16_t detail; // The call that the thread was in, or the kind of buffer.
} habit_sort_t;

typedef struct {
    uint64_t key; // All that makes it a sort of its own, in one word.
    habit_sort_t sort;
    cause_t cause; // Of the latest episode.
    int64_t began_ns, ended_ns;
    int64_t ns, bytes, parts; // Sums over its episodes, in which older ones count for less.
} habit_t;

// The habit that has lately taken most time comes first.
typedef struct {
    habit_t ranked[HABITS_MAX];
    int32_t length;
    int32_t episodes; // Since the sums were last halved.
    int64_t halved_ns;
} habits_t;

// Notes an episode that ends now.
void habits_note(habits_t *habits, habit_sort_t sort, const cause_t *cause, int64_t began_ns,
                 int64_t bytes);

// The mean, for one episode, of one of its sums.
static inline int64_t habit_usual(const habit_t *habit, int64_t sum) {
    return mult_frac(sum, HABIT_PARTS, max(habit->parts, 1));
}

// Stackless coroutines, so that a simulated thread can read like the kernel function it models.
//
// A function that may block returns step_t. To block, it notes the line it has reached and returns
// BLOCKED, as do all its callers. To resume, the thread's outermost function is called again and
// each level jumps back to its line. What must be remembered is kept in the thread's frames, which
// are in the arena, so a checkpoint captures a thread in the middle of a call.
//
//     step_t nap_twice(thread_t *thread) {
//         struct { int naps; } *f = NULL;
//         BEGIN(thread, f);
//         for (f->naps = 0; f->naps < 2; f->naps++)
//             AWAIT(sleep_until(thread, now_ns() + 5, cause));
//         END;
//     }
//
// Rules:
// - A variable that must outlive an AWAIT goes in the frame, `f`. Frames start zeroed.
// - The arguments of an awaited call are evaluated again on every resume. They must have no side
//   effects, and a callee that needs one unchanged after blocking must be given a stable value.
// - One AWAIT a line, and none inside a `switch`.
#pragma once

#include "sim/base.h"

typedef enum {
    BLOCKED,
    DONE
} step_t;

#define FRAME_WORDS 132

typedef struct {
    int64_t *top;               // Where the next function to be entered finds its frame.
    int64_t words[FRAME_WORDS]; // Each frame is its resume line, followed by its variables.
} frames_t;

// Comes before each call of the outermost function.
static inline void frames_rewind(frames_t *frames) {
    frames->top = frames->words;
}

static inline int64_t *frame_after(int64_t *frame, size_t bytes) {
    return frame + 1 + (bytes + 7) / 8;
}

static inline void frame_clear(const frames_t *frames, int64_t *frame, size_t bytes) {
    SIM_ASSERT(*frame == 0 && frame_after(frame, bytes) < frames->words + FRAME_WORDS);
    __builtin_memset(frame + 1, 0, bytes);
}

// clang-format off
#define ENTER(thread, bytes)                                    \
    frames_t *const frames_ = &(thread)->frames;                \
    int64_t *const frame_ = frames_->top;                       \
    int64_t *const callee_ __attribute__((unused)) =            \
        frame_after(frame_, bytes)

#define BEGIN(thread, f)                                        \
    ENTER(thread, sizeof *(f));                                 \
    (f) = (void *)(frame_ + 1);                                 \
    switch (*frame_) { default: frame_clear(frames_, frame_, sizeof *(f))

// For a coroutine with no variables to keep.
#define BEGIN_BARE(thread)                                      \
    ENTER(thread, 0);                                           \
    switch (*frame_) { default: frame_clear(frames_, frame_, 0)

#define END } return DONE

// Calls another coroutine, blocking for as long as it does.
#define AWAIT(call)                                             \
    do {                                                        \
        *frame_ = __LINE__;                                     \
        *callee_ = 0;                                           \
        __attribute__((fallthrough));                           \
    case __LINE__:                                              \
        frames_->top = callee_;                                 \
        if ((call) == BLOCKED)                                  \
            return BLOCKED;                                     \
    } while (0)

// Blocks once. The caller has arranged for something to resume the thread.
#define SUSPEND()                                               \
    do {                                                        \
        *frame_ = __LINE__;                                     \
        return BLOCKED;                                         \
    case __LINE__:;                                             \
    } while (0)
// clang-format on

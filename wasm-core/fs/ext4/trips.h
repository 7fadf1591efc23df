// When each trip of a task's fsync() ended. Only the View needs that.
#pragma once

#include "fs/ext4/state.h"

// The caller's data is written, and it goes on to wait for this transaction. Then it returns.
void trips_begin(const thread_t *thread, const file_t *file, int64_t tid);
void trips_end(const thread_t *thread, const file_t *file);

// The committing transaction has entered a new phase.
void trips_note_phase(ext4_t *fs);

void view_trips(const ext4_t *fs);

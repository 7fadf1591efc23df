// The journal's thread.
#pragma once

#include "fs/ext4/state.h"

void jbd2_journal_start_thread(ext4_t *fs);

// Empties the drive's cache, unless barriers are off.
step_t ext4_issue_flush(thread_t *thread, ext4_t *fs, rule_t work);

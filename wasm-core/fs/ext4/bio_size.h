// How much fits in one bio.
#pragma once

#include "fs/ext4/state.h"

// The most pages that this file's next bio can take.
int64_t next_bio_pages(const file_t *file);

// Where files lie on their devices.
#pragma once

#include "cache/file.h"

// Gives every file its zone. Call it once, after all files have been created.
void layout_files(void);

static inline int64_t file_sector(const file_t *file, int64_t block) {
    return file->first_sector + block * (file->block_bytes / SECTOR_SIZE);
}

// Whether the file may reach this size. If not, its device is full and the run is stopped.
bool file_fits(const file_t *file, int64_t size_bytes);

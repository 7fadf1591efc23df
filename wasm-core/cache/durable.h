// What would survive a power cut.
//
// Every block has the version that its writer last gave it and the version that is on the medium.
// The second advances when a device says that the medium was written, which is a separate moment
// from the completion of the request. Data on the medium counts as safe, even if its metadata is
// not.
#pragma once

#include "cache/file.h"

// The file's first blocks are on the medium from the start.
void durable_preexist(file_t *file, int64_t blocks);

void durable_advance(const io_t *io);

// The time of the oldest write that is not durable, or NONE.
int64_t durable_oldest_risk_ns(void);

// Bytes of the blocks whose last acknowledged version is not on the medium.
int64_t durable_lost_bytes(void);

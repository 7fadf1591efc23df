// FreeBSD in 2012, when Kraus wrote. It limits dirty buffers, and judges how sequential a writer
// is.
#include "kernels/freebsd/state.h"

static TOTAL(freebsd_version_t, version, {
    .limits_dirty_buffers = true,
    .weighs_sequence = true,
    .has_o_direct = true,
});

const release_t freebsd_2012 = {&freebsd_kernel, &version};

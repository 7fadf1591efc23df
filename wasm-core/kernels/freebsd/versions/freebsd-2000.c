// FreeBSD in 2000, when Richards wrote, as far as his case needs it: clustering and the syncer.
#include "kernels/freebsd/state.h"

static TOTAL(freebsd_version_t, version, {
    .limits_dirty_buffers = false,
    .weighs_sequence = false,
    .has_o_direct = false,
});

const release_t freebsd_2000 = {&freebsd_kernel, &version};

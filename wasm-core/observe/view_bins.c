// Cuts the unsaved data into the squares of the stage, in order of file and offset.
#include "observe/observe.h"
#include "sim/output.h"

#define BINS_MAX 2048

typedef struct {
    int64_t bin_bytes;
    int32_t count;
    view_bin_t *bin; // The one being filled.
    // A task's files are neighbours, so its data in a bin is one stretch.
    int64_t task, task_bytes, most_bytes, least_bytes;
} binning_t;

static void close_stretch(binning_t *binning) {
    if (binning->task_bytes == 0)
        return;
    if (binning->task_bytes > binning->most_bytes) {
        binning->most_bytes = binning->task_bytes;
        binning->bin->task = binning->task;
    }
    if (binning->task_bytes < binning->least_bytes) {
        binning->least_bytes = binning->task_bytes;
        binning->bin->rarest_task = binning->task;
    }
    binning->task_bytes = 0;
}

static bool open_bin(binning_t *binning, const file_t *file, int64_t block) {
    close_stretch(binning);
    if (binning->count == BINS_MAX)
        return false;
    binning->count++;
    binning->bin = output_add(view_bin_t);
    binning->bin->file = file->id;
    binning->bin->block = block;
    binning->bin->since_ns = NEVER;
    binning->most_bytes = 0;
    binning->least_bytes = NEVER;
    return true;
}

// False once there is no room for more squares.
static bool add_extent(binning_t *binning, const file_t *file, const extent_t *extent) {
    if (binning->task != file->task)
        close_stretch(binning);
    binning->task = file->task;
    for (int64_t left = extent->count * file->block_bytes; left > 0;) {
        if ((!binning->bin || binning->bin->bytes == binning->bin_bytes) &&
            !open_bin(binning, file, extent_end(extent) - div_round_up(left, file->block_bytes)))
            return false;
        view_bin_t *bin = binning->bin;
        int64_t bytes = min(left, binning->bin_bytes - bin->bytes);
        bin->bytes += bytes;
        bin->in_flight_bytes += extent->state.flags & EXTENT_WRITEBACK ? bytes : 0;
        bin->since_ns = min(bin->since_ns, extent->state.at_risk_since_ns);
        binning->task_bytes += bytes;
        left -= bytes;
    }
    return true;
}

void observe_bins(int64_t bin_bytes) {
    binning_t binning = {.bin_bytes = bin_bytes};
    list_for_each (file, &cache->files, file_t, link)
        for (const extent_t *at = extent_find(&file->extents, 0, EXTENT_DIRTY | EXTENT_WRITEBACK);
             at; at = extent_find(&file->extents, extent_end(at), EXTENT_DIRTY | EXTENT_WRITEBACK))
            if (!add_extent(&binning, file, at))
                return;
    close_stretch(&binning);
}

// After a power cut: what became of each file.
#include "mm/durable.h"
#include "observe/observe.h"
#include "sim/output.h"

#define FILES_LISTED 64
#define BINS_MAX 64

static void add_to_bins(report_fate_bin_t **bins, int64_t each, const file_t *file, int64_t block,
                        int64_t end, fate_t fate) {
    for (int64_t to = 0; block < end; block = to) {
        to = min((block / each + 1) * each, end);
        report_fate_bin_t *bin = bins[block / each];
        *(fate == FATE_LOST ? &bin->lost_bytes : &bin->safe_bytes) +=
            (to - block) * file->block_bytes;
    }
}

static void report_file(const file_t *file, int64_t number) {
    int64_t blocks = file_blocks(file);
    int64_t each = div_round_up(blocks, BINS_MAX);
    report_fate_t *row = output_add(report_fate_t);
    *row = (report_fate_t){.file = file->id,
                           .task = file->task,
                           .copy = file->copy,
                           .number = number,
                           .device = file->queue->device.id,
                           .size_bytes = blocks * file->block_bytes,
                           .newest_safe_ns = NONE,
                           .oldest_lost_ns = NONE};
    report_fate_bin_t *bins[BINS_MAX];
    for (int64_t bin = 0; bin * each < blocks; bin++)
        *(bins[bin] = output_add(report_fate_bin_t)) =
            (report_fate_bin_t){.file = file->id, .first_block = bin * each};
    bool after_gap = false;
    for (int64_t block = 0, end = 0; block < blocks; block = end) {
        fate_t fate = durable_fate(file, block, &end);
        const block_state_t *state = &extent_at(&file->extents, block)->state;
        int64_t bytes = (min(end, blocks) - block) * file->block_bytes;
        if (fate == FATE_NOTHING)
            continue;
        add_to_bins(bins, each, file, block, min(end, blocks), fate);
        row->holes += after_gap && fate == FATE_SAFE;
        bool reverts = state->durable_version > 0 && !file->was_deleted;
        after_gap = fate == FATE_LOST && (after_gap || !reverts);
        if (fate == FATE_SAFE) {
            row->safe_bytes += bytes;
            row->newest_safe_ns = file->newest_stored_ns;
            continue;
        }
        row->lost_bytes += bytes;
        row->reverted_bytes += reverts ? bytes : 0;
        row->synced_bytes += state->flags & EXTENT_SYNCED ? bytes : 0;
        if (row->oldest_lost_ns == NONE || state->at_risk_since_ns < row->oldest_lost_ns)
            row->oldest_lost_ns = state->at_risk_since_ns;
    }
}

static void report_files(bool at_risk, int64_t *listed) {
    const file_t *before = NULL;
    int64_t number = 0;
    for_each_file (file, &cache->files) {
        number =
            before && before->task == file->task && before->copy == file->copy ? number + 1 : 0;
        before = file;
        if (file_is_written(file) && file->size_bytes > 0 && (file->tally.at_risk > 0) == at_risk &&
            (*listed)++ < FILES_LISTED)
            report_file(file, number);
    }
}

void observe_fates(void) {
    int64_t listed = 0;
    report_files(true, &listed);
    report_files(false, &listed);
}

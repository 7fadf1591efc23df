// Flat files: each has a fixed place on its device, and nothing has to be written to find it again.
// So data is safe once it is on the medium, and a sync has only to empty the device's own cache.
#include "block/batch.h"
#include "fs/layout.h"
#include "mm/file_io.h"

static step_t flush_after_file(thread_t *thread, file_t *file, bool datasync) {
    (void)datasync;
    return blkdev_issue_flush(thread, file->queue, RULE_FSYNC);
}

static step_t flush_after_all(thread_t *thread, super_block_t *sb) {
    return blkdev_issue_flush(thread, sb->queue, RULE_SYNC);
}

TOTAL(fs_t, no_fs, {
    .mount = NULL,
    .create = layout_add_file,
    .lay_out = layout_device,
    .start = NULL,
    .write_begin = NULL,
    .direct_io = file_submit_direct,
    .deleted = NULL,
    .write_run = file_write_run,
    .fsync = flush_after_file,
    .sync_fs = flush_after_all,
    .names = NULL,
    .describe = NULL,
});

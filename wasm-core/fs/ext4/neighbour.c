// fs.busy: another program on the same file system. After each call of a script it touches an
// inode of its own and syncs it, which commits whatever the script has left in the transaction.
// On a real machine some program always may, so a safe script must not depend on the quiet.
#include "fs/ext4/buffer.h"
#include "fs/ext4/commit.h"
#include "fs/ext4/operations.h"
#include "fs/ext4/transaction.h"
#include "machine/sched.h"

#define LATER_NS (50 * NS_PER_MS)
#define NEIGHBOUR_INO (EXT4_FIRST_INO - 1)

static step_t neighbour_main(thread_t *thread) {
    ext4_t *fs = container_of(thread, ext4_t, neighbour);
    BEGIN_BARE(thread);
    for (;;) {
        while (!fs->neighbour_wanted)
            AWAIT(sleep_on(thread, &fs->neighbour_idle, THREAD_SLEEPING,
                           cause_comparing(RULE_NO_WORK, thread->device, 0, 0)));
        fs->neighbour_wanted = false;
        AWAIT(ext4_journal_start(thread, fs, NEIGHBOUR_INO, RULE_NONE));
        ext4_dirty_metadata(fs, inode_block(NEIGHBOUR_INO));
        if (fs->journal) {
            AWAIT(jbd2_complete_transaction(thread, fs->journal, fs->journal->next_tid - 1,
                                            RULE_FSYNC));
        } else {
            AWAIT(sync_dirty_buffer(thread, fs, inode_block(NEIGHBOUR_INO), RULE_FSYNC));
            AWAIT(ext4_issue_flush(thread, fs, RULE_FSYNC));
        }
    }
    END;
}

static void wake_neighbour(event_t *event) {
    ext4_t *fs = container_of(event, ext4_t, neighbour_due);
    fs->neighbour_wanted = true;
    wake_up_all(&fs->neighbour_idle);
}

void neighbour_start(ext4_t *fs) {
    fs->neighbour_due.fire = wake_neighbour;
    if (settings->fs.busy != BUSY_OFF && fs->nr_named > 0)
        daemon_start(&fs->neighbour, neighbour_main, ROLE_NEIGHBOUR, device_id(fs), PRIO_DAEMON,
                     false);
}

// Calls that come faster than its commits share one.
void neighbour_prompt(const file_t *file) {
    ext4_t *fs = ext4_of(file);
    if (settings->fs.busy != BUSY_OFF && !event_pending(&fs->neighbour_due))
        event_schedule(&fs->neighbour_due,
                       now_ns() + (settings->fs.busy == BUSY_LATER ? LATER_NS : 0));
}

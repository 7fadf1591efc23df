// Generated from src/scenario/parts by `npm run generate`. Edit that, not this.
// clang-format off
#pragma once

#include <stdint.h>

typedef enum {
    STATUS_RUNNING, // There is more to simulate.
    STATUS_ENDED, // The run reached its end.
    STATUS_POWER_CUT, // The power was cut.
    STATUS_EVENT_BUDGET, // The run used up its events.
    STATUS_MEMORY_BUDGET, // The engine's state outgrew its budget.
    STATUS_DEVICE_FULL, // A file outgrew its part of a device, or flash has no free block.
    STATUS_NEVER_WRITES, // A policy left data unwritten that somebody waits for.
    STATUS_NEVER_LETS_GO, // A policy held a writer while nothing was written.
    STATUS_STEP_BUDGET, // A policy took too many steps over one decision.
    STATUS_COUNT
} status_t;

typedef enum {
    ACTION_SET, // Write a setting.
    ACTION_POWER_CUT, // Cut the power.
    ACTION_STEP, // Add a call (setting) of so many bytes, or a sleep of so many ns, to a task's script.
    ACTION_STEP_PLACE, // Give that call its file (setting) and offset.
    ACTION_STEP_NAME, // Give it a name (setting) in a directory (value). A second is the one that it leads to.
    ACTION_STEP_GIVEN, // Have it done before the run.
    ACTION_INSTRUCTION, // Add an opcode (setting) to the policy, with a place (index) and a value.
    ACTION_POLICY_RULE, // Add a rule: what it picks (setting), where its `until` is (index), and its gauge.
    ACTION_COUNT
} action_t;

typedef enum {
    REFUSAL_NONE, // The scenario was loaded.
    REFUSAL_TOO_LARGE, // Too many devices, tasks or orders.
    REFUSAL_BAD_ORDER, // An order names no setting, device or task, or comes at an impossible time.
    REFUSAL_OUT_OF_RANGE, // A value is outside its setting's range.
    REFUSAL_CONFLICT, // Settings contradict each other.
    REFUSAL_COUNT
} refusal_t;

typedef enum {
    THREAD_UNBORN, // Its task has not started yet.
    THREAD_RUNNING, // On a CPU.
    THREAD_RUNNABLE, // In line for a CPU.
    THREAD_SPINNING, // Burning a CPU until a spinlock comes free.
    THREAD_PAUSED, // Put to sleep by the kernel, to slow it down.
    THREAD_WAITING_IO, // Asleep until a device gets further.
    THREAD_WAITING_LOCK, // Asleep until a lock comes free.
    THREAD_SLEEPING, // Asleep by its own choice, or for lack of work.
    THREAD_FINISHED, // It has exited.
    THREAD_STATE_COUNT
} thread_state_t;

typedef enum {
    FN_USER, // A task's own code.
    FN_SYSTEM_CALL, // Entering and leaving the kernel.
    FN_CONTEXT_SWITCH, // Giving a CPU to another thread.
    FN_COPY_FROM_USER, // Copies data into the cache.
    FN_COPY_TO_USER, // Copies data out of it.
    FN_DRIVER_COPY, // A driver thread moves data.
    FN_DRIVER_COMPLETE, // It finishes a write.
    FN_FLASH_PROGRAM, // It programs a sector.
    FN_WRITE, // write(), which locks its file.
    FN_UNLINK, // Deletes a file.
    FN_FSYNC, // Writes a file and waits for it.
    FN_MARK_INODE_DIRTY, // Puts a file on its flusher's list.
    FN_WRITEBACK_SB_INODES, // Takes files from those lists, and puts them back.
    FN_WRITEBACK_SINGLE_INODE, // Writes one back.
    FN_GETBLK, // Finds a buffer.
    FN_BSTRATEGY, // Sends buffers to a device.
    FN_BD_WAKEUP, // Wakes bufdaemon.
    FN_BUF_DAEMON, // bufdaemon's loop.
    FN_FLUSHBUFQUEUES, // Walks the dirty queue.
    FN_SCHED_SYNC, // The syncer's loop.
    FN_REFILE_BUFFER, // Puts a buffer on the dirty list.
    FN_BALANCE_DIRTY, // A writer finds too much dirty.
    FN_WRITE_UNLOCKED_BUFFERS, // Sweeps the dirty list for one device's buffers, pass after pass.
    FN_WRITE_SOME_BUFFERS, // One pass over the dirty list.
    FN_SYNC_BUFFERS, // The sweep of 2.4.5, which starts again after each buffer.
    FN_FLUSH_DIRTY_BUFFERS, // Takes the oldest buffers one at a time.
    FN_WAIT_FOR_LOCKED_BUFFERS, // Looks for a buffer in flight to wait for.
    FN_FSYNC_INODE_BUFFERS, // Takes one file's buffers.
    FN_SYNC_OLD_BUFFERS, // Writes old buffers.
    FN_BDFLUSH, // bdflush's loop.
    FN_KUPDATE, // kupdate's loop.
    FN_PAGE_LAUNDER, // Writes buffers to free memory.
    FN_SUBMIT_BH, // Puts a buffer in a device's queue.
    FN_CLEAR_PAGE, // Zeroes a page that a program has allocated.
    FN_SHRINK_FOLIO_LIST, // Drops clean pages, to make room.
    FN_JOURNAL_SUBMIT_DATA_BUFFERS, // Submits the data that a commit must wait for.
    FN_BLK_GET_QUEUE, // Finds a device's queue.
    FN_MAKE_REQUEST, // Adds a buffer to a request, or makes a new one.
    FN_SCSI_DRIVER, // Starts and finishes commands.
    FN_GLOBAL_PAGE_STATE, // Fetches the counters of dirty pages from other CPUs’ caches.
    FUNCTION_COUNT
} function_t;

typedef enum {
    COUNTER_CONTEXT_SWITCHES, // Times that a CPU went to another thread.
    COUNTER_IDLE_NS, // Summed over the CPUs.
    COUNTER_QSLEEPS, // Times that bufdaemon gave up for a tenth of a second.
    COUNTER_PASSES, // Its passes over the dirty queue.
    COUNTER_DIRTYBUFFERFLUSHES, // Times that a writer sent out one buffer of its file.
    COUNTER_ALTBUFFERFLUSHES, // Times that it sent out all.
    COUNTER_BALANCE_CALLS, // Calls of balance_dirty_pages().
    COUNTER_ZERO_PAUSES, // Sleeps of no ticks that it asked for.
    COUNTER_FOREGROUND_PAGES, // Pages that throttled writers submitted.
    COUNTER_WALKS, // Passes over the dirty list.
    COUNTER_WALK_TAKEN, // Buffers that they took.
    COUNTER_WALK_SKIPPED, // Buffers that they stepped over.
    COUNTER_DEEPEST_WALK, // The furthest that a full pass had to go.
    COUNTER_HELD_THREAD, // The writer that a policy has kept waiting longest.
    COUNTER_HELD_RULE, // The rule that does so, if one does.
    COUNTER_HELD_SINCE_NS, // Since when.
    COUNTER_LOOPING_LINE, // The line that used up its steps.
    COUNTER_PARTIAL_PAGE_READS, // Pages that write() had to read before it could change them.
    COUNTER_COUNT
} counter_t;

typedef enum {
    CALL_NONE, // In user code.
    CALL_WRITE, // write()
    CALL_READ, // read()
    CALL_UNLINK, // unlink()
    CALL_CLOSE, // close()
    CALL_TRIM, // Discards a page.
    CALL_FSYNC, // fsync()
    CALL_FDATASYNC, // fdatasync()
    CALL_SYNC, // sync()
    CALL_UNMOUNT, // unmount()
    CALL_FADVISE, // fadvise()
    CALL_TRUNCATE, // truncate()
    CALL_RENAME, // rename()
    CALL_LINK, // link()
    CALL_MKDIR, // mkdir()
    CALL_COUNT
} call_t;

typedef enum {
    ROLE_TASK, // A copy of a task.
    ROLE_FLUSHER, // A device's flusher, in Linux.
    ROLE_BUFDAEMON, // FreeBSD's buffer daemon.
    ROLE_SYNCER, // FreeBSD's syncer.
    ROLE_BDFLUSH, // Linux 2.4's daemon for too many dirty buffers.
    ROLE_KUPDATE, // Its daemon for old ones.
    ROLE_KSWAPD, // Its daemon for a shortage of memory.
    ROLE_JOURNAL, // Commits a device's journal.
    ROLE_DRIVER, // The thread that is a RAM disk or raw flash.
    ROLE_CONVERTER, // Marks blocks as written, once they are.
    ROLE_NEIGHBOUR, // Forces a commit after each call of a script.
    ROLE_THROTTLER, // Submits the writes that io.max has let through.
    ROLE_COUNT
} role_t;

typedef enum {
    IOZONE_TEST_WRITE, // It writes a new file.
    IOZONE_TEST_REWRITE, // It writes the file again.
    IOZONE_TEST_READ, // It reads the file.
    IOZONE_TEST_RANDOM_WRITE, // It writes every record once, in a random order.
    IOZONE_TEST_RECORD_REWRITE, // It writes the first record again and again.
    IOZONE_TEST_COUNT
} iozone_test_t;

typedef enum {
    STAGE_WRITTEN, // A write() changed it.
    STAGE_SUBMITTED, // It was put in a request.
    STAGE_STARTED, // The device began on that.
    STAGE_COMPLETED, // The device said that it was done.
    STAGE_STORED, // It was safe from a power cut.
    STAGE_DELETED, // Its file was deleted.
    STAGE_REWRITTEN, // A write() changed it while it was still dirty.
    STAGE_SUPERSEDED, // A newer version took its place in the device's cache.
    STAGE_TAKEN, // Its file system put it under writeback, ahead of submitting it.
    STAGE_CLEANED, // Its file system ended that, once all that it had taken with it was done.
    PAGE_STAGE_COUNT
} page_stage_t;

typedef enum {
    LOCK_INODE_LOCK, // A file's i_rwsem.
    LOCK_LIST_LOCK, // A flusher's wb->list_lock.
    LOCK_INODE_WB_LIST_LOCK, // The same in Linux 3.0, where all devices share it.
    LOCK_VNODE_LOCK, // A file's vnode lock.
    LOCK_BUFFER_LOCK, // A buffer's lock. While the buffer is in flight, no thread holds it.
    LOCK_BDLOCK, // Guards the request to wake bufdaemon.
    LOCK_LRU_LIST_LOCK, // Guards Linux 2.4's lists of buffers.
    LOCK_IO_REQUEST_LOCK, // Guards the request queues of all devices in Linux 2.4.
    LOCK_CLASS_COUNT
} lock_class_t;

typedef enum {
    OP_READ, // From the device.
    OP_WRITE, // To the device.
    OP_COUNT
} op_t;

typedef enum {
    BUFFER_DATA, // A file's contents.
    BUFFER_INDEX, // Says where a file's blocks are.
    BUFFER_SUPERBLOCK, // Describes the file system.
    BUFFER_BITMAP, // Says which blocks are free.
    BUFFER_INODE, // Describes files.
    BUFFER_JOURNAL, // Records changes to metadata.
    BUFFER_DIRECTORY, // Holds names.
    BUFFER_GROUP, // Has the counts and the checksums of the bitmaps.
    BUFFER_KIND_COUNT
} buffer_kind_t;

typedef enum {
    MARK_BACKGROUND, // Flushers work above this level.
    MARK_FREERUN, // Below this level only a device with strictlimit pauses its writers.
    MARK_SETPOINT, // The level that throttling aims for.
    MARK_LIMIT, // Writers stop dead at this level.
    MARK_LOW, // bufdaemon rests at this level.
    MARK_WAKE, // Writers wake bufdaemon at this level.
    MARK_FILE_THRESH, // Above this level in one file, its writer sends buffers out.
    MARK_HIGH, // Writers wait at this level.
    MARK_NFRACT, // Writing starts above this level.
    MARK_NFRACT_SYNC, // Writers are held back above this level.
    MARK_POLICY_STOP, // A policy stops writing here.
    MARK_POLICY_START, // It starts here.
    MARK_POLICY_BRAKE, // It pauses writers above this.
    MARK_COUNT
} mark_t;

typedef enum {
    SKIP_NONE, // It has not been skipped in the latest pass.
    SKIP_VNODE_LOCKED, // Its file is locked.
    SKIP_BUFFER_LOCKED, // It is locked itself.
    SKIP_COUNT
} skip_t;

typedef enum {
    CLUSTER_EVENT_NONE, // Nothing yet.
    CLUSTER_EVENT_OPENED, // A block began a cluster.
    CLUSTER_EVENT_GROWN, // A block joined it.
    CLUSTER_EVENT_PUSHED, // It was sent out.
    CLUSTER_EVENT_KEPT, // It was closed, and left dirty.
    CLUSTER_EVENT_FORGOTTEN, // Block 0 wiped the record of it.
    CLUSTER_EVENT_COUNT
} cluster_event_t;

typedef enum {
    SAMPLE_NONE, // Nothing completed.
    SAMPLE_PARTIAL, // The queue ran dry, so it can only raise the estimate.
    SAMPLE_FULL, // The disk was busy to the end, so it counts as it is.
    SAMPLE_COUNT
} sample_t;

typedef enum {
    POLL_BUSY, // The disk seemed in use, so nothing was flushed.
    POLL_IDLE, // It seemed idle, so the queue was filled.
    POLL_FORCED, // The periodic run was due.
    POLL_COUNT
} poll_t;

typedef enum {
    SHARED_COUNTERS, // The counts of dirty pages, which every CPU’s writers look at.
    SHARED_LISTS, // The lists of dirty files, and their lock.
    SHARED_COUNT
} shared_t;

typedef enum {
    LIST_B_IO, // To be visited in this pass.
    LIST_B_MORE_IO, // Had a turn and needs another.
    LIST_B_DIRTY, // Waiting, oldest first.
    FILE_LIST_COUNT
} file_list_t;

typedef enum {
    OPCODE_END, // End the decision.
    OPCODE_ANSWER, // The same, with a value.
    OPCODE_JUMP, // Go to the place. The value is its line.
    OPCODE_UNLESS, // The same, if a value is 0.
    OPCODE_NUMBER, // Give the value.
    OPCODE_GAUGE, // Read this gauge.
    OPCODE_LOAD, // Read this variable.
    OPCODE_STORE, // Set it. The value is the rule.
    OPCODE_ADD, // a + b
    OPCODE_SUBTRACT, // a - b
    OPCODE_SCALE, // a * b / c
    OPCODE_LEAST, // The less of two.
    OPCODE_MOST, // The greater.
    OPCODE_LESS, // a < b
    OPCODE_EQUAL, // a = b
    OPCODE_EVERY, // Whether this timer's period is up.
    OPCODE_WRITE, // Start this rule, for so many bytes.
    OPCODE_PAUSE, // Pause by this rule, for so many ns.
    OPCODE_MARK, // Show this mark at a level.
    OPCODE_COUNT
} opcode_t;

typedef enum {
    GAUGE_DIRTY, // Not yet sent.
    GAUGE_QUEUED, // Sent, and not done.
    GAUGE_UNSAVED, // Both.
    GAUGE_ALL_UNSAVED, // For all devices.
    GAUGE_MEMORY, // For the cache.
    GAUGE_AGE, // Of the oldest dirty data.
    GAUGE_REQUESTS, // In the queue.
    GAUGE_IDLE, // Since the last.
    GAUGE_BUSY, // Time spent writing.
    GAUGE_COMPLETED, // Bytes written.
    GAUGE_DIRTIED, // Bytes made dirty.
    GAUGE_QUIET, // Since a write().
    GAUGE_WRITERS, // In write().
    GAUGE_SYNCERS, // In a sync.
    GAUGE_TIME, // Now.
    GAUGE_THIS_WRITE, // Just copied.
    GAUGE_THIS_FILE, // Unsaved.
    GAUGE_COUNT
} gauge_t;

typedef enum {
    PICK_OLDEST, // Oldest first.
    PICK_PLACE, // By place.
    PICK_FILE, // By file.
    PICK_COUNT
} pick_t;

typedef enum {
    FACT_KIND_ENTRY, // A name leads to an inode.
    FACT_KIND_INODE, // An inode is in use, with so many links and so many blocks of size.
    FACT_KIND_EXTENT, // Blocks of a file have a place.
    FACT_KIND_COUNT
} fact_kind_t;

typedef enum {
    LOG_ROLE_DESCRIPTOR, // Says where the copies after it belong.
    LOG_ROLE_COPY, // A block as its transaction left it.
    LOG_ROLE_COMMIT, // Says that the transaction is whole.
    LOG_ROLE_COUNT
} log_role_t;

typedef enum {
    COMMIT_PHASE_NONE, // No transaction is committing.
    COMMIT_PHASE_DATA, // Ordered data is being submitted.
    COMMIT_PHASE_LOG, // The descriptor and the copies are being written.
    COMMIT_PHASE_FLUSH, // The drive's cache is being emptied.
    COMMIT_PHASE_COMMIT, // The commit block is being written.
    COMMIT_PHASE_CHECKPOINT, // Committed blocks are being written home.
    COMMIT_PHASE_WAIT, // Ordered data is awaited.
    COMMIT_PHASE_LOCKED, // Open handles are awaited.
    COMMIT_PHASE_COUNT
} commit_phase_t;

typedef enum {
    FS_STATION_MEMORY, // In the page cache, as programs see it.
    FS_STATION_RUNNING, // In the running transaction.
    FS_STATION_COMMITTING, // In the transaction that is being committed.
    FS_STATION_QUEUE, // In a request that waits.
    FS_STATION_DRIVE, // In a request that the drive has been given.
    FS_STATION_CACHE, // The drive has said that it is done, and has had no flush since.
    FS_STATION_LOG, // On the medium, in the journal.
    FS_STATION_HOME, // On the medium, in its own place.
    FS_STATION_COUNT
} fs_station_t;

typedef enum {
    FLASH_IDLE, // Neither of these.
    FLASH_ERASING, // A sector is being erased.
    FLASH_PROGRAMMING, // It is being written back.
    FLASH_PHASE_COUNT
} flash_phase_t;

typedef enum {
    SSD_IDLE, // None of these.
    SSD_READING, // Pages are being read.
    SSD_PROGRAMMING, // The host's pages are being programmed.
    SSD_COPYING, // A block's live pages are being moved out.
    SSD_ERASING, // A block is being erased.
    SSD_PHASE_COUNT
} ssd_phase_t;

typedef enum {
    RULE_NONE, // No cause.
    RULE_THINK, // The task rests between calls.
    RULE_PACE, // The task is ahead of its pace.
    RULE_FEED, // The task's link has yet to bring the next block.
    RULE_NO_WORK, // A daemon has nothing to do.
    RULE_OVER_FREERUN, // Unsaved bytes (value) are above the free-run mark (limit).
    RULE_OVER_LIMIT, // Unsaved bytes (value) have reached the hard limit (limit).
    RULE_OVER_SHARE, // A device's unsaved bytes (value) are above what its share allows (limit).
    RULE_OVER_TASK_LIMIT, // A device's unsaved bytes (value) are above this task's own limit (limit).
    RULE_COMPLETIONS, // As much as the task has dirtied (value) has yet to complete.
    RULE_INODE_SYNC, // Another thread is submitting the file.
    RULE_MEMORY_FULL, // Unsaved bytes (value) fill all dirtyable memory (limit).
    RULE_QUEUE_FULL, // A device's requests (value) fill its queue (limit).
    RULE_PAGE_WRITEBACK, // A file's pages are being written (value, in bytes).
    RULE_PAGE_READ, // A file's pages are being read (value, in bytes).
    RULE_LOCK_HELD, // Another thread (actor) holds a lock of this class (object).
    RULE_SYNC_JOB, // A flusher has yet to finish the job that sync() gave it.
    RULE_CACHE_FLUSH, // A device is emptying its own cache.
    RULE_DIRECT_IO, // Requests that bypass the cache (value) have yet to complete.
    RULE_JOURNAL_COMMIT, // The journal's thread (actor) has yet to commit a transaction (value).
    RULE_JOURNAL_WRITE, // Blocks of the journal (value) are being written. With a limit of 1 it is the commit block.
    RULE_ERASE, // A flash sector (value) is being erased.
    RULE_OVER_HIGH, // Dirty buffers (value) have reached the high mark (limit).
    RULE_NO_BUFFERS, // Buffers that are dirty or in flight (value) are all that there are (limit).
    RULE_BUFFERS_LOCKED, // A device's buffers (value, in bytes) are on their way.
    RULE_QUEUED_SECTORS, // Sectors in all queues (value) must fall below a mark (limit).
    RULE_STILL_OVER_LOW, // bufdaemon could not bring dirty buffers (value) down to the low mark (limit).
    RULE_OVER_BACKGROUND, // Dirty bytes (value) are above the background threshold (limit).
    RULE_OVER_BACKGROUND_SHARE, // A device's dirty bytes (value) are above its share of that threshold (limit).
    RULE_EXPIRED, // A periodic wake-up looks for files older than the expiry (limit, in ns).
    RULE_FLUSH_ALL, // Every flusher was told to write all that it has.
    RULE_FSYNC, // A task asked for its file to be made durable.
    RULE_SYNC, // A task asked for all files to be made durable.
    RULE_FOREGROUND, // A throttled writer submits pages itself.
    RULE_WRITE_THROUGH, // There is no cache to leave the data in.
    RULE_CLUSTER_FULL, // A cluster of blocks (value) has reached the largest size (limit).
    RULE_CLUSTER_LEFT, // The next block (value) does not continue the open cluster, which ends at another (limit).
    RULE_NO_CLUSTERING, // The mount sends each full block out alone.
    RULE_SYNC_MOUNT, // The mount, or O_SYNC, waits for each block.
    RULE_OVER_FILE_THRESH, // A file's dirty buffers (value) are above the threshold (limit).
    RULE_OVER_LOW, // Dirty buffers (value) are above the low mark (limit).
    RULE_OVER_NFRACT, // Dirty bytes (value) are above nfract (limit).
    RULE_OVER_NFRACT_SYNC, // Dirty bytes (value) are above nfract_sync (limit).
    RULE_EARLY_FLUSH, // The queued sectors (value) are below the goal (limit).
    RULE_LAUNDER, // Unsaved bytes (value) leave too little of the room (limit).
    RULE_DIRECT, // The file was opened with O_DIRECT.
    RULE_ORDERED_DATA, // A transaction's new data must be written before it commits.
    RULE_JOURNAL, // A transaction (value) is being committed.
    RULE_TRIM, // Data is no longer wanted.
    RULE_READ, // A task needs pages that are not cached.
    RULE_READ_AHEAD, // A sequential reader will soon need these pages.
    RULE_FADVISE, // A task said that it does not need its file in the cache.
    RULE_SHADOW_BUFFER, // The inode's block is on its way to the log, in a transaction (value) that the journal's thread (actor) commits.
    RULE_BUFFER_LOCKED, // A block of metadata (value) is on its way home.
    RULE_TRANSACTION_FULL, // The running transaction has as many blocks (value) as it may (limit), and has yet to begin its commit.
    RULE_LOG_SPACE, // So much of the log is in use (value, of limit blocks) that a checkpoint must come first.
    RULE_CHECKPOINT, // Committed blocks are written home, so that the log can be used again.
    RULE_AUTO_DA_ALLOC, // A file with delayed data replaces another, or is closed after a truncation.
    RULE_PARTIAL_WRITE, // A write() changes part of a page that is not cached, so the rest of it is read first.
    RULE_OVER_GROUP_FREERUN, // A group's unsaved bytes as last counted (value) are above its free-run mark (limit).
    RULE_OVER_GROUP_LIMIT, // A group's unsaved bytes as last counted (value) have reached its hard limit (limit).
    RULE_OVER_GROUP_BACKGROUND, // A group's dirty bytes (value) are above its background threshold, or a device's share of that (limit).
    RULE_GROUP_FULL, // A task needs memory, and unsaved bytes (value) fill all that programs leave of its group's (limit).
    RULE_DIRECT_RECLAIM, // A task needs memory, and unsaved bytes (value) fill all that programs leave of the machine's (limit).
    RULE_POLICY_WRITE, // A rule (limit) says to write. The first gauge in its condition had this value.
    RULE_POLICY_PAUSE, // The same for a pause.
    RULE_TRANSACTION_LOCKED, // The journal's thread (actor) admits no handle to a transaction (value) that is about to commit.
    RULE_OPEN_HANDLE, // A thread (actor) has yet to close its handle, so the commit cannot begin.
    RULE_IO_MAX, // A group's writes (value, in bytes) wait until its io.max allows them.
    RULE_WBT, // So many writes are under way (value) that writeback throttling admits no more (limit).
    RULE_COUNT
} rule_t;

typedef enum {
    TRACE_THREAD_STATE, // actor: thread; a: state; b: rule; c: length asked for, in ns.
    TRACE_TASK_START, // actor: thread; a: task.
    TRACE_CALLS_DONE, // actor: thread; a: task. Its last read or write has returned.
    TRACE_TASK_EXIT, // actor: thread; a: task.
    TRACE_CALL_START, // actor: thread; a: call; b: offset; c: bytes.
    TRACE_CALL_END, // actor: thread; a: call; b: duration in ns; c: bytes.
    TRACE_PAUSE, // actor: thread; a: length asked for, in ns; b: rule; c: unsaved bytes.
    TRACE_FIRST_PAUSE, // actor: thread; a: task; b: rule; c: length in ns. No copy of this task was paused before.
    TRACE_JOB_START, // actor: device; a: rule; b: value; c: limit.
    TRACE_JOB_END, // actor: device; a: rule; b: bytes submitted.
    TRACE_FILE_TURN, // actor: device; a: file; b: bytes allowed.
    TRACE_IO_SUBMIT, // actor: device; a: sector; b: sectors; c: rule.
    TRACE_REQUEST_START, // actor: device; a: op; b: bytes; c: service time in ns.
    TRACE_REQUEST_DONE, // actor: device; a: op; b: bytes; c: service time in ns.
    TRACE_CLUSTER_PUSH, // actor: thread; a: first block; b: blocks; c: rule.
    TRACE_CLUSTER_FORGOTTEN, // actor: thread; a: first block; b: blocks.
    TRACE_PASS_START, // actor: thread; a: dirty buffers.
    TRACE_PASS_END, // actor: thread; a: flushes; b: buffers skipped; c: duration in ns.
    TRACE_ERASE_START, // actor: device; a: flash sector; b: duration in ns.
    TRACE_ERASE_END, // actor: device; a: flash sector.
    TRACE_WALK_START, // actor: thread; a: buffers to step over; b: to take; c: duration in ns. Only if it steps over any.
    TRACE_WALK_END, // actor: thread.
    TRACE_POLL, // actor: estimator; a: sample; b: estimate in sectors; c: sectors flushed.
    TRACE_COMMIT_START, // actor: device; a: bytes; b: duration in ns, or -1. Also for data that leaves a drive's cache.
    TRACE_COMMIT_END, // actor: device; a: bytes.
    TRACE_FLASH_COPY, // actor: device; a: block; b: duration in ns; c: pages.
    TRACE_PAGE_STEP, // actor: thread; a: page stage; b: version; c: rule. Of the watched page, and not part of the hash.
    TRACE_TRACEPOINT, // actor: thread; a: tracepoint; b: CPU; c: device. Not part of the hash.
    TRACE_TRACEPOINT_FIELDS, // The next four fields of that, in actor, a, b and c.
    TRACE_SETTING, // actor: device or task, or 0; a: setting; b: value.
    TRACE_POWER_CUT, // The run ends here.
    TRACE_FS_WRITE, // actor: place; a: kind * 2, plus 1 for FUA; b: blocks; c: version. Part of the request that has just completed. The next record has a data block's file number, and the first block. Not part of the hash.
    TRACE_FS_LOGGED, // actor: block of the log; a: log role; b: blocks; c: transaction. The next record has their place at home, version, file number (or else -1 less their kind) and first block. Not part of the hash.
    TRACE_STEP_DONE, // actor: thread; a: how many steps of its script are done. Only on a file system with names.
    TRACE_SLOWER_CALL, // actor: thread; a: call; b: duration in ns, over twice any before. It is not in the hash.
    TRACE_KIND_COUNT
} trace_kind_t;

typedef enum {
    TRACEPOINT_GLOBAL_DIRTY_STATE, // The levels and thresholds, whenever they are worked out.
    TRACEPOINT_BALANCE_DIRTY_PAGES, // A writer above the free-run mark works out its pause.
    TRACEPOINT_BDI_DIRTY_RATELIMIT, // A device's base rate is adjusted.
    TRACEPOINT_WRITEBACK_DIRTY_THROTTLE, // Righi's own, for the posted patch: a pause in ms.
    TRACEPOINT_COUNT
} tracepoint_t;

typedef struct {
    int64_t at_ns;
    int64_t action; // action_t
    int64_t setting;
    int64_t index;
    int64_t value;
} order_t;

typedef struct {
    int64_t at_ns;
    int64_t kind; // trace_kind_t
    int64_t actor;
    int64_t a;
    int64_t b;
    int64_t c;
} trace_record_t;

typedef struct {
    int64_t at_ns;
    int64_t stage; // page_stage_t
    int64_t task;
    int64_t device;
    int64_t total_bytes;
    int64_t peak_bytes;
    int64_t grain_bytes;
    int64_t block_bytes;
    int64_t direct;
    int64_t kind; // buffer_kind_t
    int64_t file;
    int64_t first_block;
    int64_t blocks;
    int64_t sector;
    int64_t place;
    int64_t version;
} flow_step_t;

typedef struct {
    int64_t at_ns;
    int64_t level_bytes;
    int64_t writeback_bytes;
    int64_t least_bytes;
    int64_t most_bytes;
    int64_t written_bytes;
    int64_t longest_pause_ns;
    int64_t longest_stall_ns;
    int64_t at_risk_bytes;
    int64_t risk_age_ns;
} sample_head_t;

typedef struct {
    int64_t written_bytes;
    int64_t read_bytes;
    int64_t writes;
    int64_t writing_ns;
    int64_t reading_ns;
    int64_t erasing_ns;
    int64_t estimate_bytes_s;
    int64_t committing_ns;
} sample_device_t;

typedef struct {
    int64_t moved_bytes;
    int64_t running_ns;
    int64_t runnable_ns;
    int64_t paused_ns;
    int64_t io_ns;
    int64_t lock_ns;
    int64_t allowed_bytes_s;
} sample_lane_t;

typedef struct {
    int64_t level_bytes;
    int64_t dirty_bytes;
    int64_t writeback_bytes;
    int64_t charged_bytes;
    int64_t background_bytes;
    int64_t freerun_bytes;
    int64_t limit_bytes;
} sample_group_t;

typedef struct {
    int64_t now_ns;
    int64_t status; // status_t
    int64_t memory_bytes;
    int64_t level_bytes;
    int64_t dirty_bytes;
    int64_t writeback_bytes;
    int64_t clean_bytes;
    int64_t at_risk_bytes;
    int64_t at_risk_since_ns;
    int64_t lost_bytes;
} view_machine_t;

typedef struct {
    int64_t thread;
    int64_t role; // role_t
    int64_t task;
    int64_t copy;
    int64_t device;
    int64_t group;
    int64_t state; // thread_state_t
    int64_t since_ns;
    int64_t until_ns;
    int64_t cpu;
    int64_t rule; // rule_t
    int64_t cause_actor;
    int64_t cause_object;
    int64_t cause_value;
    int64_t cause_limit;
    int64_t waits_on_device;
    int64_t call; // call_t
    int64_t call_since_ns;
    int64_t call_bytes;
    int64_t call_done_bytes;
    int64_t pause_ns;
    int64_t pause_rule; // rule_t
    int64_t pause_value;
    int64_t pause_limit;
    int64_t allowed_bytes_s;
    int64_t writes_back;
    int64_t feed_bytes;
    int64_t missed_bytes;
    int64_t recent_bytes_s;
    int64_t slept_ns;
    int64_t recent_ns;
    int64_t recent_running_ns;
    int64_t recent_runnable_ns;
    int64_t recent_paused_ns;
    int64_t recent_io_ns;
    int64_t recent_lock_ns;
    int64_t recent_spin_ns;
    int64_t function; // function_t
    int64_t step;
} view_thread_t;

typedef struct {
    int64_t lock_class; // lock_class_t
    int64_t owner;
    int64_t waiters;
} view_lock_t;

typedef struct {
    int64_t thread;
    int64_t role; // role_t
    int64_t device;
    int64_t state; // thread_state_t
    int64_t since_ns;
    int64_t until_ns;
    int64_t rule; // rule_t
    int64_t cause_actor;
    int64_t cause_object;
    int64_t cause_value;
    int64_t cause_limit;
    int64_t work; // rule_t
    int64_t call; // call_t
    int64_t call_since_ns;
    int64_t next;
    int64_t request;
} view_wait_t;

typedef struct {
    int64_t device;
    int64_t id;
    int64_t op; // op_t
    int64_t sector;
    int64_t bytes;
    int64_t rule; // rule_t
    int64_t cause_actor;
    int64_t cause_object;
    int64_t cause_value;
    int64_t cause_limit;
    int64_t task;
    int64_t ahead;
    int64_t in_drive;
    int64_t idle;
    int64_t kind; // buffer_kind_t
    int64_t file;
    int64_t copy;
    int64_t first_block;
    int64_t blocks;
    int64_t queued_ns;
    int64_t started_ns;
    int64_t seek_end_ns;
    int64_t transfer_ns;
    int64_t ends_ns;
} view_awaited_t;

typedef struct {
    int64_t thread;
    int64_t state; // thread_state_t
    int64_t call; // call_t
    int64_t work; // rule_t
    int64_t rule; // rule_t
    int64_t cause_actor;
    int64_t cause_object;
    int64_t cause_value;
    int64_t cause_limit;
    int64_t began_ns;
    int64_t ended_ns;
    int64_t lately_ns;
    int64_t usual_ns;
} view_habit_t;

typedef struct {
    int64_t task;
    int64_t copies;
    int64_t started;
    int64_t finished;
    int64_t paused;
    int64_t writing_back;
    int64_t killed_ns;
    int64_t moved_bytes;
    int64_t total_bytes;
    int64_t recent_bytes_s;
    int64_t pauses;
} view_task_t;

typedef struct {
    int64_t states;
} view_copies_t;

typedef struct {
    int64_t thread;
    int64_t test; // iozone_test_t
    int64_t file_bytes;
    int64_t record_bytes;
} view_iozone_t;

typedef struct {
    int64_t mark; // mark_t
    int64_t bytes;
} view_mark_t;

typedef struct {
    int64_t file;
    int64_t task;
    int64_t copy;
    int64_t device;
    int64_t sector;
    int64_t span_bytes;
    int64_t durable_bytes;
    int64_t at_risk_bytes;
} view_file_t;

typedef struct {
    int64_t device;
    int64_t rate_bytes_s;
    int64_t sectors;
    int64_t slots;
    int64_t writes_held;
    int64_t reads_held;
    int64_t in_drive;
    int64_t keeps_order;
    int64_t unsaved_bytes;
    int64_t written_bytes;
    int64_t read_bytes;
    int64_t recent_write_bytes_s;
    int64_t recent_read_bytes_s;
    int64_t recent_busy_permille;
    int64_t last_read_ns;
    int64_t last_write_ns;
    int64_t head;
    int64_t angle;
    int64_t writes;
    int64_t volatile_bytes;
    int64_t busy_ns;
    int64_t plugged;
    int64_t writes_before_read;
    int64_t capped_until_ns;
} view_device_t;

typedef struct {
    int64_t device;
    int64_t id;
    int64_t op; // op_t
    int64_t sector;
    int64_t bytes;
    int64_t rule; // rule_t
    int64_t cause_actor;
    int64_t cause_object;
    int64_t cause_value;
    int64_t cause_limit;
    int64_t task;
    int64_t ahead;
    int64_t in_drive;
    int64_t idle;
    int64_t kind; // buffer_kind_t
    int64_t file;
    int64_t copy;
    int64_t first_block;
    int64_t blocks;
    int64_t queued_ns;
    int64_t started_ns;
    int64_t seek_end_ns;
    int64_t transfer_ns;
    int64_t ends_ns;
} view_request_t;

typedef struct {
    int64_t device;
    int64_t op; // op_t
    int64_t kind; // buffer_kind_t
    int64_t bytes;
    int64_t rule; // rule_t
    int64_t cause_actor;
    int64_t cause_object;
    int64_t cause_value;
    int64_t cause_limit;
    int64_t began_ns;
    int64_t ended_ns;
    int64_t lately_ns;
    int64_t usual_ns;
} view_traffic_t;

typedef struct {
    int64_t group;
    int64_t max_bytes;
    int64_t charged_bytes;
    int64_t heap_bytes;
    int64_t dirty_bytes;
    int64_t writeback_bytes;
    int64_t clean_bytes;
    int64_t reclaimed_bytes;
    int64_t counted_bytes;
    int64_t counted_ns;
    int64_t background_bytes;
    int64_t freerun_bytes;
    int64_t setpoint_bytes;
    int64_t limit_bytes;
} view_group_t;

typedef struct {
    int64_t heap_bytes;
    int64_t reclaimed_bytes;
} view_memory_t;

typedef struct {
    int64_t block_bytes;
    int64_t dirty;
    int64_t each;
    int64_t cursor;
    int64_t passes;
    int64_t skipped;
    int64_t flushed;
} view_buffers_t;

typedef struct {
    int64_t kind; // buffer_kind_t
    int64_t task;
    int64_t file;
    int64_t block;
    int64_t skip; // skip_t
    int64_t vnode_owner;
} view_buffer_t;

typedef struct {
    int64_t file;
    int64_t task;
    int64_t owner;
    int64_t wanted; // buffer_kind_t
    int64_t wanted_block;
    int64_t seek_from;
    int64_t cluster_first;
    int64_t cluster_blocks;
    int64_t cluster_room;
    int64_t event; // cluster_event_t
    int64_t event_block;
    int64_t closed_first;
    int64_t closed_blocks;
    int64_t closed_rule; // rule_t
    int64_t closed_ns;
    int64_t forgotten_first;
    int64_t forgotten_blocks;
} view_vnode_t;

typedef struct {
    int64_t block;
    int64_t cached;
    int64_t dirty;
    int64_t in_flight;
} view_block_t;

typedef struct {
    int64_t device;
    int64_t op;
    int64_t estimate;
    int64_t completed;
    int64_t busy_ns;
    int64_t queued;
    int64_t goal;
} view_estimator_t;

typedef struct {
    int64_t estimator;
    int64_t at_ns;
    int64_t kind; // sample_t
    int64_t completed;
    int64_t busy_ns;
    int64_t estimate;
    int64_t verdict; // poll_t
    int64_t queued;
    int64_t flushed;
} view_poll_t;

typedef struct {
    int64_t buffer_bytes;
    int64_t buffers;
    int64_t separate_lists;
    int64_t oldest_ns;
    int64_t owner;
    int64_t deep_thread;
    int64_t deep_device;
    int64_t deep_listed;
    int64_t deep_steps;
    int64_t deep_taken;
    int64_t deep_ns;
} view_lru_t;

typedef struct {
    int64_t thread;
    int64_t device;
    int64_t sent_to;
    int64_t listed;
    int64_t start;
    int64_t steps;
    int64_t taken;
    int64_t began_ns;
    int64_t ends_ns;
} view_turn_t;

typedef struct {
    int64_t acquisitions;
    int64_t contended;
    int64_t hold_ns;
} view_request_lock_t;

typedef struct {
    int64_t thread;
} view_submitter_t;

typedef struct {
    int64_t level_bytes;
    int64_t ratio;
} view_curve_t;

typedef struct {
    int64_t thread;
    int64_t group;
    int64_t at_ns;
    int64_t dirty;
    int64_t pos_ratio;
    int64_t dirty_ratelimit;
    int64_t task_ratelimit;
    int64_t dirtied;
    int64_t period;
    int64_t think;
    int64_t min_pause;
    int64_t max_pause;
    int64_t paused;
    int64_t pause;
} view_reckoning_t;

typedef struct {
    int64_t counters_cpu;
    int64_t lists_cpu;
    int64_t fetched;
} view_cache_lines_t;

typedef struct {
    int64_t device;
    int64_t group;
    int64_t thread;
    int64_t rule; // rule_t
    int64_t cause_actor;
    int64_t cause_object;
    int64_t cause_value;
    int64_t cause_limit;
    int64_t file;
    int64_t turn_bytes;
    int64_t turn_done_bytes;
    int64_t next_wake_ns;
    int64_t listed_files;
    int64_t foreground;
    int64_t ratelimit_bytes_s;
    int64_t share_bytes;
    int64_t estimate_bytes_s;
} view_flusher_t;

typedef struct {
    int64_t device;
    int64_t group;
    int64_t list; // file_list_t
    int64_t file;
    int64_t task;
    int64_t copy;
    int64_t dirty_bytes;
    int64_t dirtied_ns;
} view_listed_t;

typedef struct {
    int64_t device;
    int64_t number;
    int64_t at_work;
    int64_t latest_ns;
    int64_t total;
} view_rule_t;

typedef struct {
    int64_t device;
    int64_t number;
    int64_t value;
} view_variable_t;

typedef struct {
    int64_t device;
    int64_t thread;
    int64_t running;
    int64_t committed;
    int64_t committing;
    int64_t files;
    int64_t file_task;
    int64_t waiters;
    int64_t due_ns;
} view_journal_t;

typedef struct {
    int64_t device;
    int64_t small;
    int64_t running;
    int64_t running_blocks;
    int64_t since_ns;
    int64_t due_ns;
    int64_t committing;
    int64_t phase; // commit_phase_t
    int64_t recoverable;
    int64_t log_blocks;
    int64_t log_used;
} view_ext4_t;

typedef struct {
    int64_t device;
    int64_t task;
    int64_t thread;
    int64_t commits;
    int64_t flushes;
    int64_t began_ns;
    int64_t data_ns;
    int64_t log_ns;
    int64_t flush_ns;
    int64_t ended_ns;
} view_fsync_t;

typedef struct {
    int64_t at; // fs_station_t
    int64_t kind; // fact_kind_t
    int64_t from;
    int64_t until;
    int64_t inode;
    int64_t directory;
    int64_t name;
    int64_t number;
    int64_t links;
    int64_t first;
    int64_t blocks;
    int64_t place;
    int64_t unwritten;
} view_fact_t;

typedef struct {
    int64_t at; // fs_station_t
    int64_t kind; // buffer_kind_t
    int64_t home;
    int64_t file;
    int64_t number;
    int64_t block;
    int64_t version;
    int64_t dirty;
    int64_t logged;
    int64_t role; // log_role_t
    int64_t transaction;
    int64_t request;
} view_fs_block_t;

typedef struct {
    int64_t device;
    int64_t group;
    int64_t limit_bytes_s;
    int64_t limit_iops;
    int64_t holding;
    int64_t passing;
    int64_t held_bytes;
    int64_t passed_ns;
    int64_t passed_bytes;
} view_io_max_t;

typedef struct {
    int64_t device;
    int64_t in_flight;
    int64_t limit;
    int64_t step;
    int64_t waiters;
    int64_t slow_read_ns;
} view_wbt_t;

typedef struct {
    int64_t device;
    int64_t phase; // flash_phase_t
    int64_t sector;
    int64_t done_permille;
    int64_t flushes;
    int64_t erases;
} view_flash_t;

typedef struct {
    int64_t device;
    int64_t sector;
    int64_t slot;
    int64_t kind; // buffer_kind_t
    int64_t written;
    int64_t changed;
    int64_t erases;
} view_sector_t;

typedef struct {
    int64_t device;
    int64_t unstable_bytes;
    int64_t bytes;
    int64_t began_ns;
    int64_t ends_ns;
    int64_t commits;
} view_commit_t;

typedef struct {
    int64_t device;
    int64_t unit_pages;
    int64_t block_units;
    int64_t blocks;
    int64_t units;
    int64_t live_units;
    int64_t in_use;
    int64_t high;
    int64_t current;
    int64_t phase; // ssd_phase_t
    int64_t block;
    int64_t unit;
    int64_t to_unit;
    int64_t count;
    int64_t began_ns;
    int64_t ends_ns;
    int64_t victim;
    int64_t tidying;
    int64_t host_pages;
    int64_t programs;
    int64_t reads;
    int64_t copied_pages;
    int64_t erases;
    int64_t most_erases;
    int64_t recent_cleaning_permille;
} view_ftl_t;

typedef struct {
    int64_t device;
    int64_t block;
    int64_t began_ns;
    int64_t ends_ns;
    int64_t erased_ns;
} view_die_t;

typedef struct {
    int64_t device;
    int64_t block;
    int64_t used;
    int64_t erases;
    int64_t live;
    int64_t written;
} view_flash_block_t;

typedef struct {
    int64_t device;
    int64_t block;
    int64_t units;
    int64_t live;
    int64_t stale;
    int64_t logical;
    int64_t version;
} view_flash_cell_t;

typedef struct {
    int64_t device;
    int64_t blocks;
    int64_t most_erases;
} view_flash_tier_t;

typedef struct {
    int64_t device;
    int64_t pieces;
    int64_t op; // op_t
    int64_t recent_busy_permille;
    int64_t angle;
    int64_t transfer_ns;
} view_member_t;

typedef struct {
    int64_t device;
    int64_t bytes;
    int64_t leaving_bytes;
    int64_t oldest_ns;
    int64_t blocked;
    int64_t flushing;
    int64_t flushes;
    int64_t stored_bytes;
    int64_t recent_bytes_s;
    int64_t recent_busy_permille;
} view_drive_cache_t;

typedef struct {
    int64_t now_ns;
    int64_t status; // status_t
    int64_t full_device;
    int64_t events;
    int64_t written_bytes;
    int64_t peak_bytes;
    int64_t at_risk_bytes;
    int64_t lost_bytes;
    int64_t safe_bytes;
    int64_t grain_ns;
    int64_t pauses;
    int64_t pause_p50_ns;
    int64_t pause_p99_ns;
    int64_t pause_max_ns;
    int64_t first_pause_ns;
    int64_t first_pause_level_bytes;
    int64_t all_durable_ns;
    int64_t stall_p50_ns;
    int64_t stall_max_ns;
} report_run_t;

typedef struct {
    int64_t device;
    int64_t writes;
    int64_t reads;
    int64_t written_bytes;
    int64_t read_bytes;
    int64_t busy_ns;
    int64_t seeks;
    int64_t unsaved_bytes;
    int64_t writeback_bytes;
    int64_t estimate_bytes_s;
    int64_t flushes;
    int64_t erases;
    int64_t most_erases;
    int64_t completion_ns;
    int64_t cleaning_ns;
    int64_t host_pages;
    int64_t programs;
    int64_t flash_reads;
    int64_t copied_pages;
    int64_t flash_full;
} report_device_t;

typedef struct {
    int64_t length_ns;
    int64_t count;
} report_pauses_t;

typedef struct {
    int64_t counter; // counter_t
    int64_t value;
} report_counter_t;

typedef struct {
    int64_t role; // role_t
    int64_t device;
    int64_t running_ns;
    int64_t write_requests;
} report_daemon_t;

typedef struct {
    int64_t task;
    int64_t call; // call_t
    int64_t count;
    int64_t p50_ns;
    int64_t p99_ns;
    int64_t max_ns;
    int64_t total_ns;
    int64_t max_since_ns;
    int64_t max_thread;
} report_call_t;

typedef struct {
    int64_t task;
    int64_t state; // thread_state_t
    int64_t rule; // rule_t
    int64_t syncing;
    int64_t ns;
} report_time_t;

typedef struct {
    int64_t task;
    int64_t call; // call_t
    int64_t state; // thread_state_t
    int64_t rule; // rule_t
    int64_t via; // rule_t
    int64_t work; // rule_t
    int64_t behind;
    int64_t behind_op; // op_t
    int64_t ns;
} report_delay_t;

typedef struct {
    int64_t file;
    int64_t task;
    int64_t copy;
    int64_t number;
    int64_t device;
    int64_t size_bytes;
    int64_t safe_bytes;
    int64_t lost_bytes;
    int64_t reverted_bytes;
    int64_t synced_bytes;
    int64_t holes;
    int64_t newest_safe_ns;
    int64_t oldest_lost_ns;
} report_fate_t;

typedef struct {
    int64_t file;
    int64_t first_block;
    int64_t safe_bytes;
    int64_t lost_bytes;
} report_fate_bin_t;

typedef struct {
    int64_t thread;
    int64_t task;
    int64_t copy;
    int64_t moved_bytes;
    int64_t started_ns;
    int64_t finished_ns;
    int64_t killed_ns;
    int64_t running_ns;
    int64_t write_requests;
    int64_t read_requests;
    int64_t missed_bytes;
    int64_t call; // call_t
    int64_t call_since_ns;
} report_thread_t;

typedef struct {
    int64_t lock_class; // lock_class_t
    int64_t site; // function_t
    int64_t acquisitions;
    int64_t contended;
    int64_t releases;
    int64_t hold_ns;
    int64_t wait_ns;
    int64_t hold_max_ns;
    int64_t wait_max_ns;
    int64_t holding_ns;
    int64_t waiting_ns;
} report_lock_t;

typedef struct {
    int64_t function; // function_t
    int64_t running_ns;
    int64_t spinning_ns;
} report_function_t;

typedef struct {
    int64_t group;
    int64_t peak_bytes;
    int64_t peak_charged_bytes;
    int64_t reclaimed_bytes;
} report_group_t;

typedef struct {
    int64_t version;
    int64_t group;
    int64_t block_bitmap;
    int64_t inode_bitmap;
    int64_t inode_table;
    int64_t journal_superblock;
    int64_t log_blocks;
    int64_t log_start;
} report_ext4_t;

typedef struct {
    int64_t kind; // fact_kind_t
    int64_t from;
    int64_t until;
    int64_t inode;
    int64_t directory;
    int64_t name;
    int64_t number;
    int64_t links;
    int64_t first;
    int64_t blocks;
    int64_t place;
    int64_t unwritten;
} report_fact_t;

typedef struct {
    int64_t device;
    int64_t programming_ns;
    int64_t copying_ns;
    int64_t erasing_ns;
    int64_t reading_ns;
    int64_t latency_ns;
    int64_t busy_ns;
} report_ssd_t;

typedef struct {
    int64_t limit; // The hard limit, in pages
    int64_t setpoint; // The level aimed for, in pages
    int64_t dirty; // Pages that are dirty or being written
    int64_t bdi_setpoint; // This device's part of the setpoint
    int64_t bdi_dirty; // This device's part of dirty
    int64_t dirty_ratelimit; // The base rate for each writer, in KiB/s
    int64_t task_ratelimit; // The base rate times the position ratio, in KiB/s
    int64_t dirtied; // Pages that the writer has to pay for
    int64_t dirtied_pause; // Pages that it was allowed before this check
    int64_t paused; // Time in this call so far, in ms
    int64_t pause; // The sleep, in ms. At 0 or below there is none
    int64_t period; // What the pages should take at task_ratelimit, in ms
    int64_t think; // Time since its last pause ended, in ms
} tracepoint_balance_dirty_pages_t;

typedef struct {
    int64_t write_bw; // The device's estimated bandwidth, in KiB/s
    int64_t awrite_bw; // The same, smoothed
    int64_t dirty_rate; // How fast all its writers have dirtied lately, in KiB/s
    int64_t dirty_ratelimit; // The base rate for each writer, after this update
    int64_t task_ratelimit; // What each writer was allowed
    int64_t balanced_dirty_ratelimit; // The base rate at which the level would hold still
} tracepoint_bdi_dirty_ratelimit_t;

typedef struct {
    int64_t pause; // The sleep, in ms
} tracepoint_writeback_dirty_throttle_t;

typedef struct {
    int64_t dirty; // Pages that are dirty, and not yet being written
    int64_t writeback; // Pages being written
    int64_t unstable; // Pages that an NFS server has yet to commit
    int64_t bg_thresh; // The background threshold, in pages
    int64_t thresh; // The limit that the settings ask for, in pages
    int64_t limit; // The hard limit, which follows thresh down only slowly
    int64_t dirtied; // Pages dirtied since boot
    int64_t written; // Pages written since boot
} tracepoint_global_dirty_state_t;

#define TAG_OF_view_machine_t 0
#define TAG_OF_view_thread_t 1
#define TAG_OF_view_lock_t 2
#define TAG_OF_view_wait_t 3
#define TAG_OF_view_awaited_t 4
#define TAG_OF_view_habit_t 5
#define TAG_OF_view_task_t 6
#define TAG_OF_view_copies_t 7
#define TAG_OF_view_iozone_t 8
#define TAG_OF_view_mark_t 9
#define TAG_OF_view_file_t 10
#define TAG_OF_view_device_t 11
#define TAG_OF_view_request_t 12
#define TAG_OF_view_traffic_t 13
#define TAG_OF_view_group_t 14
#define TAG_OF_view_memory_t 15
#define TAG_OF_view_buffers_t 16
#define TAG_OF_view_buffer_t 17
#define TAG_OF_view_vnode_t 18
#define TAG_OF_view_block_t 19
#define TAG_OF_view_estimator_t 20
#define TAG_OF_view_poll_t 21
#define TAG_OF_view_lru_t 22
#define TAG_OF_view_turn_t 23
#define TAG_OF_view_request_lock_t 24
#define TAG_OF_view_submitter_t 25
#define TAG_OF_view_curve_t 26
#define TAG_OF_view_reckoning_t 27
#define TAG_OF_view_cache_lines_t 28
#define TAG_OF_view_flusher_t 29
#define TAG_OF_view_listed_t 30
#define TAG_OF_view_rule_t 31
#define TAG_OF_view_variable_t 32
#define TAG_OF_view_journal_t 33
#define TAG_OF_view_ext4_t 34
#define TAG_OF_view_fsync_t 35
#define TAG_OF_view_fact_t 36
#define TAG_OF_view_fs_block_t 37
#define TAG_OF_view_io_max_t 38
#define TAG_OF_view_wbt_t 39
#define TAG_OF_view_flash_t 40
#define TAG_OF_view_sector_t 41
#define TAG_OF_view_commit_t 42
#define TAG_OF_view_ftl_t 43
#define TAG_OF_view_die_t 44
#define TAG_OF_view_flash_block_t 45
#define TAG_OF_view_flash_cell_t 46
#define TAG_OF_view_flash_tier_t 47
#define TAG_OF_view_member_t 48
#define TAG_OF_view_drive_cache_t 49
#define TAG_OF_report_run_t 50
#define TAG_OF_report_device_t 51
#define TAG_OF_report_pauses_t 52
#define TAG_OF_report_counter_t 53
#define TAG_OF_report_daemon_t 54
#define TAG_OF_report_call_t 55
#define TAG_OF_report_time_t 56
#define TAG_OF_report_delay_t 57
#define TAG_OF_report_fate_t 58
#define TAG_OF_report_fate_bin_t 59
#define TAG_OF_report_thread_t 60
#define TAG_OF_report_lock_t 61
#define TAG_OF_report_function_t 62
#define TAG_OF_report_group_t 63
#define TAG_OF_report_ext4_t 64
#define TAG_OF_report_fact_t 65
#define TAG_OF_report_ssd_t 66

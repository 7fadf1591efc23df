// Generated from src/scenario/parts by `npm run generate`. Edit that, not this.
// clang-format off
#pragma once

#include <stdint.h>

#define DEVICES_MAX 32
#define GROUPS_MAX 16
#define STRIPES_MAX 16
#define FILES_MAX 1000000
#define SCRIPT_STEPS_MAX 10000
#define TASKS_MAX 4096
#define TIMED_EVENTS_MAX 32000
#define STATE_BUDGET_BYTES 201326592
#define POLICY_RULES_MAX 64
#define POLICY_VARIABLES_MAX 32
#define POLICY_CODE_MAX 1000
#define POLICY_STACK_MAX 32
#define POLICY_STEPS_MAX 2000
#define POLICY_TICK_MS 10
#define POLICY_ONE 1000000

typedef enum {
    KERNEL_LINUX_6_1,
    KERNEL_WRITE_THROUGH,
    KERNEL_FREEBSD_2012,
    KERNEL_FREEBSD_2000,
    KERNEL_LINUX_2_4_8,
    KERNEL_LINUX_2_4_5,
    KERNEL_LINUX_3_2,
    KERNEL_LINUX_IOLESS_2011,
    KERNEL_LINUX_3_1,
    KERNEL_LINUX_3_0,
    KERNEL_LINUX_6_12,
    KERNEL_POLICY,
    KERNEL_CHOICE_COUNT
} kernel_choice_t;

typedef enum {
    UNTIL_DURATION,
    UNTIL_DONE,
    UNTIL_DURABLE,
    UNTIL_CHOICE_COUNT
} until_choice_t;

typedef enum {
    WAKE_ORDER_LAST,
    WAKE_ORDER_FIRST,
    WAKE_ORDER_CHOICE_COUNT
} wake_order_choice_t;

typedef enum {
    FIX_NONE,
    FIX_DELAY_FULL_BLOCKS,
    FIX_PUSH_AT_BLOCK_0,
    FIX_KEEP_SINGLE_BLOCKS,
    FIX_CHOICE_COUNT
} fix_choice_t;

typedef enum {
    MOUNT_DEFAULT,
    MOUNT_SYNC,
    MOUNT_ASYNC,
    MOUNT_NOCLUSTERW,
    MOUNT_CHOICE_COUNT
} mount_choice_t;

typedef enum {
    DEVICE_FIXED,
    DEVICE_DISK,
    DEVICE_RAMDISK,
    DEVICE_FLASH,
    DEVICE_NFS,
    DEVICE_SSD,
    DEVICE_TYPE_CHOICE_COUNT
} device_type_choice_t;

typedef enum {
    SCHEDULER_SORTED,
    SCHEDULER_FIFO,
    SCHEDULER_NONE,
    SCHEDULER_MQ_DEADLINE,
    SCHEDULER_CHOICE_COUNT
} scheduler_choice_t;

typedef enum {
    CACHE_MODE_VOLATILE,
    CACHE_MODE_POWER_SAFE,
    CACHE_MODE_IGNORES_FLUSH,
    CACHE_MODE_CHOICE_COUNT
} cache_mode_choice_t;

typedef enum {
    MODE_LOG,
    MODE_DIRECT,
    MODE_CHOICE_COUNT
} mode_choice_t;

typedef enum {
    CLEANING_GREEDY,
    CLEANING_OLDEST_FIRST,
    CLEANING_ROUND_ROBIN,
    CLEANING_CHOICE_COUNT
} cleaning_choice_t;

typedef enum {
    HISTORY_NEW,
    HISTORY_FILLED,
    HISTORY_WORN_IN,
    HISTORY_CHOICE_COUNT
} history_choice_t;

typedef enum {
    TASK_WRITE,
    TASK_READ,
    TASK_COPY,
    TASK_THINK,
    TASK_SEEK,
    TASK_SCRIPT,
    TASK_IOZONE,
    TASK_TYPE_CHOICE_COUNT
} task_type_choice_t;

typedef enum {
    PATTERN_SEQUENTIAL,
    PATTERN_RANDOM,
    PATTERN_SHUFFLED,
    PATTERN_CHOICE_COUNT
} pattern_choice_t;

typedef enum {
    FINISH_EXIT,
    FINISH_FSYNC,
    FINISH_SYNC,
    FINISH_UNMOUNT,
    FINISH_CLOSE,
    FINISH_CHOICE_COUNT
} finish_choice_t;

typedef enum {
    SIGNAL_NONE,
    SIGNAL_KILL,
    SIGNAL_CHOICE_COUNT
} signal_choice_t;

typedef enum {
    PRIORITY_NORMAL,
    PRIORITY_REALTIME,
    PRIORITY_IDLE,
    PRIORITY_CHOICE_COUNT
} priority_choice_t;

typedef enum {
    SYNC_CALL_FSYNC,
    SYNC_CALL_FDATASYNC,
    SYNC_CALL_CHOICE_COUNT
} sync_call_choice_t;

typedef enum {
    IO_PRIORITY_NORMAL,
    IO_PRIORITY_IDLE,
    IO_PRIORITY_CHOICE_COUNT
} io_priority_choice_t;

typedef enum {
    JOURNAL_OFF,
    JOURNAL_ORDERED,
    JOURNAL_CHOICE_COUNT
} journal_choice_t;

typedef enum {
    SWEEP_FIX_NONE,
    SWEEP_FIX_PER_DEVICE_LISTS,
    SWEEP_FIX_RESUME_SCAN,
    SWEEP_FIX_ANY_DEVICE,
    SWEEP_FIX_CHOICE_COUNT
} sweep_fix_choice_t;

typedef enum {
    EARLY_FLUSH_OFF,
    EARLY_FLUSH_AS_POSTED,
    EARLY_FLUSH_AS_INTENDED,
    EARLY_FLUSH_CHOICE_COUNT
} early_flush_choice_t;

typedef enum {
    ESTIMATOR_SHARED,
    ESTIMATOR_MANUAL,
    ESTIMATOR_PER_DEVICE,
    ESTIMATOR_PER_DIRECTION,
    ESTIMATOR_CHOICE_COUNT
} estimator_choice_t;

typedef enum {
    PAGE_LAUNDER_STOCK,
    PAGE_LAUNDER_BY_QUEUE,
    PAGE_LAUNDER_CHOICE_COUNT
} page_launder_choice_t;

typedef enum {
    FS_FLAT,
    FS_EXT4,
    FS_TYPE_CHOICE_COUNT
} fs_type_choice_t;

typedef enum {
    DATA_ORDERED,
    DATA_WRITEBACK,
    DATA_JOURNAL,
    DATA_NO_JOURNAL,
    DATA_CHOICE_COUNT
} data_choice_t;

typedef enum {
    BUSY_OFF,
    BUSY_LATER,
    BUSY_AT_ONCE,
    BUSY_CHOICE_COUNT
} busy_choice_t;

typedef enum {
    EVICTION_EARLIEST,
    EVICTION_CHEAPEST,
    EVICTION_CHOICE_COUNT
} eviction_choice_t;

typedef enum {
    FREE_BLOCKS_AUTO,
    FREE_BLOCKS_ERASED,
    FREE_BLOCKS_UNERASED,
    FREE_BLOCKS_CHOICE_COUNT
} free_blocks_choice_t;

typedef struct {
    int64_t kernel; // Kernel
    int64_t seed; // Random seed
    int64_t duration_ns; // Longest run
    int64_t until; // Run until
    int64_t linger_ns; // And then go on for
    int64_t event_budget; // Event budget
    int64_t wait_for_completions; // Wait for completions (our reading)
    int64_t fix; // Richards's fixes
    int64_t sweep_fix; // Fixes for the rescan
    int64_t nrsync; // Buffers taken per pass
    int64_t early_flush; // Phillips's early flush
    int64_t estimator; // Bandwidth estimate
    int64_t bandwidth_sectors; // The estimate starts at
    int64_t bandwidth_sample; // The last sample was
    int64_t page_launder; // Laundering when memory is short
    int64_t policy; // Flush policy
    int64_t patience_ns; // Give up after
} run_settings_t;

typedef struct {
    int64_t dirtyable_bytes; // Memory for the cache
    int64_t cpus; // Processors
    int64_t hz; // Timer ticks a second
    int64_t copy_rate_bytes_s; // Copy speed of one CPU
    int64_t read_copy_rate_bytes_s; // Copy speed for reads
    int64_t cpu_speed; // CPU speed
    int64_t background_load; // CPU lost to interrupts
    int64_t switch_time_ns; // CPU time of a context switch
    int64_t syscall_time_ns; // CPU time of a call
    int64_t timeslice_ns; // Time slice
    int64_t wake_order; // A waking task goes
    int64_t list_lock_hold_ns; // Time under the list lock
    int64_t inode_write_time_ns; // CPU time to write back a file
    int64_t warm_shares; // Devices have been writing
    int64_t cache_overhead; // Cached pages per page of overhead
    int64_t flusher_wake_ns; // Time to wake a flusher
    int64_t flusher_wake_per_task_ns; // Extra wake time per waiting task
    int64_t idle_before_ns; // Devices were idle for
    int64_t boot_limit_permille; // Hard limit left over from boot
    int64_t dirty_inodes_guess; // The kernel's guess at dirty inodes
    int64_t full_preemption; // Preempt inside the kernel
    int64_t bdlock_remedy; // Kraus's remedy for bdlock (our reading)
    int64_t scan_time_ns; // CPU time to look at a buffer
    int64_t bufdaemon_start_ns; // bufdaemon first wakes at
    int64_t submit_time_ns; // CPU time to submit a buffer
    int64_t interrupt_interval_ns; // An unrelated interrupt every
    int64_t nbuf; // Buffers
    int64_t memory_pressure; // Memory that programs want
    int64_t skip_time_ns; // CPU time to step over a buffer
    int64_t take_time_ns; // CPU time to take a buffer
    int64_t submit_bh_time_ns; // CPU time to submit a buffer
    int64_t getblk_time_ns; // CPU time to find a buffer
    int64_t refile_time_ns; // CPU time to list a buffer
    int64_t balance_time_ns; // CPU time after each buffer
    int64_t free_list_slack_bytes; // Free memory that is not counted
    int64_t boot_limit_bytes; // Hard limit as boot left it
    int64_t group_stats_interval_ns; // Groups are counted every
    int64_t reclaim_time_ns; // CPU time to drop a page
    int64_t io_request_lock; // Simulate io_request_lock
    int64_t submit_bh_wait_ns; // Allowance for io_request_lock
    int64_t get_queue_time_ns; // CPU time to find a queue
    int64_t make_request_time_ns; // CPU time to queue a buffer
    int64_t scsi_command_time_ns; // CPU time for a SCSI command
    int64_t request_lock_streak; // Wins of io_request_lock in a row
    int64_t bounce_time_ns; // Time to fetch a line from another CPU
} machine_settings_t;

typedef struct {
    int64_t dirty_ratio; // Hard limit, as a share
    int64_t dirty_bytes; // Hard limit, in bytes
    int64_t dirty_background_ratio; // Start background writing at
    int64_t dirty_background_bytes; // Background writing, in bytes
    int64_t dirty_expire_centisecs; // Write files dirty for longer than
    int64_t dirty_writeback_centisecs; // Wake the flusher every
    int64_t hidirtybuffers; // Stop writers at
    int64_t lodirtybuffers; // Let bufdaemon rest at
    int64_t dirtybufthresh; // Dirty buffers per file
    int64_t write_behind; // Push finished clusters
    int64_t nfract; // Start writing at
    int64_t ndirty; // Buffers per round
    int64_t interval_ns; // Wake kupdate every
    int64_t age_buffer_ns; // Write buffers older than
    int64_t nfract_sync; // Hold writers back at
} sysctl_settings_t;

typedef struct {
    int64_t block_size_bytes; // Block size
    int64_t iosize_max_bytes; // Largest cluster
    int64_t mount; // Mount option
    int64_t fragmentation; // Fragmentation
    int64_t data_start_bytes; // Files start at
    int64_t sync_interval_ns; // The syncer writes after
    int64_t sync_start_ns; // Metadata is first synced at
    int64_t journal; // Journal (simplified)
    int64_t commit_interval_ns; // Commits after
    int64_t buffer_size_bytes; // Block size
    int64_t type; // File system
    int64_t data; // What the journal protects
    int64_t delalloc; // Delayed allocation
    int64_t auto_da_alloc; // Starts replacing data early
    int64_t barrier; // Barriers
    int64_t busy; // A neighbour forces commits
    int64_t timer_slack_ns; // The commit timer is late by
    int64_t last_used_ns; // Last commit before the run
    int64_t journal_size_bytes; // Size of the journal
    int64_t bio_size_bytes; // Usual room in a bio
    int64_t submit_time_ns; // Time to submit a page
} fs_settings_t;

typedef struct {
    int64_t type; // Kind of device
    int64_t rate_bytes_s; // Speed
    int64_t capacity_bytes; // Capacity
    int64_t latency_ns; // Time per request
    int64_t page_time_ns; // Time per page
    int64_t whole_requests; // Short requests cost as much as full ones
    int64_t parallel; // Requests served at once
    int64_t rpm; // Turns a minute
    int64_t seek_min_ns; // Shortest seek
    int64_t seek_max_ns; // Longest seek
    int64_t access_time_ns; // Flat cost of a jump
    int64_t completion_time_ns; // CPU time to complete 512 bytes
    int64_t sector_size_bytes; // Sector size
    int64_t cache_slots; // Sectors in the cache
    int64_t erase_time_ns; // Time to erase a sector
    int64_t program_time_ns; // CPU time to program a sector
    int64_t network_rate_bytes_s; // Speed of the network
    int64_t commit_size_bytes; // Data per COMMIT
    int64_t commit_time_ns; // Time per COMMIT
    int64_t stripes; // Drives in a RAID 0
    int64_t chunk_bytes; // RAID chunk
    int64_t queue_slots; // Slots in the I/O queue
    int64_t iops; // Requests a second
    int64_t max_request_bytes; // Largest request
    int64_t scheduler; // Order of service
    int64_t read_ahead_bytes; // Read ahead
    int64_t min_ratio_ppm; // Least share of the limit
    int64_t max_ratio_ppm; // Greatest share of the limit
    int64_t strictlimit; // Enforce the share from the start
    int64_t cache_bytes; // The drive's own cache
    int64_t cache_mode; // Kind of cache in the drive
    int64_t interface_rate_bytes_s; // Speed into that cache
    int64_t mode; // Mapping
    int64_t cleaning; // Block to clean
    int64_t spare; // Over-provisioning
    int64_t history; // Starts out
    int64_t full; // Share in use at the start
    int64_t trim; // Deleted files are trimmed
    int64_t pages_per_block; // Pages in a block
    int64_t flash_read_rate_bytes_s; // Speed of reading
    int64_t block_erase_time_ns; // Time to erase a block
    int64_t logical_pages; // Logical pages
    int64_t blocks; // Blocks
    int64_t gc_high_blocks; // Cleaning starts at
    int64_t gc_low_blocks; // Cleaning stops at
    int64_t rate_cap_bytes_s; // Cap on throughput
    int64_t queue_depth; // Requests in the drive
    int64_t command_time_ns; // Time per write into that cache
    int64_t flush_time_ns; // Time per flush
    int64_t async_depth; // Slots that writes may hold
    int64_t wbt_latency_ns; // Writeback throttling aims at
    int64_t wbt_depth; // Depth that wbt scales by
    int64_t travel_time_ns; // Time to reach the drive
    int64_t flush_latency_ns; // Time for a flush
    int64_t eviction; // Which sector makes room
    int64_t dies; // Dies that work in parallel
    int64_t erase_when_idle_ns; // Erases when idle for
    int64_t free_blocks; // Free blocks start out
} device_settings_t;

typedef struct {
    int64_t memory_max_bytes; // Memory limit
    int64_t io_max_write_bytes_s; // Limit on writing
    int64_t io_max_write_iops; // Limit on writes a second
} group_settings_t;

typedef struct {
    int64_t type; // Kind of task
    int64_t count; // Copies
    int64_t device; // Device
    int64_t own_device; // A device for each copy
    int64_t source; // Copies from
    int64_t size_bytes; // Amount
    int64_t block_bytes; // Bytes per call
    int64_t buffer_bytes; // Buffer
    int64_t write_size_bytes; // Bytes per write
    int64_t stride_bytes; // Seek stride
    int64_t positions; // Positions
    int64_t hop; // Positions per hop
    int64_t steps; // Steps
    int64_t same_contents; // Writes what is already there
    int64_t pace_bytes_s; // Pace
    int64_t pattern; // Pattern
    int64_t file_size_bytes; // File size
    int64_t invalidate; // Drops its file from the cache
    int64_t shared_file; // Copies share one file
    int64_t files; // Files for each copy
    int64_t feed_bytes_s; // Data arrives at
    int64_t feed_buffer_bytes; // Buffer for what arrives
    int64_t fsync_every; // Writes between fsyncs
    int64_t delete_every; // Writes between deletions
    int64_t finish; // After the last write
    int64_t compute_ns; // Computes for
    int64_t think_ns; // Sleeps for
    int64_t think_every; // Calls between rests
    int64_t start_ns; // Starts at
    int64_t phase; // Phase
    int64_t run_for_ns; // Stops after
    int64_t stagger_ns; // Gap between starts
    int64_t signal; // Signal
    int64_t priority; // CPU priority
    int64_t commands; // Calls
    int64_t sync_call; // Syncs with
    int64_t o_sync; // Every write is synchronous
    int64_t o_direct; // Bypasses the page cache
    int64_t io_priority; // I/O priority
    int64_t raw; // Writes to the bare device
    int64_t planted; // Start with its data dirty
    int64_t lead_permille; // Head start
    int64_t lag_bytes; // Left for the others to write
    int64_t read_share; // Share of reads
    int64_t fsync_on_close; // Syncs after each pass
    int64_t unlink; // Deletes its files at the end
    int64_t io_depth; // Calls in flight at once
    int64_t group; // Cgroup
    int64_t memory_bytes; // Memory that it allocates
    int64_t prewritten; // Its file is there already
    int64_t smallest_file_bytes; // First file size
    int64_t largest_file_bytes; // Last file size
    int64_t smallest_record_bytes; // First record size
    int64_t largest_record_bytes; // Last record size
    int64_t laggards; // Copies that are still writing
} task_settings_t;

typedef enum {
    SETTING_RUN_KERNEL,
    SETTING_RUN_SEED,
    SETTING_RUN_DURATION,
    SETTING_RUN_UNTIL,
    SETTING_RUN_LINGER,
    SETTING_RUN_EVENT_BUDGET,
    SETTING_RUN_WAIT_FOR_COMPLETIONS,
    SETTING_MACHINE_DIRTYABLE,
    SETTING_MACHINE_CPUS,
    SETTING_MACHINE_HZ,
    SETTING_MACHINE_COPY_RATE,
    SETTING_MACHINE_READ_COPY_RATE,
    SETTING_MACHINE_CPU_SPEED,
    SETTING_MACHINE_BACKGROUND_LOAD,
    SETTING_MACHINE_SWITCH_TIME,
    SETTING_MACHINE_SYSCALL_TIME,
    SETTING_MACHINE_TIMESLICE,
    SETTING_MACHINE_WAKE_ORDER,
    SETTING_MACHINE_LIST_LOCK_HOLD,
    SETTING_MACHINE_INODE_WRITE_TIME,
    SETTING_MACHINE_WARM_SHARES,
    SETTING_MACHINE_CACHE_OVERHEAD,
    SETTING_MACHINE_FLUSHER_WAKE,
    SETTING_MACHINE_FLUSHER_WAKE_PER_TASK,
    SETTING_MACHINE_IDLE_BEFORE,
    SETTING_MACHINE_BOOT_LIMIT_PERMILLE,
    SETTING_MACHINE_DIRTY_INODES_GUESS,
    SETTING_VM_DIRTY_RATIO,
    SETTING_VM_DIRTY_BYTES,
    SETTING_VM_DIRTY_BACKGROUND_RATIO,
    SETTING_VM_DIRTY_BACKGROUND_BYTES,
    SETTING_VM_DIRTY_EXPIRE_CENTISECS,
    SETTING_VM_DIRTY_WRITEBACK_CENTISECS,
    SETTING_RUN_FIX,
    SETTING_MACHINE_FULL_PREEMPTION,
    SETTING_MACHINE_BDLOCK_REMEDY,
    SETTING_MACHINE_SCAN_TIME,
    SETTING_MACHINE_BUFDAEMON_START,
    SETTING_MACHINE_SUBMIT_TIME,
    SETTING_MACHINE_INTERRUPT_INTERVAL,
    SETTING_MACHINE_NBUF,
    SETTING_VFS_HIDIRTYBUFFERS,
    SETTING_VFS_LODIRTYBUFFERS,
    SETTING_VFS_DIRTYBUFTHRESH,
    SETTING_VFS_WRITE_BEHIND,
    SETTING_FS_BLOCK_SIZE,
    SETTING_FS_IOSIZE_MAX,
    SETTING_FS_MOUNT,
    SETTING_FS_FRAGMENTATION,
    SETTING_FS_DATA_START,
    SETTING_FS_SYNC_INTERVAL,
    SETTING_FS_SYNC_START,
    SETTING_DEVICE_TYPE,
    SETTING_DEVICE_RATE,
    SETTING_DEVICE_CAPACITY,
    SETTING_DEVICE_LATENCY,
    SETTING_DEVICE_PAGE_TIME,
    SETTING_DEVICE_WHOLE_REQUESTS,
    SETTING_DEVICE_PARALLEL,
    SETTING_DEVICE_RPM,
    SETTING_DEVICE_SEEK_MIN,
    SETTING_DEVICE_SEEK_MAX,
    SETTING_DEVICE_ACCESS_TIME,
    SETTING_DEVICE_COMPLETION_TIME,
    SETTING_DEVICE_SECTOR_SIZE,
    SETTING_DEVICE_CACHE_SLOTS,
    SETTING_DEVICE_ERASE_TIME,
    SETTING_DEVICE_PROGRAM_TIME,
    SETTING_DEVICE_NETWORK_RATE,
    SETTING_DEVICE_COMMIT_SIZE,
    SETTING_DEVICE_COMMIT_TIME,
    SETTING_DEVICE_STRIPES,
    SETTING_DEVICE_CHUNK,
    SETTING_DEVICE_QUEUE_SLOTS,
    SETTING_DEVICE_IOPS,
    SETTING_DEVICE_MAX_REQUEST,
    SETTING_DEVICE_SCHEDULER,
    SETTING_DEVICE_READ_AHEAD,
    SETTING_DEVICE_MIN_RATIO,
    SETTING_DEVICE_MAX_RATIO,
    SETTING_DEVICE_STRICTLIMIT,
    SETTING_DEVICE_CACHE,
    SETTING_DEVICE_CACHE_MODE,
    SETTING_DEVICE_INTERFACE_RATE,
    SETTING_DEVICE_MODE,
    SETTING_DEVICE_CLEANING,
    SETTING_DEVICE_SPARE,
    SETTING_DEVICE_HISTORY,
    SETTING_DEVICE_FULL,
    SETTING_DEVICE_TRIM,
    SETTING_DEVICE_PAGES_PER_BLOCK,
    SETTING_DEVICE_FLASH_READ_RATE,
    SETTING_DEVICE_BLOCK_ERASE_TIME,
    SETTING_DEVICE_LOGICAL_PAGES,
    SETTING_DEVICE_BLOCKS,
    SETTING_DEVICE_GC_HIGH_BLOCKS,
    SETTING_DEVICE_GC_LOW_BLOCKS,
    SETTING_TASK_TYPE,
    SETTING_TASK_COUNT,
    SETTING_TASK_DEVICE,
    SETTING_TASK_OWN_DEVICE,
    SETTING_TASK_SOURCE,
    SETTING_TASK_SIZE,
    SETTING_TASK_BLOCK,
    SETTING_TASK_BUFFER,
    SETTING_TASK_WRITE_SIZE,
    SETTING_TASK_STRIDE,
    SETTING_TASK_POSITIONS,
    SETTING_TASK_HOP,
    SETTING_TASK_STEPS,
    SETTING_TASK_SAME_CONTENTS,
    SETTING_TASK_PACE,
    SETTING_TASK_PATTERN,
    SETTING_TASK_FILE_SIZE,
    SETTING_TASK_INVALIDATE,
    SETTING_TASK_SHARED_FILE,
    SETTING_TASK_FILES,
    SETTING_TASK_FEED,
    SETTING_TASK_FEED_BUFFER,
    SETTING_TASK_FSYNC_EVERY,
    SETTING_TASK_DELETE_EVERY,
    SETTING_TASK_FINISH,
    SETTING_TASK_COMPUTE,
    SETTING_TASK_THINK,
    SETTING_TASK_THINK_EVERY,
    SETTING_TASK_START,
    SETTING_TASK_PHASE,
    SETTING_TASK_RUN_FOR,
    SETTING_TASK_STAGGER,
    SETTING_TASK_SIGNAL,
    SETTING_TASK_PRIORITY,
    SETTING_TASK_COMMANDS,
    SETTING_TASK_SYNC_CALL,
    SETTING_TASK_O_SYNC,
    SETTING_TASK_O_DIRECT,
    SETTING_TASK_IO_PRIORITY,
    SETTING_FS_JOURNAL,
    SETTING_FS_COMMIT_INTERVAL,
    SETTING_RUN_SWEEP_FIX,
    SETTING_RUN_NRSYNC,
    SETTING_RUN_EARLY_FLUSH,
    SETTING_RUN_ESTIMATOR,
    SETTING_RUN_BANDWIDTH_SECTORS,
    SETTING_RUN_BANDWIDTH_SAMPLE,
    SETTING_RUN_PAGE_LAUNDER,
    SETTING_VM_BDFLUSH_NFRACT,
    SETTING_VM_BDFLUSH_NDIRTY,
    SETTING_VM_BDFLUSH_INTERVAL,
    SETTING_VM_BDFLUSH_AGE_BUFFER,
    SETTING_VM_BDFLUSH_NFRACT_SYNC,
    SETTING_FS_BUFFER_SIZE,
    SETTING_MACHINE_MEMORY_PRESSURE,
    SETTING_MACHINE_SKIP_TIME,
    SETTING_MACHINE_TAKE_TIME,
    SETTING_MACHINE_SUBMIT_BH_TIME,
    SETTING_MACHINE_GETBLK_TIME,
    SETTING_MACHINE_REFILE_TIME,
    SETTING_MACHINE_BALANCE_TIME,
    SETTING_TASK_RAW,
    SETTING_TASK_PLANTED,
    SETTING_TASK_LEAD_PERMILLE,
    SETTING_TASK_LAG,
    SETTING_DEVICE_RATE_CAP,
    SETTING_TASK_READ_SHARE,
    SETTING_TASK_FSYNC_ON_CLOSE,
    SETTING_TASK_UNLINK,
    SETTING_TASK_IO_DEPTH,
    SETTING_DEVICE_QUEUE_DEPTH,
    SETTING_FS_TYPE,
    SETTING_FS_DATA,
    SETTING_FS_DELALLOC,
    SETTING_FS_AUTO_DA_ALLOC,
    SETTING_FS_BARRIER,
    SETTING_FS_BUSY,
    SETTING_FS_TIMER_SLACK,
    SETTING_FS_LAST_USED,
    SETTING_DEVICE_COMMAND_TIME,
    SETTING_DEVICE_FLUSH_TIME,
    SETTING_MACHINE_FREE_LIST_SLACK,
    SETTING_MACHINE_BOOT_LIMIT,
    SETTING_TASK_GROUP,
    SETTING_GROUP_MEMORY_MAX,
    SETTING_GROUP_IO_MAX_WRITE,
    SETTING_GROUP_IO_MAX_WRITE_IOPS,
    SETTING_MACHINE_GROUP_STATS_INTERVAL,
    SETTING_MACHINE_RECLAIM_TIME,
    SETTING_TASK_MEMORY,
    SETTING_RUN_POLICY,
    SETTING_RUN_PATIENCE,
    SETTING_TASK_PREWRITTEN,
    SETTING_FS_JOURNAL_SIZE,
    SETTING_FS_BIO_SIZE,
    SETTING_FS_SUBMIT_TIME,
    SETTING_DEVICE_ASYNC_DEPTH,
    SETTING_DEVICE_WBT_LATENCY,
    SETTING_DEVICE_WBT_DEPTH,
    SETTING_DEVICE_TRAVEL_TIME,
    SETTING_DEVICE_FLUSH_LATENCY,
    SETTING_TASK_SMALLEST_FILE,
    SETTING_TASK_LARGEST_FILE,
    SETTING_TASK_SMALLEST_RECORD,
    SETTING_TASK_LARGEST_RECORD,
    SETTING_TASK_LAGGARDS,
    SETTING_MACHINE_IO_REQUEST_LOCK,
    SETTING_MACHINE_SUBMIT_BH_WAIT,
    SETTING_MACHINE_GET_QUEUE_TIME,
    SETTING_MACHINE_MAKE_REQUEST_TIME,
    SETTING_MACHINE_SCSI_COMMAND_TIME,
    SETTING_MACHINE_REQUEST_LOCK_STREAK,
    SETTING_MACHINE_BOUNCE_TIME,
    SETTING_DEVICE_EVICTION,
    SETTING_DEVICE_DIES,
    SETTING_DEVICE_ERASE_WHEN_IDLE,
    SETTING_DEVICE_FREE_BLOCKS,
    SETTING_COUNT
} setting_t;

// X(SCOPE, scope, field, min, max, step, default, 0 is allowed too, may change during a run)
#define FOR_EACH_SETTING(X) \
    X(RUN, run, kernel, 0, 11, 1, 0, false, false) \
    X(RUN, run, seed, 0, 4294967295, 1, 1, false, false) \
    X(RUN, run, duration_ns, 1000000, 86400000000000, 1, 60000000000, false, false) \
    X(RUN, run, until, 0, 2, 1, 0, false, false) \
    X(RUN, run, linger_ns, 0, 3600000000000, 1, 0, false, false) \
    X(RUN, run, event_budget, 1000, 2000000000, 1, 50000000, false, false) \
    X(RUN, run, wait_for_completions, 0, 1, 1, 0, false, false) \
    X(MACHINE, machine, dirtyable_bytes, 262144, 4398046511104, 1, 4294967296, false, false) \
    X(MACHINE, machine, cpus, 1, 64, 1, 4, false, false) \
    X(MACHINE, machine, hz, 100, 1024, 1, 250, false, false) \
    X(MACHINE, machine, copy_rate_bytes_s, 1024, 68719476736, 1, 2048000000, false, false) \
    X(MACHINE, machine, read_copy_rate_bytes_s, 1024, 68719476736, 1, 0, true, false) \
    X(MACHINE, machine, cpu_speed, 1, 100000, 1, 100, false, false) \
    X(MACHINE, machine, background_load, 0, 90, 1, 0, false, false) \
    X(MACHINE, machine, switch_time_ns, 1, 10000000, 1, 0, true, false) \
    X(MACHINE, machine, syscall_time_ns, 1, 10000000, 1, 0, true, false) \
    X(MACHINE, machine, timeslice_ns, 100000, 1000000000, 1, 4000000, false, false) \
    X(MACHINE, machine, wake_order, 0, 1, 1, 0, false, false) \
    X(MACHINE, machine, list_lock_hold_ns, 1, 10000000, 1, 200, true, false) \
    X(MACHINE, machine, inode_write_time_ns, 1, 10000000, 1, 0, true, false) \
    X(MACHINE, machine, warm_shares, 0, 1, 1, 1, false, false) \
    X(MACHINE, machine, cache_overhead, 2, 10000, 1, 0, true, false) \
    X(MACHINE, machine, flusher_wake_ns, 1000, 1000000000, 1, 20000, true, false) \
    X(MACHINE, machine, flusher_wake_per_task_ns, 1000, 1000000000, 1, 0, true, false) \
    X(MACHINE, machine, idle_before_ns, 1000000, 86400000000000, 1, 0, true, false) \
    X(MACHINE, machine, boot_limit_permille, 0, 1000, 1, 0, false, false) \
    X(MACHINE, machine, dirty_inodes_guess, 0, 10000000, 1, 11300, false, false) \
    X(SYSCTL, sysctl, dirty_ratio, 0, 100, 1, 20, true, true) \
    X(SYSCTL, sysctl, dirty_bytes, 8192, 17592186040320, 1, 0, true, true) \
    X(SYSCTL, sysctl, dirty_background_ratio, 0, 100, 1, 10, true, true) \
    X(SYSCTL, sysctl, dirty_background_bytes, 1, 17592186040320, 1, 0, true, true) \
    X(SYSCTL, sysctl, dirty_expire_centisecs, 0, 2147483647, 1, 3000, false, true) \
    X(SYSCTL, sysctl, dirty_writeback_centisecs, 0, 2147483647, 1, 500, false, true) \
    X(RUN, run, fix, 0, 3, 1, 0, false, false) \
    X(MACHINE, machine, full_preemption, 0, 1, 1, 0, false, false) \
    X(MACHINE, machine, bdlock_remedy, 0, 1, 1, 0, false, false) \
    X(MACHINE, machine, scan_time_ns, 1, 10000000, 1, 100, true, false) \
    X(MACHINE, machine, bufdaemon_start_ns, 0, 1000000000, 1, 100000000, false, false) \
    X(MACHINE, machine, submit_time_ns, 1, 10000000, 1, 1000, true, false) \
    X(MACHINE, machine, interrupt_interval_ns, 1000000, 3600000000000, 1, 100000000, true, false) \
    X(MACHINE, machine, nbuf, 1024, 100000, 1, 7168, false, false) \
    X(SYSCTL, sysctl, hidirtybuffers, 1, 100000, 1, 1812, false, true) \
    X(SYSCTL, sysctl, lodirtybuffers, 0, 100000, 1, 906, false, true) \
    X(SYSCTL, sysctl, dirtybufthresh, 0, 100000, 1, 1630, false, true) \
    X(SYSCTL, sysctl, write_behind, 0, 1, 1, 1, false, true) \
    X(FS, fs, block_size_bytes, 512, 65536, 1, 16384, false, false) \
    X(FS, fs, iosize_max_bytes, 512, 131072, 512, 131072, false, false) \
    X(FS, fs, mount, 0, 3, 1, 0, false, false) \
    X(FS, fs, fragmentation, 0, 1000, 1, 0, false, false) \
    X(FS, fs, data_start_bytes, 196608, 983040, 4096, 557056, false, false) \
    X(FS, fs, sync_interval_ns, 1000000000, 3600000000000, 1, 30000000000, true, false) \
    X(FS, fs, sync_start_ns, 0, 3600000000000, 1, 10000000000, false, false) \
    X(DEVICE, device, type, 0, 5, 1, 0, false, false) \
    X(DEVICE, device, rate_bytes_s, 1024, 68719476736, 1, 52428800, false, true) \
    X(DEVICE, device, capacity_bytes, 1048576, 1125899906842624, 1, 1099511627776, false, false) \
    X(DEVICE, device, latency_ns, 1000, 10000000000, 1, 0, true, false) \
    X(DEVICE, device, page_time_ns, 1, 1000000000, 1, 0, true, false) \
    X(DEVICE, device, whole_requests, 0, 1, 1, 0, false, false) \
    X(DEVICE, device, parallel, 1, 1024, 1, 1, false, false) \
    X(DEVICE, device, rpm, 600, 30000, 1, 7200, false, false) \
    X(DEVICE, device, seek_min_ns, 10000, 1000000000, 1, 1000000, false, false) \
    X(DEVICE, device, seek_max_ns, 10000, 1000000000, 1, 15000000, false, false) \
    X(DEVICE, device, access_time_ns, 10000, 1000000000, 1, 0, true, false) \
    X(DEVICE, device, completion_time_ns, 1, 10000000, 1, 0, true, false) \
    X(DEVICE, device, sector_size_bytes, 16384, 16777216, 1, 131072, false, false) \
    X(DEVICE, device, cache_slots, 1, 16, 1, 4, false, false) \
    X(DEVICE, device, erase_time_ns, 100000, 10000000000, 1, 550000000, false, false) \
    X(DEVICE, device, program_time_ns, 100000, 10000000000, 1, 1080000000, false, false) \
    X(DEVICE, device, network_rate_bytes_s, 1024, 68719476736, 1, 115343360, false, false) \
    X(DEVICE, device, commit_size_bytes, 4096, 68719476736, 1, 67108864, false, false) \
    X(DEVICE, device, commit_time_ns, 1000, 10000000000, 1, 10000000, true, false) \
    X(DEVICE, device, stripes, 1, 16, 1, 1, false, false) \
    X(DEVICE, device, chunk_bytes, 4096, 16777216, 1, 524288, false, false) \
    X(DEVICE, device, queue_slots, 1, 4096, 1, 128, false, false) \
    X(DEVICE, device, iops, 1, 10000000, 1, 0, true, true) \
    X(DEVICE, device, max_request_bytes, 4096, 67108864, 4096, 524288, false, false) \
    X(DEVICE, device, scheduler, 0, 3, 1, 0, false, false) \
    X(DEVICE, device, read_ahead_bytes, 4096, 67108864, 4096, 131072, true, false) \
    X(DEVICE, device, min_ratio_ppm, 0, 990000, 1, 0, false, true) \
    X(DEVICE, device, max_ratio_ppm, 0, 1000000, 1, 1000000, false, true) \
    X(DEVICE, device, strictlimit, 0, 1, 1, 0, false, true) \
    X(DEVICE, device, cache_bytes, 4096, 17179869184, 1, 0, true, false) \
    X(DEVICE, device, cache_mode, 0, 2, 1, 0, false, false) \
    X(DEVICE, device, interface_rate_bytes_s, 1024, 68719476736, 1, 576716800, false, false) \
    X(DEVICE, device, mode, 0, 1, 1, 0, false, false) \
    X(DEVICE, device, cleaning, 0, 2, 1, 0, false, false) \
    X(DEVICE, device, spare, 0, 100, 1, 7, false, false) \
    X(DEVICE, device, history, 0, 2, 1, 0, false, false) \
    X(DEVICE, device, full, 0, 100, 1, 100, false, false) \
    X(DEVICE, device, trim, 0, 1, 1, 1, false, false) \
    X(DEVICE, device, pages_per_block, 1, 65536, 1, 1024, false, false) \
    X(DEVICE, device, flash_read_rate_bytes_s, 1024, 68719476736, 1, 524288000, false, false) \
    X(DEVICE, device, block_erase_time_ns, 10000, 10000000000, 1, 3000000, false, false) \
    X(DEVICE, device, logical_pages, 1, 1048576, 1, 0, true, false) \
    X(DEVICE, device, blocks, 1, 1048576, 1, 0, true, false) \
    X(DEVICE, device, gc_high_blocks, 1, 1048576, 1, 0, true, false) \
    X(DEVICE, device, gc_low_blocks, 0, 1048576, 1, 0, false, false) \
    X(TASK, task, type, 0, 6, 1, 0, false, false) \
    X(TASK, task, count, 0, 4096, 1, 1, false, false) \
    X(TASK, task, device, 0, 31, 1, 0, false, false) \
    X(TASK, task, own_device, 0, 1, 1, 0, false, false) \
    X(TASK, task, source, 0, 31, 1, 0, false, false) \
    X(TASK, task, size_bytes, 1, 1125899906842624, 1, 0, true, false) \
    X(TASK, task, block_bytes, 1, 1073741824, 1, 1048576, false, false) \
    X(TASK, task, buffer_bytes, 1, 1073741824, 1, 131072, false, false) \
    X(TASK, task, write_size_bytes, 1, 16777216, 1, 8192, false, false) \
    X(TASK, task, stride_bytes, 1, 1073741824, 1, 8192, false, false) \
    X(TASK, task, positions, 1, 100000, 1, 8, false, false) \
    X(TASK, task, hop, 1, 100000, 1, 3, false, false) \
    X(TASK, task, steps, 1, 100000000, 1, 10000, false, false) \
    X(TASK, task, same_contents, 0, 1, 1, 0, false, false) \
    X(TASK, task, pace_bytes_s, 1, 68719476736, 1, 0, true, false) \
    X(TASK, task, pattern, 0, 2, 1, 0, false, false) \
    X(TASK, task, file_size_bytes, 1, 1125899906842624, 1, 0, true, false) \
    X(TASK, task, invalidate, 0, 1, 1, 0, false, false) \
    X(TASK, task, shared_file, 0, 1, 1, 0, false, false) \
    X(TASK, task, files, 1, 1000000, 1, 1, false, false) \
    X(TASK, task, feed_bytes_s, 1024, 68719476736, 1, 0, true, false) \
    X(TASK, task, feed_buffer_bytes, 1024, 1073741824, 1, 262144, false, false) \
    X(TASK, task, fsync_every, 1, 1000000000, 1, 0, true, false) \
    X(TASK, task, delete_every, 1, 1000000000, 1, 0, true, false) \
    X(TASK, task, finish, 0, 4, 1, 0, false, false) \
    X(TASK, task, compute_ns, 1000, 3600000000000, 1, 0, true, false) \
    X(TASK, task, think_ns, 1000, 86400000000000, 1, 0, true, false) \
    X(TASK, task, think_every, 1, 1000000000, 1, 1, false, false) \
    X(TASK, task, start_ns, 0, 86400000000000, 1, 0, false, false) \
    X(TASK, task, phase, 0, 4096, 1, 0, false, false) \
    X(TASK, task, run_for_ns, 1000000, 86400000000000, 1, 0, true, false) \
    X(TASK, task, stagger_ns, 1000, 3600000000000, 1, 0, true, false) \
    X(TASK, task, signal, 0, 1, 1, 0, false, true) \
    X(TASK, task, priority, 0, 2, 1, 0, false, false) \
    X(TASK, task, commands, 0, 10000, 1, 0, false, false) \
    X(TASK, task, sync_call, 0, 1, 1, 0, false, false) \
    X(TASK, task, o_sync, 0, 1, 1, 0, false, false) \
    X(TASK, task, o_direct, 0, 1, 1, 0, false, false) \
    X(TASK, task, io_priority, 0, 1, 1, 0, false, false) \
    X(FS, fs, journal, 0, 1, 1, 0, false, false) \
    X(FS, fs, commit_interval_ns, 10000000, 3600000000000, 1, 5000000000, false, false) \
    X(RUN, run, sweep_fix, 0, 3, 1, 0, false, false) \
    X(RUN, run, nrsync, 1, 65536, 1, 32, false, false) \
    X(RUN, run, early_flush, 0, 2, 1, 0, false, false) \
    X(RUN, run, estimator, 0, 3, 1, 0, false, false) \
    X(RUN, run, bandwidth_sectors, 0, 100000000, 1, 1000, false, false) \
    X(RUN, run, bandwidth_sample, 0, 100000000, 1, 0, false, false) \
    X(RUN, run, page_launder, 0, 1, 1, 0, false, false) \
    X(SYSCTL, sysctl, nfract, 0, 100, 1, 30, false, true) \
    X(SYSCTL, sysctl, ndirty, 10, 50000, 1, 64, false, true) \
    X(SYSCTL, sysctl, interval_ns, 10000000, 600000000000, 1, 5000000000, true, true) \
    X(SYSCTL, sysctl, age_buffer_ns, 1000000000, 6000000000000, 1, 30000000000, false, true) \
    X(SYSCTL, sysctl, nfract_sync, 0, 100, 1, 60, false, true) \
    X(FS, fs, buffer_size_bytes, 512, 4096, 1, 4096, false, false) \
    X(MACHINE, machine, memory_pressure, 0, 95, 1, 0, false, false) \
    X(MACHINE, machine, skip_time_ns, 1, 1000000, 1, 68, true, false) \
    X(MACHINE, machine, take_time_ns, 1, 1000000, 1, 470, true, false) \
    X(MACHINE, machine, submit_bh_time_ns, 1, 1000000, 1, 9000, true, false) \
    X(MACHINE, machine, getblk_time_ns, 1, 1000000, 1, 13000, true, false) \
    X(MACHINE, machine, refile_time_ns, 1, 1000000, 1, 400, true, false) \
    X(MACHINE, machine, balance_time_ns, 1, 1000000, 1, 1000, true, false) \
    X(TASK, task, raw, 0, 1, 1, 0, false, false) \
    X(TASK, task, planted, 0, 1, 1, 0, false, false) \
    X(TASK, task, lead_permille, 0, 1000, 1, 0, false, false) \
    X(TASK, task, lag_bytes, 512, 1099511627776, 1, 0, true, false) \
    X(DEVICE, device, rate_cap_bytes_s, 1024, 68719476736, 1, 0, true, true) \
    X(TASK, task, read_share, 0, 99, 1, 0, false, false) \
    X(TASK, task, fsync_on_close, 0, 1, 1, 0, false, false) \
    X(TASK, task, unlink, 0, 1, 1, 0, false, false) \
    X(TASK, task, io_depth, 1, 1024, 1, 1, false, false) \
    X(DEVICE, device, queue_depth, 0, 4096, 1, 0, false, false) \
    X(FS, fs, type, 0, 1, 1, 0, false, false) \
    X(FS, fs, data, 0, 3, 1, 0, false, false) \
    X(FS, fs, delalloc, 0, 1, 1, 1, false, false) \
    X(FS, fs, auto_da_alloc, 0, 1, 1, 1, false, false) \
    X(FS, fs, barrier, 0, 1, 1, 1, false, false) \
    X(FS, fs, busy, 0, 2, 1, 0, false, false) \
    X(FS, fs, timer_slack_ns, 0, 10000000000, 1, 600000000, false, false) \
    X(FS, fs, last_used_ns, 1000000, 3600000000000, 1, 0, true, false) \
    X(DEVICE, device, command_time_ns, 1000, 1000000000, 1, 20000, false, false) \
    X(DEVICE, device, flush_time_ns, 1000, 1000000000, 1, 20000, false, false) \
    X(MACHINE, machine, free_list_slack_bytes, 4096, 1073741824, 1, 0, true, false) \
    X(MACHINE, machine, boot_limit_bytes, 4096, 4398046511104, 1, 0, true, false) \
    X(TASK, task, group, 0, 16, 1, 0, false, false) \
    X(GROUP, group, memory_max_bytes, 262144, 4398046511104, 1, 0, true, true) \
    X(GROUP, group, io_max_write_bytes_s, 4096, 68719476736, 1, 0, true, true) \
    X(GROUP, group, io_max_write_iops, 1, 10000000, 1, 0, true, true) \
    X(MACHINE, machine, group_stats_interval_ns, 10000000, 60000000000, 1, 2000000000, true, false) \
    X(MACHINE, machine, reclaim_time_ns, 10, 1000000, 1, 4000, true, false) \
    X(TASK, task, memory_bytes, 4096, 4398046511104, 1, 0, true, false) \
    X(RUN, run, policy, 0, 10000, 1, 0, false, false) \
    X(RUN, run, patience_ns, 1000000000, 86400000000000, 1, 120000000000, false, false) \
    X(TASK, task, prewritten, 0, 1, 1, 0, false, false) \
    X(FS, fs, journal_size_bytes, 1048576, 34359738368, 1, 0, true, false) \
    X(FS, fs, bio_size_bytes, 1048576, 1073741824, 1, 14680064, false, false) \
    X(FS, fs, submit_time_ns, 10, 1000000, 1, 2000, true, false) \
    X(DEVICE, device, async_depth, 1, 4096, 1, 0, true, false) \
    X(DEVICE, device, wbt_latency_ns, 1000, 60000000000, 1, 0, true, false) \
    X(DEVICE, device, wbt_depth, 1, 4096, 1, 0, true, false) \
    X(DEVICE, device, travel_time_ns, 1000, 1000000000, 1, 0, true, false) \
    X(DEVICE, device, flush_latency_ns, 1000, 1000000000, 1, 0, true, false) \
    X(TASK, task, smallest_file_bytes, 512, 1099511627776, 1, 65536, false, false) \
    X(TASK, task, largest_file_bytes, 512, 1099511627776, 1, 536870912, false, false) \
    X(TASK, task, smallest_record_bytes, 512, 1073741824, 1, 4096, false, false) \
    X(TASK, task, largest_record_bytes, 512, 1073741824, 1, 16777216, false, false) \
    X(TASK, task, laggards, 1, 4096, 1, 0, true, false) \
    X(MACHINE, machine, io_request_lock, 0, 1, 1, 0, false, false) \
    X(MACHINE, machine, submit_bh_wait_ns, 1, 1000000, 1, 5900, true, false) \
    X(MACHINE, machine, get_queue_time_ns, 1, 1000000, 1, 500, true, false) \
    X(MACHINE, machine, make_request_time_ns, 1, 1000000, 1, 2300, true, false) \
    X(MACHINE, machine, scsi_command_time_ns, 1, 1000000, 1, 21500, true, false) \
    X(MACHINE, machine, request_lock_streak, 1, 64, 1, 3, false, false) \
    X(MACHINE, machine, bounce_time_ns, 1, 1000000, 1, 0, true, false) \
    X(DEVICE, device, eviction, 0, 1, 1, 0, false, false) \
    X(DEVICE, device, dies, 1, 64, 1, 1, false, false) \
    X(DEVICE, device, erase_when_idle_ns, 1000, 3600000000000, 1, 0, true, false) \
    X(DEVICE, device, free_blocks, 0, 2, 1, 0, false, false)

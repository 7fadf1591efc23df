/**
 * Everything that crosses between C and TypeScript, written once. `npm run generate` turns it into
 * `wasm-core/abi/records.h`. Every field is a 64-bit integer; -1 means "none".
 */

import type { EnumName, Member } from './abi-enums';

import { cause, int, request, type Layout } from './abi-layout';
import { REPORT } from './abi-report';
import { STORAGE_VIEW } from './abi-storage';

export * from './abi-enums';
export { REPORT, type Layout };

/** Records that travel in plain arrays. */
export const ROWS = {
  /** One input to the engine. It takes effect before the run if `at_ns` is -1. */
  order: { at_ns: int, action: 'action', setting: int, index: int, value: int },
  trace_record: { at_ns: int, kind: 'trace_kind', actor: int, a: int, b: int, c: int },
  /**
   * Blocks of a stream, which is what one task (-1 for metadata) writes to one device, have passed a stage. With them
   * `total_bytes` have; deleted blocks come off the written. No step is left out while the grain is one block.
   */
  flow_step: {
    at_ns: int,
    stage: 'page_stage',
    task: int,
    device: int,
    total_bytes: int,
    peak_bytes: int,
    grain_bytes: int,
    block_bytes: int,
    direct: int,
    kind: 'buffer_kind',
    file: int,
    first_block: int,
    blocks: int,
    sector: int,
    version: int,
  },
  /** A sample is this head, each mark, a sample_device for each device and a sample_lane for each lane. */
  sample_head: {
    at_ns: int,
    level_bytes: int,
    least_bytes: int,
    most_bytes: int,
    written_bytes: int,
    longest_pause_ns: int,
    longest_stall_ns: int,
    at_risk_bytes: int,
    risk_age_ns: int,
  },
  sample_device: {
    written_bytes: int,
    read_bytes: int,
    writes: int,
    writing_ns: int,
    reading_ns: int,
    erasing_ns: int,
    estimate_bytes_s: int,
    committing_ns: int,
  },
  sample_lane: {
    moved_bytes: int,
    running_ns: int,
    runnable_ns: int,
    paused_ns: int,
    io_ns: int,
    lock_ns: int,
    allowed_bytes_s: int,
  },
} as const satisfies Record<string, Layout>;

/** Records that make up the View: the machine at one instant. "Recent" is about the last second. */
export const VIEW = {
  view_machine: {
    now_ns: int,
    status: 'status',
    memory_bytes: int,
    level_bytes: int,
    dirty_bytes: int,
    writeback_bytes: int,
    clean_bytes: int,
    at_risk_bytes: int,
    at_risk_since_ns: int,
    lost_bytes: int,
    bin_bytes: int,
  },
  view_mark: { mark: 'mark', bytes: int },
  /** The speed allowed to a writer (1024 is its device's base rate) if the level were this. */
  view_curve: { level_bytes: int, ratio: int },
  /** All copies of a task together. */
  view_task: {
    task: int,
    copies: int,
    started: int,
    finished: int,
    paused: int,
    writing_back: int,
    killed_ns: int,
    moved_bytes: int,
    total_bytes: int,
    recent_bytes_s: int,
    pauses: int,
  },
  view_thread: {
    thread: int,
    role: 'role',
    task: int,
    copy: int,
    device: int,
    state: 'thread_state',
    since_ns: int,
    until_ns: int,
    cpu: int,
    ...cause,
    waits_on_device: int,
    call: 'call',
    call_since_ns: int,
    call_bytes: int,
    call_done_bytes: int,
    pause_ns: int,
    pause_rule: 'rule',
    pause_value: int,
    pause_limit: int,
    allowed_bytes_s: int,
    writes_back: int,
    feed_bytes: int,
    missed_bytes: int,
    recent_bytes_s: int,
    slept_ns: int,
    recent_ns: int,
    recent_running_ns: int,
    recent_runnable_ns: int,
    recent_paused_ns: int,
    recent_io_ns: int,
    recent_lock_ns: int,
    recent_spin_ns: int,
    function: 'function',
    step: int,
  },
  /** The copies of the task in focus, twelve to a record: three bits for the state, and one if it `writes_back`.
   * An unborn copy and a finished one are both 0. */
  view_copies: { states: int },
  /**
   * How a writer's latest pause was worked out, in pages, pages a second and ticks. `pos_ratio` is out of 1024.
   * `period` is what the pages should take, and `paused` how long it had been in the same call.
   */
  view_reckoning: {
    thread: int,
    at_ns: int,
    dirty: int,
    pos_ratio: int,
    dirty_ratelimit: int,
    task_ratelimit: int,
    dirtied: int,
    period: int,
    think: int,
    min_pause: int,
    max_pause: int,
    paused: int,
    pause: int,
  },
  view_lock: { lock_class: 'lock_class', owner: int, waiters: int },
  /** One square of the cache: unsaved data in order of file and offset. `rarest_task` owns the least of it. */
  view_bin: {
    bytes: int,
    in_flight_bytes: int,
    since_ns: int,
    file: int,
    block: int,
    task: int,
    rarest_task: int,
  },
  view_file: {
    file: int,
    task: int,
    copy: int,
    device: int,
    sector: int,
    span_bytes: int,
    durable_bytes: int,
    at_risk_bytes: int,
  },
  /** `head` is the head's distance from the edge and `angle` the platter's turn, both out of 65536. */
  view_device: {
    device: int,
    rate_bytes_s: int,
    sectors: int,
    slots: int,
    writes_held: int,
    reads_held: int,
    unsaved_bytes: int,
    written_bytes: int,
    read_bytes: int,
    recent_write_bytes_s: int,
    recent_read_bytes_s: int,
    recent_busy_permille: int,
    last_read_ns: int,
    last_write_ns: int,
    head: int,
    angle: int,
    medium_bin_bytes: int,
    writes: int,
    volatile_bytes: int,
    busy_ns: int,
    plugged: int,
    writes_before_read: int,
    capped_until_ns: int,
  },
  /** One drive of a RAID 0. */
  view_member: { device: int, pieces: int, op: 'op', recent_busy_permille: int },
  /** An NFS server. `bytes` of the unstable data are in the COMMIT under way, if there is one. */
  view_commit: { device: int, unstable_bytes: int, bytes: int, began_ns: int, ends_ns: int, commits: int },
  /** Requests in service come first, then the oldest waiting reads, then the oldest waiting writes. */
  view_request: request,
  /** One square of a device: its files laid end to end. `stale_bytes` are there, but not in their latest version. */
  view_medium: {
    device: int,
    file: int,
    block: int,
    bytes: int,
    durable_bytes: int,
    stale_bytes: int,
    in_flight_bytes: int,
  },
  view_flusher: {
    device: int,
    thread: int,
    ...cause,
    file: int,
    turn_bytes: int,
    turn_done_bytes: int,
    next_wake_ns: int,
    listed_files: int,
    foreground: int,
    ratelimit_bytes_s: int,
    share_bytes: int,
    estimate_bytes_s: int,
  },
  /** A flusher's files in the order in which it will visit them. */
  view_listed: {
    device: int,
    list: 'file_list',
    file: int,
    task: int,
    copy: int,
    dirty_bytes: int,
    dirtied_ns: int,
  },
  /** `sector` is the one being erased or programmed, and `done_permille` how far that has got. */
  view_flash: {
    device: int,
    phase: 'flash_phase',
    sector: int,
    done_permille: int,
    flushes: int,
    erases: int,
  },
  /**
   * A flash sector: those in the cache, oldest first, and those written lately. `slot` is -1 for the
   * latter. Each bit of the masks stands for a thirty-second of the sector.
   */
  view_sector: {
    device: int,
    sector: int,
    slot: int,
    kind: 'buffer_kind',
    written_mask: int,
    stored_mask: int,
    changed: int,
    erases: int,
  },
  /** Counts are of buffers, and each view_buffer stands for `each`. `cursor` is how many the pass has visited, or -1. */
  view_buffers: {
    block_bytes: int,
    dirty: int,
    each: int,
    cursor: int,
    passes: int,
    skipped: int,
    flushed: int,
    qsleeps: int,
    next_wake_ns: int,
  },
  /** The dirty queue, oldest first. `vnode_owner` is the thread that holds its file's lock. */
  view_buffer: { kind: 'buffer_kind', task: int, file: int, block: int, skip: 'skip', vnode_owner: int },
  /**
   * The file of the task in focus. `block` is the one written last, and `wanted` the kind of buffer that
   * its writer last asked for. The open cluster may grow to `cluster_room` blocks. `closed_*` is the one before it.
   */
  view_vnode: {
    file: int,
    task: int,
    owner: int,
    dirty: int,
    blocks: int,
    block: int,
    wanted: 'buffer_kind',
    wanted_block: int,
    seek_from: int,
    seek_to: int,
    cluster_first: int,
    cluster_blocks: int,
    cluster_room: int,
    event: 'cluster_event',
    event_block: int,
    closed_first: int,
    closed_blocks: int,
    closed_how: 'cluster_event',
    closed_rule: 'rule',
    closed_ns: int,
    forgotten_first: int,
    forgotten_blocks: int,
  },
  /** A stretch of that file, around `block`. */
  view_block: { block: int, cached: int, dirty: int, in_flight: int, version: int, durable_version: int },
  /**
   * Linux 2.4's dirty list, in buffers. `owner` holds its lock, and if it is `walking` has made `walk_done` steps.
   * `deep_*` is the latest walk that stepped over many: it began `deep_start` places in, for `deep_device` (-1 for
   * any), and ends at `deep_ns`.
   */
  view_lru: {
    buffer_bytes: int,
    buffers: int,
    each: int,
    separate_lists: int,
    oldest_ns: int,
    owner: int,
    site: 'function',
    walking: int,
    walk_done: int,
    deep_thread: int,
    deep_device: int,
    deep_listed: int,
    deep_start: int,
    deep_steps: int,
    deep_taken: int,
    deep_ns: int,
  },
  /** `each` buffers of it, from the head. Devices get cells in proportion to their buffers there. */
  view_lru_cell: { device: int, buffers: int, file: int, block: int },
  /** One of Phillips's estimators, in sectors. `device` and `op` are -1 if it covers all. */
  view_estimator: {
    device: int,
    op: int,
    estimate: int,
    sample: int,
    transfers: int,
    queued: int,
    goal: int,
  },
  /** Its latest polls, oldest first. `busy_ns` is how long its devices worked on `completed`. */
  view_poll: {
    estimator: int,
    at_ns: int,
    kind: 'sample',
    completed: int,
    busy_ns: int,
    estimate: int,
    verdict: 'poll',
    queued: int,
    flushed: int,
  },
  ...STORAGE_VIEW,
} as const satisfies Record<string, Layout>;

/** In the engine's output each of these records follows its place in this object. */
export const TABLES = { ...VIEW, ...REPORT };

export type Decoded<L extends Layout> = {
  readonly [F in keyof L]: L[F] extends EnumName ? Member<L[F]> : number;
};
type Lists<T extends Record<string, Layout>> = { readonly [N in keyof T]: readonly Decoded<T[N]>[] };

export type Row<N extends keyof typeof TABLES> = Decoded<(typeof TABLES)[N]>;
export type TraceRecord = Decoded<typeof ROWS.trace_record>;
export type TraceKind = Member<'trace_kind'>;
export type View = Lists<typeof VIEW> & { readonly machine: Row<'view_machine'> };
export type Report = Lists<typeof REPORT> & { readonly run: Row<'report_run'> };

/** The View's records of drives' caches, SSDs, journals and who waits for what. See abi.ts. */
import { cause, int, request, type Layout } from './abi-layout';

const habit = { ...cause, began_ns: int, ended_ns: int, lately_ns: int, usual_ns: int } as const;

export const STORAGE_VIEW = {
  /** `leaving_bytes` are on their way to the medium. `blocked` commands wait for room, or for a flush to end. */
  view_drive_cache: {
    device: int,
    bytes: int,
    leaving_bytes: int,
    oldest_ns: int,
    blocked: int,
    flushing: int,
    flushes: int,
    stored_bytes: int,
    recent_bytes_s: int,
    recent_busy_permille: int,
  },
  /**
   * An SSD. A unit is what its map tracks: `unit_pages` pages. The step under way concerns `count` units of `block`
   * from `unit` on, and what it programs goes to `to_unit`. Both count from the start of the flash.
   */
  view_ftl: {
    device: int,
    unit_pages: int,
    block_units: int,
    blocks: int,
    units: int,
    live_units: int,
    in_use: int,
    high: int,
    current: int,
    phase: 'ssd_phase',
    block: int,
    unit: int,
    to_unit: int,
    count: int,
    began_ns: int,
    ends_ns: int,
    victim: int,
    host_pages: int,
    programs: int,
    reads: int,
    copied_pages: int,
    erases: int,
    most_erases: int,
    recent_cleaning_permille: int,
  },
  /** Every block of a small SSD; of a large one, the block being filled and the one being cleaned or cleaned last. */
  view_flash_block: { device: int, block: int, used: int, erases: int, live: int, written: int },
  /** Equal parts of that block, in units. If a part is one unit, `logical` is what it holds or held. */
  view_flash_cell: { device: int, block: int, units: int, live: int, stale: int, logical: int, version: int },
  /** A large SSD's blocks by their share of live units, in sixteenths. The first row has the free ones. */
  view_flash_tier: { device: int, blocks: int, most_erases: int },
  /** `files` have new data in the running transaction. `file` is the one that the commit is writing, or -1. */
  view_journal: {
    device: int,
    thread: int,
    running: int,
    committed: int,
    committing: int,
    files: int,
    file_task: int,
    waiters: int,
    due_ns: int,
  },
  /**
   * What a thread is doing, for each that is watched and each that those wait for. It waits for the thread `next`,
   * or for the view_awaited `request`, or for neither.
   */
  view_wait: {
    thread: int,
    role: 'role',
    device: int,
    state: 'thread_state',
    since_ns: int,
    until_ns: int,
    ...cause,
    work: 'rule',
    call: 'call',
    call_since_ns: int,
    next: int,
    request: int,
  },
  view_awaited: request,
  /**
   * The sorts of state that a watched thread has lately been in, the most time-consuming first. The cause, `began_ns`
   * and `ended_ns` are those of the latest that is over. `lately_ns` is a sum in which older ones count for less.
   */
  view_habit: { thread: int, state: 'thread_state', call: 'call', work: 'rule', ...habit },
  /** The same for the sorts of request that a device has served. `bytes` is their usual size. */
  view_traffic: { device: int, op: 'op', kind: 'buffer_kind', bytes: int, ...habit },
} as const satisfies Record<string, Layout>;

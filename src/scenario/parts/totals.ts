/** The records that every run has, whatever its parts: orders, the trace, samples and the report. */
import { int, type Layouts } from './layout';

/** Records that travel in plain arrays. */
export const ROWS = {
  /** One input to the engine. It takes effect before the run if `at_ns` is -1. */
  order: { at_ns: int, action: 'action', setting: int, index: int, value: int },
  trace_record: { at_ns: int, kind: 'trace_kind', actor: int, a: int, b: int, c: int },
  /**
   * Blocks of a stream, which is what one task (-1 for metadata, -2 for a journal) writes to one device, have passed a stage. With them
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
    /** Where the first was stored, on a device that chooses that itself. */
    place: int,
    version: int,
  },
  /** A sample is this head, each mark, a sample_device for each device, a sample_lane for each lane, and a sample_group for each group from the last to the first. */
  sample_head: {
    at_ns: int,
    level_bytes: int,
    writeback_bytes: int,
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
  sample_group: {
    level_bytes: int,
    dirty_bytes: int,
    writeback_bytes: int,
    charged_bytes: int,
    background_bytes: int,
    freerun_bytes: int,
    limit_bytes: int,
  },
} as const satisfies Layouts;

/** Records that make up the report: totals since the start. */
export const REPORT = {
  report_run: {
    now_ns: int,
    status: 'status',
    full_device: int,
    events: int,
    written_bytes: int,
    peak_bytes: int,
    at_risk_bytes: int,
    lost_bytes: int,
    safe_bytes: int,
    /** The times of writes are known this finely. */
    grain_ns: int,
    pauses: int,
    pause_p50_ns: int,
    pause_p99_ns: int,
    pause_max_ns: int,
    first_pause_ns: int,
    first_pause_level_bytes: int,
    all_durable_ns: int,
    stall_p50_ns: int,
    stall_max_ns: int,
  },
  report_device: {
    device: int,
    writes: int,
    reads: int,
    written_bytes: int,
    read_bytes: int,
    busy_ns: int,
    seeks: int,
    unsaved_bytes: int,
    writeback_bytes: int,
    estimate_bytes_s: int,
    flushes: int,
    erases: int,
    most_erases: int,
    completion_ns: int,
    cleaning_ns: int,
    host_pages: int,
    programs: int,
    flash_reads: int,
    copied_pages: int,
    flash_full: int,
  },
  /** How many pauses were of this length, or no more than 0.4% shorter. Only the first 512 lengths. */
  report_pauses: { length_ns: int, count: int },
  report_counter: { counter: 'counter', value: int },
  report_daemon: { role: 'role', device: int, running_ns: int, write_requests: int },
  /** fdatasync() counts as fsync(). The longest call was `max_thread`'s, and began at `max_since_ns`. */
  report_call: {
    task: int,
    call: 'call',
    count: int,
    p50_ns: int,
    p99_ns: int,
    max_ns: int,
    total_ns: int,
    max_since_ns: int,
    max_thread: int,
  },
  /** Where the time of a task's copies went. A wait of any kind has its rule, and the state `waiting_io`. It is `syncing` in calls other than read() and write(). */
  report_time: { task: int, state: 'thread_state', rule: 'rule', syncing: int, ns: int },
  /**
   * Time in one kind of call, since `Engine.watchDelays`, of the copies that have lanes. The task waited for `rule`. That came
   * down to `via`, which is another rule if the journal's thread or io.max was in between, in the course of `work`. Meanwhile
   * the drive was serving the reads or writes of the other task `behind`, or that is -1.
   */
  report_delay: {
    task: int,
    call: 'call',
    state: 'thread_state',
    rule: 'rule',
    via: 'rule',
    work: 'rule',
    behind: int,
    behind_op: 'op',
    ns: int,
  },
  /**
   * After a power cut, for the first files that lost something and then the first that did not. `number` is the file's
   * place among its copy's. `reverted_bytes` are lost, but an older version is there; `synced_bytes` are lost in spite of an fsync(). A hole is a stretch with no version on the medium, and a
   * safe one after it. `newest_safe_ns` and `oldest_lost_ns` are times of writes.
   */
  report_fate: {
    file: int,
    task: int,
    copy: int,
    number: int,
    device: int,
    size_bytes: int,
    safe_bytes: int,
    lost_bytes: int,
    reverted_bytes: int,
    synced_bytes: int,
    holes: int,
    newest_safe_ns: int,
    oldest_lost_ns: int,
  },
  /** Equal stretches of the file before it, in order. */
  report_fate_bin: { file: int, first_block: int, safe_bytes: int, lost_bytes: int },
  report_thread: {
    thread: int,
    task: int,
    copy: int,
    moved_bytes: int,
    started_ns: int,
    finished_ns: int,
    killed_ns: int,
    running_ns: int,
    write_requests: int,
    read_requests: int,
    missed_bytes: int,
    call: 'call',
    call_since_ns: int,
  },
  /**
   * A class of lock at one call site. Waits are counted at the grant and holds at the release;
   * `holding_ns` and `waiting_ns` are those still going on.
   */
  report_lock: {
    lock_class: 'lock_class',
    site: 'function',
    acquisitions: int,
    contended: int,
    releases: int,
    hold_ns: int,
    wait_ns: int,
    hold_max_ns: int,
    wait_max_ns: int,
    holding_ns: int,
    waiting_ns: int,
  },
  /** CPU time. Spinning is billed to the function that asked for the lock. */
  report_function: { function: 'function', running_ns: int, spinning_ns: int },
} as const satisfies Layouts;

/** What the versions of Linux share from 3.0 on: dirty thresholds, a flusher for each device, and pauses. */
import { InputError } from '../input-error';
import { GiB, HOUR, MiB, PAGE_BYTES } from '../settings/types';
import type { Declaration } from './declaration';
import { dirtySysctls } from './dirty-sysctls';
import { cause, int } from './layout';
import {
  counterIn,
  measures,
  ofDevices,
  onceStarted,
  percentOfCpus,
  sum,
  type Outcome,
  type Totals,
} from './measures';
import { readAhead } from './read-ahead';

const SHORT_PAUSE_NS = 2e6;

/** A column of the samples, over the second half of the run. */
function late({ samples, report }: Outcome, field: 'longest_stall_ns' | 'longest_pause_ns'): number[] {
  const time = samples('at_ns');
  return samples(field).filter((_, row) => (time[row - 1] ?? -1) >= report.run.now_ns / 2);
}

/** The median by time. One by count would be ruled by short pauses, of which hundreds fit in one long one. */
function usualLatePauseMs(outcome: Outcome): number | false {
  const sampleNs = outcome.report.run.now_ns / outcome.samples('at_ns').length;
  const pauses = late(outcome, 'longest_pause_ns')
    .filter(Boolean)
    .sort((a, b) => a - b);
  const weightOf = (ns: number): number => Math.max(ns, sampleNs);
  let left = sum(pauses, weightOf) / 2;
  const middle = pauses.find((ns) => (left -= weightOf(ns)) <= 0);
  return middle !== undefined && middle / 1e6;
}

function shortPausePercent(report: Totals): number | false {
  const zero = counterIn(report, 'zero_pauses') ?? 0;
  const short = sum(report.report_pauses, ({ length_ns, count }) =>
    length_ns <= SHORT_PAUSE_NS ? count : 0,
  );
  return report.run.pauses + zero > 0 && (100 * (short + zero)) / (report.run.pauses + zero);
}

function foregroundPercent(report: Totals): number | false {
  const submitted = ofDevices(report, 'written_bytes') + ofDevices(report, 'writeback_bytes');
  const foreground = (counterIn(report, 'foreground_pages') ?? 0) * PAGE_BYTES;
  return submitted > 0 && Math.min((100 * foreground) / submitted, 100);
}

export const linux = {
  name: 'linux',
  shares: [dirtySysctls, readAhead],
  features: ['page-cache', 'flushers', 'pauses', 'direct-io'],
  panels: ['controller', 'trace'],
  ceiling: { mark: 'limit', headroom: 6 },
  settings: {
    'machine.hz': {
      unit: 'count',
      min: 100,
      max: 1024,
      default: 250,
      label: 'Timer ticks a second',
      help: 'CONFIG_HZ. Pauses are whole ticks, so at 250 they come in steps of 4 ms.',
    },
    'machine.list_lock_hold': {
      unit: 'seconds',
      min: 1e-9,
      max: 0.01,
      zero: 'free',
      default: 2e-7,
      provenance: 'assumed',
      label: 'Time under the list lock',
      help: 'How long the lock of the dirty files’ lists is held to move one file.',
    },
    'machine.inode_write_time': {
      unit: 'seconds',
      min: 1e-9,
      max: 0.01,
      zero: 'free',
      default: 0,
      slider: [1e-6, 1e-4],
      provenance: 'assumed',
      label: 'CPU time to write back a file',
      help: 'Paid for each turn that a file gets. If it is free, a flusher needs no CPU and takes no turns at the list lock.',
    },
    'machine.cache_overhead': {
      unit: 'count',
      min: 2,
      max: 10_000,
      zero: 'none',
      default: 0,
      label: 'Cached pages per page of overhead',
      help: 'Dirtyable memory shrinks by one page for every so many pages dirtied, until the cache is full.',
    },
    'machine.flusher_wake': {
      unit: 'seconds',
      min: 1e-6,
      max: 1,
      zero: 'at once',
      default: 2e-5,
      provenance: 'assumed',
      label: 'Time to wake a flusher',
      help: 'From a writer’s call for help to the flusher starting work.',
    },
    'machine.flusher_wake_per_task': {
      unit: 'seconds',
      min: 1e-6,
      max: 1,
      zero: 'none',
      default: 0,
      label: 'Extra wake time per waiting task',
      help: 'Added for each task that is in line for a CPU. It stands in for the flusher’s own wait for one.',
    },
    'machine.idle_before': {
      unit: 'seconds',
      min: 0.001,
      max: 24 * HOUR,
      zero: 'just added',
      default: 0,
      label: 'Devices were idle for',
      help: 'Time since each device’s last bandwidth estimate and periodic flush, at the start of the run.',
    },
    'machine.dirty_inodes_guess': {
      unit: 'count',
      min: 0,
      max: 1e7,
      default: 11_300,
      provenance: 'derived',
      label: 'The kernel’s guess at dirty inodes',
      help: 'Added to the page budget of periodic flushes. Real kernels guess far too high; the default is what the recordings show.',
    },
    'TASK.io_depth': {
      types: ['write', 'read'],
      unit: 'count',
      min: 1,
      max: 1024,
      default: 1,
      slider: [1, 128],
      knownAs: 'iodepth',
      label: 'Calls in flight at once',
      help: 'With `o_direct` and without `o_sync`, it submits this many calls before it waits for one. Any other call waits for them all.',
    },
  },
  consequences: { 'TASK.o_direct': () => 'Waits for the device, but not for its cache' },
  check({ tasks }) {
    for (const { name, io_depth, o_direct, o_sync } of tasks)
      if (Number(io_depth) > 1 && (!o_direct || o_sync))
        throw new InputError(
          `${name}.io_depth (${String(io_depth)}) needs ${name}.o_direct=1 and no o_sync. Other calls are made one at a time.`,
        );
  },
  causes: {
    over_freerun: 'Unsaved bytes (value) are above the free-run mark (limit).',
    over_limit: 'Unsaved bytes (value) have reached the hard limit (limit).',
    over_share: "A device's unsaved bytes (value) are above what its share allows (limit).",
    inode_sync: 'Another thread is submitting the file.',
    sync_job: 'A flusher has yet to finish the job that sync() gave it.',
    direct_io: 'Requests that bypass the cache (value) have yet to complete.',
    over_background: 'Dirty bytes (value) are above the background threshold (limit).',
    over_background_share: "A device's dirty bytes (value) are above its share of that threshold (limit).",
    flush_all: 'Every flusher was told to write all that it has.',
  },
  events: {
    job_start: 'actor: device; a: rule; b: value; c: limit.',
    job_end: 'actor: device; a: rule; b: bytes submitted.',
    file_turn: 'actor: device; a: file; b: bytes allowed.',
  },
  enums: {
    file_list: {
      b_io: 'To be visited in this pass.',
      b_more_io: 'Had a turn and needs another.',
      b_dirty: 'Waiting, oldest first.',
    },
    role: {
      flusher: "A device's flusher, in Linux.",
    },
    lock_class: {
      list_lock: "A flusher's wb->list_lock.",
      inode_wb_list_lock: 'The same in Linux 3.0, where all devices share it.',
    },
    function: {
      mark_inode_dirty: "Puts a file on its flusher's list.",
      writeback_sb_inodes: 'Takes files from those lists, and puts them back.',
      writeback_single_inode: 'Writes one back.',
    },
    mark: {
      background: 'Flushers work above this level.',
      freerun: 'Below this level only a device with strictlimit pauses its writers.',
      setpoint: 'The level that throttling aims for.',
      limit: 'Writers stop dead at this level.',
    },
    counter: {
      balance_calls: 'Calls of balance_dirty_pages().',
      zero_pauses: 'Sleeps of no ticks that it asked for.',
      foreground_pages: 'Pages that throttled writers submitted.',
    },
  },
  spinlocks: ['list_lock', 'inode_wb_list_lock'],
  view: {
    /** A device has one for the root group, which comes first, and one for each other group that has files on it. */
    view_flusher: {
      device: int,
      group: int,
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
      group: int,
      list: 'file_list',
      file: int,
      task: int,
      copy: int,
      dirty_bytes: int,
      dirtied_ns: int,
    },
  },
  metrics: [
    measures((outcome) => (outcome.report.run.stall_max_ns > 0 ? [outcome] : []), {
      stall_p50_ms: ({ report }) => report.run.stall_p50_ns / 1e6,
      stall_max_ms: ({ report }) => report.run.stall_max_ns / 1e6,
      settled_stall_max_ms: (outcome) => Math.max(0, ...late(outcome, 'longest_stall_ns')) / 1e6,
      settled_pause_ms: usualLatePauseMs,
    }),
    measures(onceStarted, {
      short_pause_pct: ({ report }) => shortPausePercent(report),
      balance_calls_per_s: ({ report }) =>
        (counterIn(report, 'balance_calls') ?? 0) / (report.run.now_ns / 1e9),
      foreground_pct: ({ report }) => foregroundPercent(report),
      disk_mib_s: ({ report }) => ofDevices(report, 'written_bytes') / MiB / (report.run.now_ns / 1e9),
      seeks_per_gib: ({ report, has }) => {
        const written = ofDevices(report, 'written_bytes');
        return has('seeks') && written > 0 && (ofDevices(report, 'seeks') * GiB) / written;
      },
      spin_cpu_pct: (outcome) =>
        percentOfCpus(
          outcome,
          sum(outcome.profile, (line) => line.spinningNs),
        ),
      system_cpu_pct: (outcome) =>
        percentOfCpus(
          outcome,
          sum(outcome.profile, (line) => (line.name === 'user' ? 0 : line.runningNs + line.spinningNs)),
        ),
    }),
  ],
} as const satisfies Declaration;

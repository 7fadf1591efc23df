/** Files and their pages in memory, and what of them is safe. Every kernel builds on these. */
import { formatBytes } from '../format';
import { GiB, KiB, MiB, TiB } from '../settings/types';
import type { Declaration } from './declaration';
import { int } from './layout';
import { always, lateMean, measures, ofDevices, type Outcome, type Totals } from './measures';

const percentOfMemory = ({ setup }: Outcome, bytes: number): number =>
  bytes / (Number(setup.machine.dirtyable) / 100);

/** A call that is still stuck when the run ends counts with its time so far. */
export const longestMs = (
  { run, report_call, report_thread }: Totals,
  counts: (call: string) => boolean,
): number =>
  Math.max(
    ...report_call.filter((row) => counts(row.call)).map((row) => row.max_ns),
    ...report_thread.filter((row) => counts(row.call)).map((row) => run.now_ns - row.call_since_ns),
  ) / 1e6;

export const pageCache = {
  name: 'page-cache',
  settings: {
    'machine.dirtyable': {
      unit: 'bytes',
      min: 256 * KiB,
      max: 4 * TiB,
      default: 4 * GiB,
      slider: [64 * MiB, 256 * GiB],
      label: 'Memory for the cache',
      help: 'Free memory plus file pages, which is less than RAM. The dirty ratios are shares of it.',
    },
  },
  consequences: {
    'machine.dirtyable': ({ value, facts }) =>
      formatBytes(value) + (facts ? `, with the hard limit at ${formatBytes(facts.limit)}` : ''),
  },
  causes: {
    memory_full: 'Unsaved bytes (value) fill all dirtyable memory (limit).',
    page_writeback: "A file's pages are being written (value, in bytes).",
    page_read: "A file's pages are being read (value, in bytes).",
    expired: 'A periodic wake-up looks for files older than the expiry (limit, in ns).',
    direct: 'The file was opened with O_DIRECT.',
    read: 'A task needs pages that are not cached.',
  },
  events: {
    pause: 'actor: thread; a: length asked for, in ns; b: rule; c: unsaved bytes.',
    first_pause: 'actor: thread; a: task; b: rule; c: length in ns. No copy of this task was paused before.',
    page_step:
      'actor: thread; a: page stage; b: version; c: rule. Of the watched page, and not part of the hash.',
  },
  enums: {
    page_stage: {
      written: 'A write() changed it.',
      submitted: 'It was put in a request.',
      started: 'The device began on that.',
      completed: 'The device said that it was done.',
      stored: 'It was safe from a power cut.',
      deleted: 'Its file was deleted.',
      rewritten: 'A write() changed it while it was still dirty.',
      superseded: "A newer version took its place in the device's cache.",
      taken: 'Its file system put it under writeback, ahead of submitting it.',
      cleaned: 'Its file system ended that, once all that it had taken with it was done.',
    },
    lock_class: {
      inode_lock: "A file's i_rwsem.",
    },
    function: {
      copy_from_user: 'Copies data into the cache.',
      copy_to_user: 'Copies data out of it.',
      write: 'write(), which locks its file.',
      unlink: 'Deletes a file.',
      fsync: 'Writes a file and waits for it.',
      getblk: 'Finds a buffer.',
    },
  },
  view: {
    view_mark: { mark: 'mark', bytes: int },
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
  },
  metrics: [
    measures(always, {
      elapsed_s: ({ report }) => report.run.now_ns / 1e9,
      bytes_written: ({ report }) => report.run.written_bytes,
      device_writes: ({ report }) => ofDevices(report, 'writes'),
      device_bytes_written: ({ report }) => ofDevices(report, 'written_bytes'),
      longest_write_ms: ({ report }) => longestMs(report, (call) => call === 'write'),
      longest_call_ms: ({ report }) => longestMs(report, (call) => call !== 'none'),
      peak_dirty_bytes: ({ report }) => report.run.peak_bytes,
      mean_dirty_pct: (outcome) =>
        percentOfMemory(outcome, lateMean(outcome, outcome.samples('level_bytes'))),
      lost_bytes: ({ report }) => report.run.status === 'power_cut' && report.run.lost_bytes,
      all_durable_s: ({ report }) => report.run.all_durable_ns / 1e9,
      pause_count: ({ report }) => report.run.pauses,
    }),
    measures((outcome) => (outcome.report.run.pauses > 0 ? [outcome] : []), {
      pause_p50_ms: ({ report }) => report.run.pause_p50_ns / 1e6,
      pause_p99_ms: ({ report }) => report.run.pause_p99_ns / 1e6,
      pause_max_ms: ({ report }) => report.run.pause_max_ns / 1e6,
      first_pause_s: ({ report }) => report.run.first_pause_ns / 1e9,
      first_pause_dirty_pct: (outcome) =>
        percentOfMemory(outcome, outcome.report.run.first_pause_level_bytes),
    }),
    measures(always, {
      peak_at_risk_bytes: ({ samples }) => Math.max(...samples('at_risk_bytes')),
      oldest_at_risk_s: ({ samples }) => Math.max(...samples('risk_age_ns')) / 1e9,
      safe_bytes: ({ report }) => report.run.safe_bytes,
    }),
  ],
} as const satisfies Declaration;

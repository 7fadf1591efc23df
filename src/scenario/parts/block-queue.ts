/** What every device has: a speed, a size, and a queue of requests in front of it. */
import { formatSeconds } from '../format';
import { GiB, KiB, MiB, PAGE_BYTES, TiB } from '../settings/types';
import type { Declaration } from './declaration';
import { habit, int, request } from './layout';
import { measures } from './measures';

export const blockQueue = {
  name: 'block-queue',
  settings: {
    'DEVICE.rate': {
      unit: 'rate',
      min: KiB,
      max: 64 * GiB,
      default: 50 * MiB,
      slider: [MiB, GiB],
      live: true,
      provenance: 'assumed',
      label: 'Speed',
      help: 'How fast data moves to or from the medium.',
    },
    'DEVICE.capacity': {
      unit: 'bytes',
      min: MiB,
      max: 1024 * TiB,
      default: TiB,
      slider: [GiB, 16 * TiB],
      label: 'Capacity',
      help: 'Divided among the files at the start. The run stops if a file outgrows its part.',
    },
    'DEVICE.latency': {
      unit: 'seconds',
      min: 1e-6,
      max: 10,
      zero: 'none',
      default: 0,
      provenance: 'assumed',
      label: 'Time per request',
      help: 'Added to every request, whatever its size.',
    },
    'DEVICE.queue_slots': {
      unit: 'count',
      min: 1,
      max: 4096,
      default: 128,
      slider: [1, 256],
      label: 'Slots in the I/O queue',
      help: 'Write requests that may be queued or in service; reads have as many again, unless the scheduler shares them. With none free, the submitter waits.',
    },
    'DEVICE.queue_depth': {
      unit: 'count',
      min: 0,
      max: 4096,
      default: 0,
      slider: [0, 64],
      label: 'Requests in the drive',
      help: 'Requests that the drive itself holds. It serves them in order, and the scheduler can no longer put others first. With 0 it holds only those that it is serving.',
    },
    'DEVICE.max_request': {
      unit: 'bytes',
      min: PAGE_BYTES,
      max: 64 * MiB,
      multipleOf: PAGE_BYTES,
      default: 512 * KiB,
      slider: [PAGE_BYTES, 4 * MiB],
      label: 'Largest request',
      help: 'Neighbouring pages merge into one request up to this size (max_sectors_kb).',
    },
  },
  consequences: {
    'DEVICE.queue_slots': ({ value, owner, lastingRate }) =>
      `Full of large writes, it holds ${formatSeconds((value * Number(owner.max_request)) / lastingRate(owner.name))} of work`,
    'DEVICE.rate': ({ value, facts }) =>
      facts
        ? `Drains the hard limit in ${formatSeconds(facts.limit / value)}`
        : `1 GiB takes ${formatSeconds(GiB / value)}`,
  },
  causes: {
    queue_full: "A device's requests (value) fill its queue (limit).",
    cache_flush: 'A device is emptying its own cache.',
    trim: 'Data is no longer wanted.',
  },
  events: {
    io_submit: 'actor: device; a: sector; b: sectors; c: rule.',
    request_start: 'actor: device; a: op; b: bytes; c: service time in ns.',
    request_done: 'actor: device; a: op; b: bytes; c: service time in ns.',
    commit_start:
      "actor: device; a: bytes; b: duration in ns, or -1. Also for data that leaves a drive's cache.",
    commit_end: 'actor: device; a: bytes.',
  },
  enums: {
    op: {
      read: 'From the device.',
      write: 'To the device.',
    },
    buffer_kind: {
      data: "A file's contents.",
      index: "Says where a file's blocks are.",
      superblock: 'Describes the file system.',
      bitmap: 'Says which blocks are free.',
      inode: 'Describes files.',
      journal: 'Records changes to metadata.',
    },
  },
  view: {
    /** `head` is the head's distance from the edge and `angle` the platter's turn, both out of 65536. */
    view_device: {
      device: int,
      rate_bytes_s: int,
      sectors: int,
      slots: int,
      writes_held: int,
      reads_held: int,
      in_drive: int,
      keeps_order: int,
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
      writes: int,
      volatile_bytes: int,
      busy_ns: int,
      plugged: int,
      writes_before_read: int,
      capped_until_ns: int,
    },
    /** Requests in service come first, then the oldest waiting reads, then the oldest waiting writes. */
    view_request: request,
    /** Like `view_habit`, for the sorts of request that a device has served. `bytes` is their usual size. */
    view_traffic: { device: int, op: 'op', kind: 'buffer_kind', bytes: int, ...habit },
  },
  metrics: [
    measures(
      ({ report, devices }) =>
        report.report_device.flatMap((row) => {
          const device = devices[row.device];
          return device ? [{ DEVICE: device.name, device, row, runNs: report.run.now_ns }] : [];
        }),
      {
        'DEVICE.busy_pct': ({ row, runNs }) => runNs > 0 && row.busy_ns / (runNs / 100),
        'DEVICE.flushes': ({ row, device }) => Boolean(device.settings.cache) && row.flushes,
        'DEVICE.seeks': ({ row, device }) => device.has('seeks') && row.seeks,
      },
    ),
  ],
} as const satisfies Declaration;

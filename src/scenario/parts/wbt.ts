/** Linux’s writeback throttling, which bounds the writes under way so that reads stay quick. */
import { formatSeconds } from '../format';
import type { Declaration } from './declaration';
import { int } from './layout';
import { linux_6_1 } from './linux-6.1';

export const wbt = {
  name: 'wbt',
  needs: linux_6_1,
  settings: {
    'DEVICE.wbt_latency': {
      unit: 'seconds',
      min: 1e-6,
      max: 60,
      zero: 'off',
      default: 0,
      slider: [0.001, 0.5],
      knownAs: 'wbt_lat_usec',
      label: 'Writeback throttling aims at',
      help: 'While reads take longer than this, fewer writes may be under way. Linux sets 75 ms for a drive that says it rotates, and 2 ms for others. It does not watch how long a commit takes.',
    },
    'DEVICE.wbt_depth': {
      unit: 'count',
      min: 1,
      max: 4096,
      zero: 'the drive’s',
      default: 0,
      slider: [1, 256],
      label: 'Depth that wbt scales by',
      help: 'It starts by allowing this many writes, at most 16, and goes up to three quarters of it. By default it is `queue_depth`, as for SCSI and SATA, or else `queue_slots`. Other drivers give it the slots that they had at boot.',
    },
  },
  consequences: {
    'DEVICE.wbt_latency': ({ value }) =>
      value > 0
        ? `Holds writes back if reads take over ${formatSeconds(value)}`
        : 'Writes may fill the queue',
  },
  causes: {
    wbt: 'So many writes are under way (value) that writeback throttling admits no more (limit).',
  },
  view: {
    /** `limit` is for the first that waits, or else for the flusher. `step` is above 0 while slow reads keep it tight; the last took `slow_read_ns`. */
    view_wbt: { device: int, in_flight: int, limit: int, step: int, waiters: int, slow_read_ns: int },
  },
} as const satisfies Declaration;

import type { Declaration } from './declaration';
import { driveCache } from './drive-cache';
import { raid } from './raid';

export const fixed = {
  name: 'fixed',
  shares: [raid, driveCache],
  help: '`fixed` takes the same time wherever the data goes.',
  settings: {
    'DEVICE.page_time': {
      unit: 'seconds',
      min: 1e-9,
      max: 1,
      zero: 'none',
      default: 0,
      provenance: 'assumed',
      label: 'Time per page',
      help: 'Added for each 4 KiB of a request.',
    },
    'DEVICE.whole_requests': {
      unit: 'switch',
      default: false,
      label: 'Short requests cost as much as full ones',
      help: 'Every request takes the time of the largest, as on a null_blk device with a completion timer.',
    },
    'DEVICE.parallel': {
      unit: 'count',
      min: 1,
      max: 1024,
      default: 1,
      slider: [1, 32],
      label: 'Requests served at once',
      help: 'Each moves at the full speed. For a volume with one throughput for all of them, set `rate_cap`.',
    },
  },
} as const satisfies Declaration;

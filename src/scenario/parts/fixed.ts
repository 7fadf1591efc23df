import type { Declaration } from './declaration';
import { driveCache } from './drive-cache';
import { raid } from './raid';

export const fixed = {
  name: 'fixed',
  shares: [raid, driveCache],
  help: '`fixed` takes the same time wherever the data goes.',
  consequences: {
    'DEVICE.flush_latency': ({ value }) =>
      value > 0 ? 'Each commit waits for one' : 'It says that it has no cache, and gets no flushes',
  },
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
    'DEVICE.travel_time': {
      unit: 'seconds',
      min: 1e-6,
      max: 1,
      zero: 'none',
      default: 0,
      provenance: 'assumed',
      label: 'Time to reach the drive',
      help: 'A request cannot start sooner after the queue has let it go. Others are served meanwhile, so it adds to latency and costs a busy drive no throughput.',
    },
    'DEVICE.flush_latency': {
      unit: 'seconds',
      min: 1e-6,
      max: 1,
      zero: 'needs none',
      default: 0,
      slider: [1e-4, 0.1],
      provenance: 'assumed',
      label: 'Time for a flush',
      help: 'For a drive that says it has a cache, when only the cost of that matters. It gets flushes and takes FUA, but loses nothing in a power cut. With a `cache`, `flush_time` counts instead.',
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

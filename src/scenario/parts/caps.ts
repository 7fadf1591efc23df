/** The throttle of a cloud volume: so many requests and so many bytes a second. */
import { GiB, KiB, MiB } from '../settings/types';
import type { Declaration } from './declaration';

export const caps = {
  name: 'caps',
  settings: {
    'DEVICE.iops': {
      unit: 'count',
      min: 1,
      max: 1e7,
      zero: 'no cap',
      default: 0,
      slider: [10, 100_000],
      live: true,
      label: 'Requests a second',
      help: 'No request starts sooner after the last than this allows, as on a cloud volume.',
    },
    'DEVICE.rate_cap': {
      unit: 'rate',
      min: KiB,
      max: 64 * GiB,
      zero: 'no cap',
      default: 0,
      slider: [MiB, 4 * GiB],
      live: true,
      label: 'Cap on throughput',
      help: 'Reads and writes together move no faster than this, however many are served at once, as on a cloud volume.',
    },
  },
} as const satisfies Declaration;

import { requireOrdered } from '../devices';
import type { Declaration } from './declaration';
import { driveCache } from './drive-cache';
import { raid } from './raid';

export const disk = {
  name: 'disk',
  shares: [raid, driveCache],
  help: '`disk` seeks and waits for its platter.',
  features: ['seeks'],
  settings: {
    'DEVICE.rpm': {
      unit: 'count',
      min: 600,
      max: 30_000,
      default: 7200,
      provenance: 'assumed',
      label: 'Turns a minute',
      help: 'After a seek the head waits for its sector to come round.',
    },
    'DEVICE.seek_min': {
      unit: 'seconds',
      min: 1e-5,
      max: 1,
      default: 0.001,
      provenance: 'assumed',
      label: 'Shortest seek',
      help: 'From one track to the next.',
    },
    'DEVICE.seek_max': {
      unit: 'seconds',
      min: 1e-5,
      max: 1,
      default: 0.015,
      provenance: 'assumed',
      label: 'Longest seek',
      help: 'Across the whole platter. In between, time grows with the square root of the distance.',
    },
    'DEVICE.access_time': {
      unit: 'seconds',
      min: 1e-5,
      max: 1,
      zero: 'by distance and angle',
      default: 0,
      slider: [0.001, 0.02],
      label: 'Flat cost of a jump',
      help: 'Replaces the seek and the wait for the sector, for any request that does not follow on from the last.',
    },
  },
  check({ devices }) {
    for (const device of devices) requireOrdered(device, 'seek_min', 'seek_max');
  },
} as const satisfies Declaration;

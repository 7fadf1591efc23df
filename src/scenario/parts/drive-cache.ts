/** Shared by the devices that can have a write cache of their own. */
import { GiB, KiB, MiB } from '../settings/types';
import type { Declaration } from './declaration';
import { int } from './layout';

export const driveCache = {
  name: 'drive-cache',
  settings: {
    'DEVICE.cache': {
      unit: 'bytes',
      min: 4 * KiB,
      max: 16 * GiB,
      zero: 'none',
      default: 0,
      slider: [256 * KiB, GiB],
      label: 'The drive’s own cache',
      help: 'A write is reported done once it is in here. It reaches the medium later.',
    },
    'DEVICE.cache_mode': {
      unit: 'choice',
      choices: ['volatile', 'power-safe', 'ignores-flush'],
      default: 'volatile',
      label: 'Kind of cache in the drive',
      help: '`volatile` is wiped by a power cut, and emptied by a flush command. `power-safe` survives. `ignores-flush` is volatile, but answers a flush at once.',
    },
    'DEVICE.interface_rate': {
      unit: 'rate',
      min: KiB,
      max: 64 * GiB,
      default: 550 * MiB,
      slider: [10 * MiB, 8 * GiB],
      provenance: 'assumed',
      label: 'Speed into that cache',
      help: 'Each write also takes `command_time`.',
    },
    'DEVICE.command_time': {
      unit: 'seconds',
      min: 1e-6,
      max: 1,
      default: 20e-6,
      slider: [1e-5, 0.01],
      provenance: 'assumed',
      label: 'Time per write into that cache',
      help: 'Added to every write, whatever its size.',
    },
    'DEVICE.flush_time': {
      unit: 'seconds',
      min: 1e-6,
      max: 1,
      default: 20e-6,
      slider: [1e-5, 0.1],
      provenance: 'assumed',
      label: 'Time per flush',
      help: 'What a flush takes, besides emptying the cache.',
    },
  },
  consequences: {
    'DEVICE.cache_mode': {
      volatile: 'Lost with the power, unless a flush has emptied it',
      'power-safe': 'It survives a cut, so it needs no flush',
      'ignores-flush': 'Lost with the power, and it lies about flushes',
    },
  },
  view: {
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
  },
} as const satisfies Declaration;

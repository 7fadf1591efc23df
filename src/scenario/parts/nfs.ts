import { GiB, KiB, MiB, PAGE_BYTES } from '../settings/types';
import type { Declaration } from './declaration';
import { int } from './layout';

export const nfs = {
  name: 'nfs',
  features: ['remote'],
  help: '`nfs` is a server that keeps writes in memory until a COMMIT.',
  settings: {
    'DEVICE.network_rate': {
      unit: 'rate',
      min: KiB,
      max: 64 * GiB,
      default: 110 * MiB,
      slider: [MiB, GiB],
      provenance: 'assumed',
      label: 'Speed of the network',
      help: 'How fast a WRITE reaches the server’s memory. The server’s disk has the device’s `rate`.',
    },
    'DEVICE.commit_size': {
      unit: 'bytes',
      min: PAGE_BYTES,
      max: 64 * GiB,
      default: 64 * MiB,
      slider: [256 * KiB, 512 * MiB],
      provenance: 'assumed',
      label: 'Data per COMMIT',
      help: 'The client asks when this much is unstable, or when it has nothing more to send. All of it comes free at once.',
    },
    'DEVICE.commit_time': {
      unit: 'seconds',
      min: 1e-6,
      max: 10,
      zero: 'none',
      default: 0.01,
      provenance: 'assumed',
      label: 'Time per COMMIT',
      help: 'What the server’s fsync costs besides the data.',
    },
  },
  view: {
    /** An NFS server. `bytes` of the unstable data are in the COMMIT under way, if there is one. */
    view_commit: { device: int, unstable_bytes: int, bytes: int, began_ns: int, ends_ns: int, commits: int },
  },
} as const satisfies Declaration;

/** Shared by the devices of which several can make a RAID 0. */
import { LIMITS } from '../limits';
import { KiB, MiB } from '../settings/types';
import type { Declaration } from './declaration';
import { int } from './layout';

export const raid = {
  name: 'raid',
  settings: {
    'DEVICE.stripes': {
      unit: 'count',
      min: 1,
      max: LIMITS.stripes,
      default: 1,
      label: 'Drives in a RAID 0',
      help: 'Above 1, the device is an array of this many, each with the speed and capacity given here.',
    },
    'DEVICE.chunk': {
      unit: 'bytes',
      min: 4 * KiB,
      max: 16 * MiB,
      powerOfTwo: true,
      default: 512 * KiB,
      label: 'RAID chunk',
      help: 'How much goes to one drive of an array before the next has its turn.',
    },
  },
  view: {
    /** One drive of a RAID 0. `angle` is its platter's, or -1. Its latest piece begins to move at `transfer_ns`. */
    view_member: {
      device: int,
      pieces: int,
      op: 'op',
      recent_busy_permille: int,
      angle: int,
      transfer_ns: int,
    },
  },
} as const satisfies Declaration;

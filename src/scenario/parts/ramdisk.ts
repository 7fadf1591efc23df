import type { Declaration } from './declaration';
import { driver } from './driver';
import { raid } from './raid';

export const ramdisk = {
  name: 'ramdisk',
  shares: [driver, raid],
  features: ['memory-only'],
} as const satisfies Declaration;

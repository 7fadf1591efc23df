import type { Declaration } from './declaration';
import { freebsd } from './freebsd';

export const freebsd_2000 = {
  name: 'freebsd-2000',
  shares: [freebsd],
  consequences: { kernel: () => 'Clusters writes, and has no daemon for dirty buffers' },
} as const satisfies Declaration;

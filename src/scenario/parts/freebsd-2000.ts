import type { Declaration } from './declaration';
import { freebsd } from './freebsd';

export const freebsd_2000 = {
  name: 'freebsd-2000',
  shares: [freebsd],
  consequences: { kernel: () => 'No bufdaemon; layout and timers are fitted to Kraus’s board' },
} as const satisfies Declaration;

/** What the versions from 3.0 to 3.2 share. */
import type { Declaration } from './declaration';
import { linux } from './linux';

export const linux_3 = {
  name: 'linux-3',
  shares: [linux],
  settings: {
    'machine.warm_shares': {
      unit: 'switch',
      default: true,
      label: 'Devices have been writing',
      help: 'They start with their shares of the limit. Straight after boot they have none, which takes gigabytes to change.',
    },
  },
  traceFormat: { lacks: ['period', 'think'] },
} as const satisfies Declaration;

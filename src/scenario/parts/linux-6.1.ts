import type { Declaration } from './declaration';
import { dirtyState } from './dirty-state';
import { linux } from './linux';
import { ratelimit } from './ratelimit';

export const linux_6_1 = {
  name: 'linux-6.1',
  shares: [linux, ratelimit, dirtyState],
  features: ['think-time'],
  settings: {
    'machine.boot_limit_permille': {
      unit: 'count',
      min: 0,
      max: 1000,
      default: 0,
      label: 'Hard limit left over from boot',
      help: 'Thousandths by which the hard limit starts above the threshold, as more memory was free at boot. Ignored under vm.dirty_bytes.',
    },
    'DEVICE.strictlimit': {
      unit: 'switch',
      default: false,
      live: true,
      label: 'Enforce the share from the start',
      help: 'Throttles writers by this device’s own share, even while the machine has little dirty data. FUSE sets it, and since 6.2 anybody can.',
    },
  },
  consequences: { kernel: () => 'Paces writers with short pauses' },
  traceFormat: { lacks: ['unstable'], namesCgroup: true },
} as const satisfies Declaration;

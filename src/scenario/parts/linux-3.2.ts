import type { Declaration } from './declaration';
import { dirtyState } from './dirty-state';
import { linux_3 } from './linux-3';
import { ratelimit } from './ratelimit';

export const linux_3_2 = {
  name: 'linux-3.2',
  shares: [linux_3, ratelimit, dirtyState],
  consequences: { kernel: () => 'As merged: the pauses are steered, and Ctrl-C ends one' },
} as const satisfies Declaration;

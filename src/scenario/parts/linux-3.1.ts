import type { Declaration } from './declaration';
import { dirtyState } from './dirty-state';
import { linux_3_0 } from './linux-3.0';

export const linux_3_1 = {
  name: 'linux-3.1',
  shares: [linux_3_0, dirtyState],
  consequences: { kernel: () => 'The same, but the flusher takes half a second’s worth' },
} as const satisfies Declaration;

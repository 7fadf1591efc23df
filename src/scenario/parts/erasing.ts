/** Shared by the devices that are made of flash. */
import type { Declaration } from './declaration';

export const erasing = {
  name: 'erasing',
  features: ['erases'],
  events: {
    erase_start: 'actor: device; a: flash sector; b: duration in ns.',
    erase_end: 'actor: device; a: flash sector.',
  },
} as const satisfies Declaration;

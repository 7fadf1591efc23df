import type { Declaration } from './declaration';

export const fifo = {
  name: 'fifo',
  help: '`fifo` serves in order of arrival.',
  features: ['arrival-order'],
} as const satisfies Declaration;

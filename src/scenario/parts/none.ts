import type { Declaration } from './declaration';

export const noScheduler = {
  name: 'none',
  help: '`none` is Linux without a scheduler: order of arrival, with shared slots and no priorities.',
  features: ['arrival-order'],
} as const satisfies Declaration;

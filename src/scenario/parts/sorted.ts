import type { Declaration } from './declaration';

export const sorted = {
  name: 'sorted',
  help: '`sorted` sweeps upward by sector and favours reads, with deadlines.',
} as const satisfies Declaration;

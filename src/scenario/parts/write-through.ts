import type { Declaration } from './declaration';

export const writeThrough = {
  name: 'write-through',
  help: '`write-through` is the baseline with no cache.',
  causes: {
    write_through: 'There is no cache to leave the data in.',
  },
} as const satisfies Declaration;

import type { Declaration } from './declaration';

export const mqDeadline = {
  name: 'mq-deadline',
  help: '`mq-deadline` is Linux’s scheduler of that name: much like `sorted`, but reads and writes share the slots.',
} as const satisfies Declaration;

import type { Declaration } from './declaration';

export const mqDeadline = {
  name: 'mq-deadline',
  help: '`mq-deadline` is Linux’s scheduler of that name: much like `sorted`, but reads and writes share the slots.',
  settings: {
    'DEVICE.async_depth': {
      unit: 'count',
      min: 1,
      max: 4096,
      zero: 'all',
      default: 0,
      slider: [1, 256],
      label: 'Slots that writes may hold',
      help: 'The rest are kept for reads. In Linux 6.12, writing to nr_requests leaves this at the number of slots before.',
    },
  },
} as const satisfies Declaration;

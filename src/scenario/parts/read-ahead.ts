/** Shared by the kernels that fetch a sequential reader's pages in advance. */
import { KiB, MiB, PAGE_BYTES } from '../settings/types';
import type { Declaration } from './declaration';

export const readAhead = {
  name: 'read-ahead',
  settings: {
    'DEVICE.read_ahead': {
      unit: 'bytes',
      min: PAGE_BYTES,
      max: 64 * MiB,
      multipleOf: PAGE_BYTES,
      zero: 'off',
      default: 128 * KiB,
      label: 'Read ahead',
      help: 'A sequential reader’s next pages are fetched this far in advance (read_ahead_kb).',
    },
  },
  causes: {
    read_ahead: 'A sequential reader will soon need these pages.',
  },
} as const satisfies Declaration;

/** Reads that the kernel starts before anybody has asked. */
import { say } from '../words/sentence';
import type { Part } from './part';

export const readAhead = {
  causes: {
    read_ahead: {
      glyph: 'reading',
      brief: 'reads ahead',
      settings: ['DEVICE.read_ahead'],
      tell: () => ({ because: say`the data will soon be wanted` }),
      onward: () => ({ op: 'read' }),
    },
  },
} satisfies Part;

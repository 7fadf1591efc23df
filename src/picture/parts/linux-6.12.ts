/** What Linux 6.12 is modelled with, besides its cgroups and its reclaim. */
import { say, term } from '../words/sentence';
import type { Part } from './part';

export const linux_6_12 = {
  causes: {
    partial_write: {
      glyph: 'reading',
      brief: 'reads before it writes',
      settings: ['TASK.block', 'TASK.write_size', 'TASK.buffer', 'TASK.commands'],
      tell: () => ({
        because: say`it changes part of a page, and the rest has to be ${term('read', 'reading')} first`,
        note: 'whole pages of 4 KiB need no read',
      }),
      onward: () => ({ op: 'read' }),
    },
  },
} satisfies Part;

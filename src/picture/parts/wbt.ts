/** Writeback throttling: a gate before the queue, which narrows while reads are slow. */
import { plural } from '../../scenario/format';
import { say, term } from '../words/sentence';
import { toOwnWrite, type Part } from './part';

export const wbt = {
  causes: {
    wbt: {
      glyph: 'paused',
      brief: 'waits at wbt',
      settings: ['DEVICE.wbt_latency'],
      tell: ({ device, limit }) => ({
        because: say`writeback throttling keeps the queue for ${device} short, for the sake of reads`,
        line: say`${term('wbt')} admits no more writes`,
        note: `it lets ${plural(limit, 'write')} be under way`,
      }),
      onward: toOwnWrite,
    },
  },
} satisfies Part;

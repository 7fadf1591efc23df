/** A kernel without a cache. */
import { say } from '../words/sentence';
import { toWrites, type Part } from './part';

export const writeThrough = {
  causes: {
    write_through: {
      glyph: 'writing',
      brief: 'writes through',
      settings: ['kernel'],
      tell: ({ device }) => ({
        because: say`there is no cache, so every write goes all the way to ${device}`,
        line: say`there is no cache`,
      }),
      onward: toWrites,
    },
  },
} satisfies Part;

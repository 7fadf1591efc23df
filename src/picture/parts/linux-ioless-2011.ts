/** The design that was rejected in 2011: writers wait for completions. */
import { WRITE, bytes } from '../words/phrases';
import { say } from '../words/sentence';
import { toWrites, type Part } from './part';

export const linux_ioless_2011 = {
  causes: {
    completions: {
      glyph: 'writing',
      brief: 'waits for completions',
      settings: ['wait_for_completions'],
      tell: ({ device, value }) => ({
        because: say`${device} must first ${WRITE} as much as it has just added`,
        line: say`${bytes(value)} must be written first`,
        note: 'as much as it has just added',
      }),
      onward: toWrites,
    },
  },
} satisfies Part;

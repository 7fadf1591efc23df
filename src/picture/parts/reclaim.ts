/** A task that needs memory, on a machine that has nothing clean to drop. */
import { formatBytes } from '../../scenario/format';
import { UNSAVED } from '../words/phrases';
import { say } from '../words/sentence';
import { toFlusher } from './linux';
import type { Part } from './part';

export const reclaim = {
  causes: {
    direct_reclaim: {
      glyph: 'dirty',
      brief: 'waits for memory',
      settings: ['TASK.memory', 'machine.dirtyable'],
      tell: ({ value }) => ({
        because: say`it needs memory, and ${UNSAVED} data is in the way`,
        note: `${formatBytes(value)}, none of which can be dropped`,
      }),
      onward: toFlusher,
    },
  },
} satisfies Part;

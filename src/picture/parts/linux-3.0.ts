/** Linux before 3.2, where a writer over its limit sends data out itself and naps. */
import { formatBytes } from '../../scenario/format';
import { actorName } from '../words/names';
import { UNSAVED, bytes } from '../words/phrases';
import { named, say, term } from '../words/sentence';
import { LIMIT, toFlusher } from './linux';
import { toWrites, type Part } from './part';

export const linux_3_0 = {
  causes: {
    over_task_limit: {
      glyph: 'dirty',
      brief: 'is stalled',
      mark: 'limit',
      settings: LIMIT,
      tell: ({ device, value, limit }) => ({
        because: say`too much ${UNSAVED} data is waiting for ${device}`,
        line: say`${bytes(value)} is ${UNSAVED} for ${device}`,
        note: `this writer’s own limit is ${formatBytes(limit)}`,
      }),
      onward: toFlusher,
    },
    foreground: {
      glyph: 'dirty',
      brief: 'sends pages itself',
      settings: ['kernel'],
      tell: () => ({ because: say`a writer with too much ${UNSAVED} must send data out itself` }),
      onward: toWrites,
    },
  },
  news: (scene, task) =>
    task?.state === 'running' && task.thread.writes_back && !task.averaged
      ? {
          caption: say`${named(actorName(scene.run, task.thread.thread))} has too much ${UNSAVED}, so it must ${term('send', 'writing')} data out itself.`,
        }
      : undefined,
} satisfies Part;

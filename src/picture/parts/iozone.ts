/** The benchmark `iozone -A`. */
import { formatBytes } from '../../scenario/format';
import { testOf } from '../figures/iozone';
import { named, say, term } from '../words/sentence';
import type { Part } from './part';

/** From here on a pause is one of those that Righi saw later. */
const LONG_PAUSE_NS = 50e6;

export const iozone = {
  news: (scene, task) => {
    const test = task && testOf(scene, task);
    const waits = task?.state === 'paused' && task.thread.pause_ns >= LONG_PAUSE_NS;
    return test?.test === 'random_write' && waits
      ? {
          caption: say`${named(task.name)} scatters records of ${formatBytes(test.record_bytes)}, which leave memory slowly, so each ${term('pause', 'paused')} is long.`,
        }
      : undefined;
  },
} satisfies Part;

/** Shared by the versions of Linux that work out a pause from the level of unsaved data. */
import type { Declaration } from './declaration';
import { int } from './layout';

export const positionRatio = {
  name: 'position-ratio',
  features: ['position-ratio'],
  view: {
    /** The speed allowed to a writer (1024 is its device's base rate) if the level were this. */
    view_curve: { level_bytes: int, ratio: int },
    /**
     * How a writer's latest pause was worked out, in pages, pages a second and ticks. `pos_ratio` is out of 1024.
     * `period` is what the pages should take, and `paused` how long it had been in the same call.
     */
    view_reckoning: {
      thread: int,
      /** The group whose level and thresholds gave the smaller ratio, or 0 if the machine's did. */
      group: int,
      at_ns: int,
      dirty: int,
      pos_ratio: int,
      dirty_ratelimit: int,
      task_ratelimit: int,
      dirtied: int,
      period: int,
      think: int,
      min_pause: int,
      max_pause: int,
      paused: int,
      pause: int,
    },
  },
} as const satisfies Declaration;

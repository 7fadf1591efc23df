/** The tracepoint that every Linux has had since 3.1. */
import type { Declaration } from './declaration';

export const dirtyState = {
  name: 'dirty-state',
  tracepoints: {
    global_dirty_state: {
      meaning: 'The levels and thresholds, whenever they are worked out.',
      fields: {
        dirty: 'Pages that are dirty, and not yet being written',
        writeback: 'Pages being written',
        unstable: 'Pages that an NFS server has yet to commit',
        bg_thresh: 'The background threshold, in pages',
        thresh: 'The limit that the settings ask for, in pages',
        limit: 'The hard limit, which follows thresh down only slowly',
        dirtied: 'Pages dirtied since boot',
        written: 'Pages written since boot',
      },
    },
  },
} as const satisfies Declaration;

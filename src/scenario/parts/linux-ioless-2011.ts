/** Wu's patches as they were posted. */
import type { Declaration } from './declaration';
import { dirtyState } from './dirty-state';
import { linux_3 } from './linux-3';
import { positionRatio } from './position-ratio';

export const linux_ioless_2011 = {
  name: 'linux-ioless-2011',
  shares: [linux_3, positionRatio, dirtyState],
  settings: {
    wait_for_completions: {
      unit: 'switch',
      default: false,
      label: 'Wait for completions (our reading)',
      help: 'The design that the post rejects: above the setpoint, a writer waits until as many pages have completed as it has dirtied.',
    },
  },
  consequences: { kernel: () => 'Writers only sleep, with no shortest pause' },
  causes: {
    completions: 'As much as the task has dirtied (value) has yet to complete.',
  },
  tracepoints: {
    writeback_dirty_throttle: {
      meaning: "Righi's own, for the posted patch: a pause in ms.",
      fields: { pause: 'The sleep, in ms' },
      bare: true,
      silentIf: (setup) => setup.wait_for_completions === true,
    },
  },
} as const satisfies Declaration;

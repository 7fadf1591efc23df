/** Shared by the versions of Linux that steer a base rate for each device, which they have since 3.2. */
import type { Declaration } from './declaration';
import { positionRatio } from './position-ratio';

export const ratelimit = {
  name: 'ratelimit',
  shares: [positionRatio],
  features: ['ratelimit'],
  tracepoints: {
    balance_dirty_pages: {
      meaning: 'A writer above the free-run mark works out its pause.',
      ofDevice: true,
      fields: {
        limit: 'The hard limit, in pages',
        setpoint: 'The level aimed for, in pages',
        dirty: 'Pages that are dirty or being written',
        bdi_setpoint: 'This device’s part of the setpoint',
        bdi_dirty: 'This device’s part of dirty',
        dirty_ratelimit: 'The base rate for each writer, in KiB/s',
        task_ratelimit: 'The base rate times the position ratio, in KiB/s',
        dirtied: 'Pages that the writer has to pay for',
        dirtied_pause: 'Pages that it was allowed before this check',
        paused: 'Time in this call so far, in ms',
        pause: 'The sleep, in ms. At 0 or below there is none',
        period: 'What the pages should take at task_ratelimit, in ms',
        think: 'Time since its last pause ended, in ms',
      },
    },
    bdi_dirty_ratelimit: {
      meaning: "A device's base rate is adjusted.",
      ofDevice: true,
      fields: {
        write_bw: 'The device’s estimated bandwidth, in KiB/s',
        awrite_bw: 'The same, smoothed',
        dirty_rate: 'How fast all its writers have dirtied lately, in KiB/s',
        dirty_ratelimit: 'The base rate for each writer, after this update',
        task_ratelimit: 'What each writer was allowed',
        balanced_dirty_ratelimit: 'The base rate at which the level would hold still',
      },
    },
  },
} as const satisfies Declaration;

/** The Linux 2.4 to which Phillips's patch applies, and that patch. */
import { formatCount, plural } from '../format';
import type { Declaration, Slider } from './declaration';
import { int } from './layout';
import { inBuffers, linux_2_4 } from './linux-2.4';

const sectors = { unit: 'count', min: 0, max: 1e8, slider: [20, 20_000], stops: [160, 3200] } as const;

const asSpeed = ({ value }: Slider): string =>
  `${plural(value, 'sector')} a poll = ${formatCount(5 * value)} KiB/s`;

export const linux_2_4_5 = {
  name: 'linux-2.4.5',
  shares: [linux_2_4],
  settings: {
    early_flush: {
      unit: 'choice',
      choices: ['off', 'as-posted', 'as-intended'],
      default: 'off',
      label: 'Phillips’s early flush',
      help: 'kupdate looks ten times a second, and feeds an idle disk young buffers. As posted, it does so only every second time, and bdflush writes nothing.',
    },
    estimator: {
      unit: 'choice',
      choices: ['shared', 'manual', 'per-device', 'per-direction'],
      default: 'shared',
      label: 'Bandwidth estimate',
      help: '`shared` is the patch: one for all disks, reads included. The rest are our reading of the post’s proposals: a fixed figure, one for each device, or one each for reads and writes.',
    },
    bandwidth_sectors: {
      ...sectors,
      default: 1000,
      provenance: 'published',
      label: 'The estimate starts at',
      help: 'In sectors per poll; 1,000 is 5,000 KiB/s. A `manual` estimate stays there.',
    },
    bandwidth_sample: {
      ...sectors,
      default: 0,
      provenance: 'published',
      label: 'The last sample was',
      help: 'In sectors per poll. The estimate drifts toward it while the disk is idle. After boot it is 0.',
    },
    page_launder: {
      unit: 'choice',
      choices: ['stock', 'by-queue'],
      default: 'stock',
      label: 'Laundering when memory is short',
      help: '`by-queue` is our reading of the post’s proposal: kswapd fills the queue only to 150% of the estimate.',
    },
    'vm.bdflush.ndirty': {
      unit: 'count',
      min: 10,
      max: 50_000,
      default: 64,
      live: true,
      label: 'Buffers per round',
      help: 'How many bdflush, or a writer over nfract_sync, sends out at a time. Slot 2.',
    },
  },
  consequences: {
    kernel: () => 'One dirty list for all devices, which bdflush writes out',
    early_flush: {
      off: 'The stock kernel: data waits until it is old',
      'as-posted': 'Flushes every second poll; bdflush is broken',
      'as-intended': 'Tops up an idle disk at every poll',
    },
    estimator: {
      shared: 'The patch: one for all disks and both directions',
      manual: 'Our reading: it stays where it starts',
      'per-device': 'Our reading: each disk is judged alone',
      'per-direction': 'Our reading: reads do not size the flush',
    },
    page_launder: {
      stock: 'kswapd fills the whole queue',
      'by-queue': 'Our reading: it stops at the queue’s goal',
    },
    bandwidth_sectors: asSpeed,
    bandwidth_sample: asSpeed,
    'vm.bdflush.ndirty': (slider) => `${inBuffers(slider)} at a time`,
  },
  causes: {
    early_flush: 'The queued sectors (value) are below the goal (limit).',
  },
  events: {
    poll: 'actor: estimator; a: sample; b: estimate in sectors; c: sectors flushed.',
  },
  enums: {
    sample: {
      none: 'Nothing completed.',
      partial: 'The queue ran dry, so it can only raise the estimate.',
      full: 'The disk was busy to the end, so it counts as it is.',
    },
    poll: {
      busy: 'The disk seemed in use, so nothing was flushed.',
      idle: 'It seemed idle, so the queue was filled.',
      forced: 'The periodic run was due.',
    },
  },
  view: {
    /**
     * One of Phillips's estimators, in sectors. `device` and `op` are -1 if it covers all. `completed` and `busy_ns`
     * are counted from its last poll.
     */
    view_estimator: {
      device: int,
      op: int,
      estimate: int,
      completed: int,
      busy_ns: int,
      queued: int,
      goal: int,
    },
    /** Its latest polls, oldest first. `busy_ns` is how long its devices worked on `completed`. */
    view_poll: {
      estimator: int,
      at_ns: int,
      kind: 'sample',
      completed: int,
      busy_ns: int,
      estimate: int,
      verdict: 'poll',
      queued: int,
      flushed: int,
    },
  },
} as const satisfies Declaration;

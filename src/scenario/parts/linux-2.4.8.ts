/** The Linux 2.4 of Van Maren's post, which takes buffers from the dirty list in passes. */
import type { Declaration } from './declaration';
import { inBuffers, linux_2_4 } from './linux-2.4';

export const linux_2_4_8 = {
  name: 'linux-2.4.8',
  shares: [linux_2_4],
  settings: {
    fix: {
      cName: 'sweep_fix',
      unit: 'choice',
      choices: ['none', 'per-device-lists', 'resume-scan', 'any-device'],
      default: 'none',
      label: 'Fixes for the rescan',
      help: 'Keep a dirty list for each device, under the same lock; let a sweep go on where its last pass stopped; or let it take the buffers of any device.',
    },
    nrsync: {
      unit: 'count',
      min: 1,
      max: 65_536,
      default: 32,
      slider: [4, 2048],
      stops: [8, 16, 64, 128, 256, 512, 1024],
      knownAs: 'NRSYNC',
      label: 'Buffers taken per pass',
      help: 'A pass over the dirty list ends when it has this many. The next starts again at the head.',
    },
  },
  consequences: {
    kernel: () => 'One dirty list for all devices, swept in passes',
    fix: {
      none: 'Every pass starts again at the head',
      'per-device-lists': 'Nothing to step over; still one lock',
      'resume-scan': 'A pass starts where the last one stopped',
      'any-device': 'A sweep takes whatever is oldest',
    },
    nrsync: (slider) => `NRSYNC: ${inBuffers(slider)} for each walk`,
  },
} as const satisfies Declaration;

/** Today's Linux: the rules of 6.1, with cgroups and reclaim. docs/containers.md has the model. */
import { GiB, MiB, PAGE_BYTES, TiB } from '../settings/types';
import { cgroups } from './cgroups';
import type { Declaration } from './declaration';
import { linux_6_1 } from './linux-6.1';
import { always, counterIn, measures } from './measures';
import { reclaim } from './reclaim';

export const linux_6_12 = {
  name: 'linux-6.12',
  shares: [linux_6_1, cgroups, reclaim],
  settings: {
    'machine.free_list_slack': {
      unit: 'bytes',
      min: PAGE_BYTES,
      max: GiB,
      zero: 'none',
      default: 0,
      slider: [PAGE_BYTES, 64 * MiB],
      label: 'Free memory that is not counted',
      help: 'Pages that wait on each CPU’s own lists are not counted as dirtyable. At most half of memory is taken off.',
    },
    'machine.boot_limit': {
      unit: 'bytes',
      min: PAGE_BYTES,
      max: 4 * TiB,
      zero: 'at the threshold',
      default: 0,
      slider: [4 * MiB, 4 * GiB],
      label: 'Hard limit as boot left it',
      help: 'It is worked out before all memory is free, and rises when a writer is first slowed. Until then it shortens the flusher’s turns. Changing vm.dirty_ratio or vm.dirty_bytes resets it.',
    },
  },
  consequences: { kernel: () => 'Today’s: cgroups, and gates before the queue' },
  causes: {
    partial_write: 'A write() changes part of a page that is not cached, so the rest of it is read first.',
  },
  enums: { counter: { partial_page_reads: 'Pages that write() had to read before it could change them.' } },
  metrics: [
    measures(always, { partial_page_reads: ({ report }) => counterIn(report, 'partial_page_reads') }),
  ],
} as const satisfies Declaration;

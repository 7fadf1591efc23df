/** What benchmarks such as fio do to their files, and the cap of the volumes that they are run on. */
import { GiB, KiB, LINUX, MiB, type Setting } from './types';

const writer = { scope: 'task', types: ['write'] } as const;

export const JOB_SETTINGS: readonly Setting[] = [
  {
    scope: 'device',
    key: 'rate_cap',
    unit: 'rate',
    min: KiB,
    max: 64 * GiB,
    zero: 'no cap',
    default: 0,
    slider: [MiB, 4 * GiB],
    live: true,
    label: 'Cap on throughput',
    help: 'Reads and writes together move no faster than this, however many are served at once, as on a cloud volume.',
  },
  {
    ...writer,
    key: 'read_share',
    unit: 'percent',
    min: 0,
    max: 99,
    default: 0,
    label: 'Share of reads',
    help: 'Each call is a read with this chance, and the file is there from the start. `size` counts reads and writes, but `pace` only writes.',
  },
  {
    ...writer,
    key: 'fsync_on_close',
    unit: 'switch',
    default: false,
    label: 'Syncs after each pass',
    help: 'It calls fsync() each time that it has been through its file, and after its last write.',
  },
  {
    ...writer,
    key: 'unlink',
    unit: 'switch',
    default: false,
    label: 'Deletes its files at the end',
    help: 'It is the last thing that the task does. What is still dirty then is never written.',
  },
  {
    scope: 'task',
    types: ['write', 'read'],
    kernels: LINUX,
    key: 'io_depth',
    unit: 'count',
    min: 1,
    max: 1024,
    default: 1,
    slider: [1, 128],
    knownAs: 'iodepth',
    label: 'Calls in flight at once',
    help: 'With `o_direct` and without `o_sync`, it submits this many calls before it waits for one. Any other call waits for them all.',
  },
];

/** What decides when data is safe: a drive's own cache, the calls that tasks make, and the journal. */
import { GiB, KiB, LINUX, MiB, type Setting } from './types';

const drive = { scope: 'device', types: ['fixed', 'disk', 'ssd'] } as const;

export const DRIVE_CACHE_SETTINGS: readonly Setting[] = [
  {
    ...drive,
    key: 'cache',
    unit: 'bytes',
    min: 4 * KiB,
    max: 16 * GiB,
    zero: 'none',
    default: 0,
    slider: [256 * KiB, GiB],
    label: 'The drive’s own cache',
    help: 'A write is reported done once it is in here. It reaches the medium later.',
  },
  {
    ...drive,
    key: 'cache_mode',
    unit: 'choice',
    choices: ['volatile', 'power-safe', 'ignores-flush'],
    default: 'volatile',
    label: 'Kind of cache in the drive',
    help: '`volatile` is wiped by a power cut, and emptied by a flush command. `power-safe` survives. `ignores-flush` is volatile, but answers a flush at once.',
  },
  {
    ...drive,
    key: 'interface_rate',
    unit: 'rate',
    min: KiB,
    max: 64 * GiB,
    default: 550 * MiB,
    slider: [10 * MiB, 8 * GiB],
    provenance: 'assumed',
    label: 'Speed into that cache',
    help: 'Each command also takes 20 µs.',
  },
];

const opened = { scope: 'task', types: ['write', 'read', 'copy', 'script'] } as const;

export const CALL_SETTINGS: readonly Setting[] = [
  {
    scope: 'task',
    types: ['script'],
    key: 'commands',
    unit: 'script',
    default: 'write 16KiB, fsync',
    label: 'Calls',
    help: '`write FILE SIZE at OFFSET`, `read`, `fsync`, `fdatasync`, `close`, `unlink`, `sync`, `unmount` and `sleep 2s`; or `w0:a`, `r0` and `t0` for single pages. Part them with commas or lines.',
  },
  {
    scope: 'task',
    types: ['write', 'copy', 'seek'],
    key: 'sync_call',
    unit: 'choice',
    choices: ['fsync', 'fdatasync'],
    default: 'fsync',
    label: 'Syncs with',
    help: 'They differ only under a journal: `fdatasync` needs a commit only after a write that makes the file longer or fills a hole in it.',
  },
  {
    ...opened,
    types: ['write', 'copy', 'script'],
    key: 'o_sync',
    unit: 'switch',
    default: false,
    knownAs: 'O_SYNC',
    label: 'Every write is synchronous',
    help: 'write() does what fsync() would before it returns.',
  },
  {
    ...opened,
    key: 'o_direct',
    unit: 'switch',
    default: false,
    knownAs: 'O_DIRECT',
    label: 'Bypasses the page cache',
    help: 'From Linux 3.0 on, a call waits for the device, but not for the device’s own cache. FreeBSD of 2012 only sends partial blocks out at once. The older kernels lack the flag.',
  },
  {
    ...opened,
    types: [...opened.types, 'seek'],
    key: 'io_priority',
    unit: 'choice',
    choices: ['normal', 'idle'],
    default: 'normal',
    knownAs: 'ionice',
    label: 'I/O priority',
    help: 'Requests that an `idle` task submits itself wait until no others do, or for 10 s. What a flusher writes for it is not affected.',
  },
];

const journal = { scope: 'fs', kernels: LINUX } as const;

export const JOURNAL_SETTINGS: readonly Setting[] = [
  {
    ...journal,
    key: 'journal',
    unit: 'choice',
    choices: ['off', 'ordered'],
    default: 'off',
    label: 'Journal (simplified)',
    help: '`off` leaves metadata out. `ordered` commits metadata only after the new data of every file in the transaction, as ext3 does. fsync() waits for a commit.',
  },
  {
    ...journal,
    key: 'commit_interval',
    unit: 'seconds',
    min: 0.01,
    max: 3600,
    default: 5,
    slider: [0.1, 60],
    provenance: 'published',
    label: 'Commits after',
    help: 'A transaction that nobody asks for is committed at this age.',
  },
];

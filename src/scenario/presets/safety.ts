/** Machines on which to cut the power. */
import { HARDWARE } from './hardware';
import type { PresetFile } from './preset';

const group = 'Is my data safe?';

export const SAFETY: readonly PresetFile[] = [
  {
    name: 'by-hand',
    label: 'Calls typed by hand',
    group,
    controls: ['script.commands', 'kernel', 'disk.cache_mode', 'script.o_sync', 'script.o_direct'],
    scenario: {
      version: 1,
      title: 'After which of these calls is the data safe?',
      duration: '2min',
      until: 'done',
      linger: '1s',
      machine: { dirtyable: '2MiB' },
      sysctls: { 'vm.dirty_ratio': 60, 'vm.dirty_background_ratio': 40 },
      devices: [
        {
          name: 'disk',
          type: 'fixed',
          rate: '64KiB/s',
          capacity: '1GiB',
          max_request: '16KiB',
          cache: '128KiB',
          interface_rate: '256KiB/s',
        },
      ],
      tasks: [
        {
          name: 'script',
          type: 'script',
          think: '1s',
          commands: [
            'write notes 64KiB',
            'close notes',
            'write ledger 96KiB',
            'fsync ledger',
            'write ledger 32KiB at 0',
            'write scratch 48KiB',
            'unlink scratch',
            'sync',
          ].join('\n'),
        },
      ],
    },
  },
  {
    name: 'drive-cache',
    label: 'The drive’s own cache',
    front: ['disk.cache_mode', 'db.fsync_every', 'db.think'],
    group,
    controls: ['kernel', 'disk.cache_mode', 'disk.cache', 'db.fsync_every'],
    outcomes: {
      'db.fsync_p50_ms': 'An fsync(), median',
      'db.mib_s': 'Throughput',
      peak_at_risk_bytes: 'Most at risk',
    },
    scenario: {
      version: 1,
      title: 'fsync() has returned. Can the data still be lost?',
      duration: '20s',
      kernel: 'linux-6.1',
      machine: { dirtyable: '64MiB' },
      devices: [
        {
          name: 'disk',
          ...HARDWARE['hard disk'],
          cache: '8MiB',
          cache_mode: 'ignores-flush',
          interface_rate: '300MiB/s',
        },
      ],
      tasks: [
        {
          name: 'db',
          block: '64KiB',
          pattern: 'random',
          file_size: '256MiB',
          fsync_every: 16,
          think_every: 16,
          think: '100ms',
        },
      ],
    },
  },
  {
    name: 'group-commit',
    label: 'Group commit',
    group,
    controls: ['log.fsync_every', 'disk.cache_mode', 'log.sync_call', 'fs.journal', 'log.block'],
    outcomes: {
      'log.write_count': 'Records in 10 s',
      'log.fsync_p50_ms': 'An fsync(), median',
      oldest_at_risk_s: 'Longest at risk',
    },
    scenario: {
      version: 1,
      title: 'Should each record get its own fsync(), or share one?',
      duration: '10s',
      machine: { dirtyable: '8MiB' },
      devices: [{ name: 'disk', ...HARDWARE['hard disk'], cache: '16MiB' }],
      tasks: [{ name: 'log', block: '1KiB', fsync_every: 1, compute: '0.2ms' }],
    },
  },
];

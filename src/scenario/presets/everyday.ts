/** What people complain about. Often the sufferer is a small task beside a bulk writer. */
import { HARDWARE } from './hardware';
import type { PresetFile } from './preset';

const group = 'Why am I waiting?';

export const EVERYDAY: readonly PresetFile[] = [
  {
    name: 'slow-unmount',
    label: 'A copy that will not unmount',
    group,
    controls: ['vm.dirty_bytes', 'cp.finish', 'stick.rate', 'cp.size', 'machine.dirtyable'],
    outcomes: {
      'cp.unmount_max_ms': 'unmount() takes',
      'cp.write_max_ms': 'Longest write()',
      elapsed_s: 'The whole job',
    },
    scenario: {
      version: 1,
      title: 'The copy says 100%. Why does ejecting the stick take minutes?',
      duration: '2h',
      until: 'done',
      machine: { dirtyable: '14GiB' },
      devices: [{ name: 'stick', ...HARDWARE['USB stick'] }],
      tasks: [{ name: 'cp', size: '1.5GiB', pace: '200MiB/s', finish: 'unmount' }],
    },
  },
  {
    name: 'database-backup',
    label: 'A database beside a backup',
    group,
    follow: 'db',
    controls: [
      'vm.dirty_bytes',
      'disk.queue_slots',
      'backup.o_direct',
      'backup.io_priority',
      'disk.scheduler',
    ],
    outcomes: {
      'db.fsync_p50_ms': 'A commit, median',
      'db.fsync_p99_ms': 'A commit, 99%',
      'db.fsync_max_ms': 'A commit, worst',
      'backup.mib_s': 'The backup',
    },
    scenario: {
      version: 1,
      title: 'Why do a database’s commits stall while a backup runs?',
      duration: '60s',
      machine: { dirtyable: '8GiB', cpus: 4 },
      devices: [{ name: 'disk', ...HARDWARE['hard disk'], scheduler: 'fifo', queue_slots: 256 }],
      tasks: [
        {
          name: 'db',
          block: '8KiB',
          file_size: '16MiB',
          fsync_every: 1,
          sync_call: 'fdatasync',
          think: '100ms',
        },
        { name: 'backup', size: '4GiB', block: '8MiB', start: '10s', finish: 'fsync' },
      ],
    },
  },
  {
    name: 'database-checkpoint',
    label: 'A database’s checkpoint',
    group,
    follow: 'wal',
    controls: [
      'checkpoint.fsync_every',
      'checkpoint.pace',
      'vm.dirty_background_bytes',
      'volume.iops',
      'volume.queue_slots',
    ],
    outcomes: {
      'wal.fsync_p50_ms': 'A commit, median',
      'wal.fsync_p99_ms': 'A commit, 99%',
      'wal.fsync_max_ms': 'A commit, worst',
      'checkpoint.fsync_max_ms': 'The checkpoint’s fsync()',
    },
    scenario: {
      version: 1,
      title: 'Why do commits slow down at the end of each checkpoint?',
      duration: '45s',
      machine: { dirtyable: '8GiB', cpus: 4 },
      // It was released without a cap, and a released preset's values are part of the link format.
      devices: [
        { name: 'volume', ...HARDWARE['cloud volume'], rate_cap: 0, scheduler: 'fifo', queue_slots: 256 },
      ],
      tasks: [
        {
          name: 'wal',
          block: '8KiB',
          file_size: '16MiB',
          fsync_every: 1,
          sync_call: 'fdatasync',
          think: '20ms',
        },
        {
          name: 'checkpoint',
          size: '200MiB',
          block: '8KiB',
          pattern: 'random',
          file_size: '32GiB',
          pace: '10MiB/s',
          start: '5s',
          finish: 'fsync',
        },
      ],
    },
  },
  {
    name: 'camera',
    label: 'A camera that drops frames',
    group,
    controls: ['card.history', 'card.full', 'camera.feed_buffer', 'camera.feed', 'card.pages_per_block'],
    outcomes: {
      'camera.missed_bytes': 'Video dropped',
      'camera.write_p50_ms': 'A frame, median',
      'camera.write_max_ms': 'A frame, worst',
      write_amplification: 'Write amplification',
    },
    scenario: {
      version: 1,
      title: 'The card is fast enough on average. Why does the camera drop frames?',
      duration: '60s',
      kernel: 'write-through',
      machine: { dirtyable: '64MiB' },
      devices: [{ name: 'card', ...HARDWARE['SD card'], history: 'worn-in', full: 80 }],
      tasks: [{ name: 'camera', block: '128KiB', feed: '3.75MiB/s', feed_buffer: '1MiB' }],
    },
  },
  {
    name: 'big-server',
    label: 'A server with 256 GiB',
    group,
    follow: 'restore',
    controls: [
      'vm.dirty_bytes',
      'vm.dirty_background_bytes',
      'vm.dirty_ratio',
      'array.rate',
      'machine.dirtyable',
    ],
    outcomes: {
      peak_at_risk_bytes: 'Most at risk',
      'restore.fsync_max_ms': 'The final fsync()',
      'restore.write_p99_ms': 'A write(), 99%',
      'restore.mib_s': 'Throughput',
    },
    scenario: {
      version: 1,
      title: 'What do the default ratios come to on a server with 256 GiB?',
      duration: '1h',
      until: 'done',
      machine: { dirtyable: '256GiB', cpus: 32, copy_rate: '2GiB/s' },
      devices: [
        {
          name: 'array',
          type: 'fixed',
          rate: '400MiB/s',
          capacity: '16TiB',
          max_request: '4MiB',
          scheduler: 'fifo',
          queue_slots: 64,
        },
      ],
      tasks: [
        { name: 'restore', size: '80GiB', block: '4MiB', finish: 'fsync' },
        { name: 'log', block: '4KiB', file_size: '1MiB', fsync_every: 1, think: '1s' },
      ],
    },
  },
  {
    name: 'journal-stall',
    label: 'An fsync behind the journal',
    group,
    follow: 'editor',
    front: ['fs.journal', 'vm.dirty_bytes', 'cp.pace'],
    controls: ['fs.journal', 'editor.sync_call', 'fs.commit_interval', 'vm.dirty_bytes', 'cp.pace'],
    outcomes: {
      'editor.fsync_p50_ms': 'A save, median',
      'editor.fsync_max_ms': 'A save, worst',
      'cp.mib_s': 'The copy',
    },
    scenario: {
      version: 1,
      title: 'Why does saving 16 KiB take seconds while something else is copied?',
      duration: '45s',
      machine: { dirtyable: '4GiB', cpus: 2 },
      fs: { journal: 'ordered' },
      devices: [
        { name: 'disk', ...HARDWARE['hard disk'], rate: '80MiB/s', scheduler: 'fifo', queue_slots: 16 },
      ],
      tasks: [
        { name: 'editor', block: '16KiB', file_size: '16KiB', fsync_every: 1, think: '2s', start: '1s' },
        { name: 'cp', size: '2GiB', start: '6s' },
      ],
    },
  },
];

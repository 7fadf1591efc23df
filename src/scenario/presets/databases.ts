/** Databases on today's Linux, with ext4. The devices' figures are assumed, and stand for no product. */
import type { PresetFile } from './preset';

const group = 'Why am I waiting?';
const TODAY = { version: 1, kernel: 'linux-6.12', fs: { type: 'ext4' } };

export const DATABASES: readonly PresetFile[] = [
  {
    name: 'etcd',
    label: 'etcd’s fdatasync test',
    group,
    controls: ['volume.latency', 'volume.flush_latency', 'etcd.prewritten', 'volume.iops', 'fs.barrier'],
    outcomes: {
      'etcd.fsync_p99_ms': 'fdatasync(), 99%',
      'etcd.fsync_p50_ms': 'fdatasync(), median',
      'etcd.mib_s': 'Throughput',
      elapsed_s: 'The whole test',
    },
    // fio --rw=write --ioengine=sync --fdatasync=1 --size=22m --bs=2300
    scenario: {
      ...TODAY,
      title: 'etcd wants 99% of its commits within 10 ms. Will this volume do?',
      duration: '30min',
      until: 'done',
      machine: { dirtyable: '2GiB', cpus: 2 },
      devices: [
        {
          name: 'volume',
          type: 'fixed',
          rate: '125MiB/s',
          rate_cap: '125MiB/s',
          iops: 3000,
          latency: '1ms',
          flush_latency: '1ms',
          capacity: '64GiB',
          max_request: '256KiB',
          scheduler: 'none',
          queue_slots: 32,
          queue_depth: 32,
        },
      ],
      tasks: [
        {
          name: 'etcd',
          block: 2300,
          size: '22MiB',
          file_size: '22MiB',
          fsync_every: 1,
          sync_call: 'fdatasync',
        },
      ],
    },
  },
  {
    name: 'postgres',
    label: 'PostgreSQL beside a backup',
    group,
    follow: 'wal',
    controls: [
      'disk.queue_depth',
      'vm.dirty_ratio',
      'disk.wbt_latency',
      'jobs.io_max_write',
      'wal.prewritten',
      'disk.queue_slots',
      'backup.pace',
      'backup.o_direct',
      'jobs.memory_max',
    ],
    outcomes: {
      'wal.fsync_p99_ms': 'A commit, 99%',
      'wal.fsync_max_ms': 'A commit, worst',
      'query.read_p99_ms': 'A query’s read, 99%',
      'backup.mib_s': 'The backup',
    },
    scenario: {
      ...TODAY,
      title: 'PostgreSQL stalls while a backup runs. What helps?',
      duration: '30s',
      machine: { dirtyable: '2GiB', cpus: 4 },
      devices: [
        {
          name: 'disk',
          type: 'fixed',
          rate: '100MiB/s',
          latency: '0.3ms',
          flush_latency: '1ms',
          capacity: '512GiB',
          max_request: '1280KiB',
          scheduler: 'mq-deadline',
          queue_slots: 64,
          queue_depth: 32,
          wbt_latency: '75ms',
        },
      ],
      groups: [{ name: 'jobs' }],
      tasks: [
        {
          name: 'wal',
          block: '8KiB',
          file_size: '16MiB',
          prewritten: true,
          fsync_every: 1,
          sync_call: 'fdatasync',
          think: '100ms',
        },
        { name: 'backup', group: 'jobs', block: '1MiB', start: '3s' },
        { name: 'query', type: 'read', block: '8KiB', pattern: 'random', file_size: '64GiB', think: '500ms' },
      ],
    },
  },
];

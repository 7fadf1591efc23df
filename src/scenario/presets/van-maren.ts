/** Van Maren's Itanium server: four CPUs, 8 GB, and a SCSI disk for each mkfs. */
import type { PresetFile } from './preset';

function server(title: string, duration: string, mkfs: object, machine: object = {}): object {
  return {
    version: 1,
    title,
    kernel: 'linux-2.4.8',
    duration,
    until: 'done',
    // Copying a buffer takes 2 µs.
    machine: { dirtyable: '8GiB', cpus: 4, copy_rate: '512MB/s', timeslice: '50ms', ...machine },
    sysctls: { 'vm.bdflush.interval': 0 },
    fs: { buffer_size: '1KiB' },
    devices: [
      { name: 'disk', type: 'disk', rate: '25MiB/s', capacity: '18GB', rpm: 10_000, queue_slots: 64 },
    ],
    tasks: [
      {
        name: 'mkfs',
        count: 4,
        own_device: true,
        raw: true,
        size: '280000KiB',
        block: '32KiB',
        finish: 'fsync',
        ...mkfs,
      },
    ],
  };
}

const FURTHER = ['vm.bdflush.interval', 'machine.skip_time', 'disk.rate', 'disk.queue_slots', 'kernel'];

/** One mkfs has reached its fsync() first. The lead is the only fitted number. */
const MIDWAY = { planted: true, lead_permille: 131, lag: '1149KiB' };

export const VAN_MAREN: readonly PresetFile[] = [
  {
    name: 'van-maren-2001',
    label: 'Van Maren: four mkfs',
    front: ['nrsync', 'mkfs.lead_permille', 'mkfs.count'],
    twist: {
      label: 'Give each disk its own list',
      back: 'Share one list again',
      set: { fix: 'per-device-lists' },
      metric: 'disk_busy_pct',
    },
    controls: ['fix', 'nrsync', 'mkfs.lead_permille', 'machine.cpus'],
    furtherControls: ['mkfs.count', 'mkfs.size', 'duration', ...FURTHER],
    scenario: server('Why are four CPUs flat out while four disks sit idle?', '30.19s', MIDWAY),
  },
  {
    name: 'van-maren-2001-two-locks',
    label: 'Van Maren: both locks',
    front: ['nrsync', 'machine.make_request_time', 'mkfs.count'],
    twist: {
      label: 'Resume the scan',
      back: 'Start from the head again',
      set: { fix: 'resume-scan' },
    },
    controls: ['fix', 'nrsync', 'machine.make_request_time', 'machine.request_lock_streak'],
    furtherControls: ['machine.io_request_lock', 'mkfs.laggards', 'mkfs.count', 'machine.cpus', ...FURTHER],
    scenario: server(
      'One lock is taken a million times, and one 23,000 times. Which is to blame?',
      '30.19s',
      // His profile has three calls of fsync(), so one mkfs makes all the writes that the meter counted.
      { ...MIDWAY, laggards: 1, lag: '3447KiB' },
      { io_request_lock: true },
    ),
  },
  {
    name: 'van-maren-2001-to-the-end',
    label: 'Van Maren: to the end',
    front: ['mkfs.size', 'mkfs.count', 'nrsync'],
    twist: {
      label: 'Give each disk its own list',
      back: 'Share one list again',
      set: { fix: 'per-device-lists' },
    },
    controls: ['mkfs.size', 'machine.cpus', 'mkfs.count', 'fix'],
    furtherControls: ['nrsync', 'mkfs.lead_permille', ...FURTHER],
    scenario: server('Why does twice the data take four times as long?', '24h', MIDWAY),
  },
  {
    name: 'van-maren-2001-staggered',
    label: 'Van Maren: from the start',
    front: ['mkfs.stagger', 'nrsync', 'mkfs.count'],
    twist: {
      label: 'Start all four together',
      back: 'Start them 100 ms apart again',
      set: { 'mkfs.stagger': '0' },
    },
    controls: ['mkfs.stagger', 'fix', 'nrsync', 'mkfs.count'],
    furtherControls: ['mkfs.size', 'machine.cpus', ...FURTHER],
    scenario: server('How can a tenth of a second’s head start bring a server to its knees?', '24h', {
      stagger: '100ms',
    }),
  },
];

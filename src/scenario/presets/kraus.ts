/** Kraus's ELAN486 board. Its two presets share every constant, and differ only in the device. */
import type { PresetFile } from './preset';

const BLOCK = 512;

/** The speed at which a block takes this many milliseconds. */
const perBlock = (ms: number): number => Math.round((BLOCK * 1000) / ms);

function board(title: string, device: object): object {
  return {
    version: 1,
    title,
    kernel: 'freebsd-2012',
    duration: '4h',
    until: 'done',
    machine: {
      dirtyable: '16MiB',
      cpus: 1,
      timeslice: '100ms',
      background_load: 4,
      read_copy_rate: perBlock(0.6),
      copy_rate: perBlock(1.52),
      submit_time: '0.12ms',
      scan_time: '0.05ms',
      switch_time: '20us',
    },
    sysctls: { 'vfs.hidirtybuffers': 134, 'vfs.lodirtybuffers': 67, 'vfs.dirtybufthresh': 120 },
    fs: { block_size: BLOCK, iosize_max: '128KiB' },
    devices: [
      {
        ...device,
        capacity: '256MiB',
        rate: perBlock(0.337),
        latency: '0.05ms',
        completion_time: '0.25ms',
        scheduler: 'fifo',
        queue_slots: 4096,
      },
    ],
    tasks: [
      { name: 'cp', type: 'copy', size: 2_235_517, buffer: '128KiB', same_contents: true, finish: 'unmount' },
      { name: 'load', type: 'think', count: 0, compute: '1s' },
    ],
  };
}

const MARKS = ['vfs.dirtybufthresh', 'vfs.hidirtybuffers', 'vfs.lodirtybuffers'];
const REST = [
  'vfs.write_behind',
  'load.count',
  'machine.cpu_speed',
  'fs.fragmentation',
  'machine.bdlock_remedy',
];

export const KRAUS_FLASH: PresetFile = {
  name: 'kraus-2012-flash',
  label: 'Kraus: a copy to flash',
  twist: {
    label: 'Allow a file 40 dirty buffers',
    back: 'Allow it 120 again',
    set: { 'vfs.dirtybufthresh': '40' },
  },
  punchline: 'a scan in vain',
  controls: [...MARKS, 'machine.full_preemption', 'fs.iosize_max'],
  furtherControls: [
    'cp.buffer',
    'flash.cache_slots',
    'flash.erase_time',
    'cp.same_contents',
    ...REST,
    'fs.data_start',
    'flash.eviction',
  ],
  scenario: board('Why does copying 2 MB to flash take over a minute?', { name: 'flash', type: 'flash' }),
};

export const KRAUS_RAMDISK: PresetFile = {
  name: 'kraus-2012-ramdisk',
  label: 'Kraus: to a RAM disk',
  front: ['cp.buffer', 'vfs.dirtybufthresh', 'vfs.hidirtybuffers'],
  twist: {
    label: 'Make clusters 32 KiB at most',
    back: 'Allow 128 KiB again',
    set: { 'fs.iosize_max': '32KiB' },
    metric: 'bufdaemon_time_s',
  },
  controls: ['fs.iosize_max', 'cp.buffer', ...MARKS],
  furtherControls: ['machine.full_preemption', ...REST],
  scenario: board('Why does the buffer daemon work so hard, and flush so little?', {
    name: 'ramdisk',
    type: 'ramdisk',
  }),
};

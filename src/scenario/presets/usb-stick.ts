import type { PresetFile } from './preset';

export const USB_STICK: PresetFile = {
  name: 'usb-stick',
  label: 'A copy to a USB stick',
  controls: [
    'vm.dirty_bytes',
    'vm.dirty_ratio',
    'vm.dirty_background_ratio',
    'stick.rate',
    'cp.size',
    'machine.dirtyable',
  ],
  scenario: {
    version: 1,
    title: 'Why does a copy to a USB stick race ahead, then crawl?',
    duration: '1h',
    until: 'done',
    machine: { dirtyable: '4GiB' },
    devices: [
      {
        name: 'stick',
        type: 'fixed',
        rate: '8MiB/s',
        capacity: '64GiB',
        queue_slots: 64,
        max_request: '120KiB',
      },
      { name: 'disk', type: 'disk', rate: '120MiB/s', capacity: '512GiB', queue_slots: 64 },
    ],
    tasks: [
      {
        name: 'cp',
        type: 'copy',
        source: 'disk',
        device: 'stick',
        size: '2GiB',
        buffer: '128KiB',
        finish: 'fsync',
      },
      {
        name: 'editor',
        device: 'disk',
        block: '256KiB',
        file_size: '256KiB',
        fsync_every: 1,
        think: '2s',
        start: '1s',
      },
    ],
  },
};

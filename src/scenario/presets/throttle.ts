import type { PresetFile } from './preset';

export const THROTTLE: PresetFile = {
  name: 'throttle',
  label: 'dd against a disk',
  controls: [
    'vm.dirty_ratio',
    'vm.dirty_bytes',
    'vm.dirty_background_ratio',
    'dd.count',
    'disk.rate',
    'kernel',
  ],
  scenario: {
    version: 1,
    title: 'How does the kernel slow dd to exactly the speed of its disk?',
    duration: '120s',
    machine: { dirtyable: 750_000 * 4096, cpus: 4, hz: 250 },
    devices: [
      {
        name: 'disk',
        type: 'fixed',
        rate: '50MiB/s',
        capacity: '1024TiB',
        queue_slots: 128,
        max_request: '512KiB',
      },
    ],
    tasks: [{ name: 'dd', device: 'disk', block: '1MiB', stagger: '40ms' }],
  },
};

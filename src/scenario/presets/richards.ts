import type { PresetFile } from './preset';

export const RICHARDS: PresetFile = {
  name: 'richards-2000',
  label: 'Richards: seeks',
  twist: {
    label: 'Write 8,191 bytes instead',
    back: 'Write 8,192 bytes again',
    set: { 'seeker.write_size': '8191' },
  },
  controls: ['seeker.write_size', 'seeker.stride', 'seeker.positions', 'fs.mount', 'fix', 'fs.iosize_max'],
  furtherControls: ['seeker.hop', 'seeker.steps', 'kernel'],
  scenario: {
    version: 1,
    title: 'Why does a seek send cached data to the disk?',
    kernel: 'freebsd-2000',
    duration: '1h',
    until: 'done',
    // A step with 4 KiB calls takes 55 µs of CPU time, and a request of one block 4.49 ms.
    machine: {
      dirtyable: '256MiB',
      cpus: 1,
      copy_rate: '400MB/s',
      syscall_time: '17.26us',
      submit_time: '80us',
      timeslice: '100ms',
    },
    fs: { block_size: '8KiB', iosize_max: '64KiB', sync_interval: 0 },
    devices: [{ name: 'disk', type: 'fixed', rate: '20MiB/s', latency: '4.1ms', scheduler: 'fifo' }],
    tasks: [
      { name: 'seeker', type: 'seek', stride: 8192, write_size: 8192, positions: 8, hop: 3, steps: 10_000 },
    ],
  },
};

/** Wendland's Pentium II. Its two presets differ only in the device. */
import type { PresetFile } from './preset';

function computer(title: string, disk: object): object {
  return {
    version: 1,
    title,
    kernel: 'freebsd-2000',
    duration: '1h',
    until: 'done',
    // A step with 4 KiB calls takes 55 µs of CPU time.
    machine: {
      dirtyable: '256MiB',
      cpus: 1,
      copy_rate: '400MB/s',
      syscall_time: '17.26us',
      submit_time: '80us',
      timeslice: '100ms',
    },
    fs: { block_size: '8KiB', iosize_max: '64KiB', sync_interval: 0 },
    devices: [{ ...disk, scheduler: 'fifo' }],
    tasks: [
      { name: 'seeker', type: 'seek', stride: 8192, write_size: 8192, positions: 8, hop: 3, steps: 10_000 },
    ],
  };
}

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
  // A request of one block takes 4.49 ms.
  scenario: computer('Why does a seek send cached data to the disk?', {
    name: 'disk',
    type: 'fixed',
    rate: '20MiB/s',
    latency: '4.1ms',
  }),
};

export const RICHARDS_CCD: PresetFile = {
  name: 'richards-2000-ccd',
  label: 'Richards: two disks',
  twist: { label: 'Use one disk', back: 'Stripe two again', set: { 'ccd.stripes': '1' } },
  controls: ['ccd.rpm', 'ccd.chunk', 'seeker.stride', 'ccd.stripes', 'seeker.write_size'],
  furtherControls: ['ccd.latency', 'ccd.rate', 'seeker.hop', 'seeker.positions', 'fs.mount', 'fix'],
  scenario: computer('Why do two disks manage only one write a turn each?', {
    name: 'ccd',
    type: 'disk',
    stripes: 2,
    chunk: '8KiB',
    rpm: 7200,
    rate: '12MiB/s',
    latency: '1.5ms',
    capacity: '9GB',
  }),
};

/** Phillips's laptop. Its presets share the machine and the disk, and differ in what runs. */
import type { PresetFile } from './preset';

/** A 4 KiB block takes 250 µs, or 5 ms if the head has to move. */
const DISK = {
  name: 'disk',
  type: 'disk',
  rate: 16_384_000,
  access_time: '4.75ms',
  capacity: '20GB',
  scheduler: 'fifo',
};

const SCATTERED = { block: '4KiB', size: '8000KiB', pattern: 'random', file_size: '4GiB' };
const ONE_READ = { name: 'reader', type: 'read', size: '4KiB', block: '4KiB' };

function laptop(title: string, tasks: object[], rest: object = {}, machine: object = {}): object {
  return {
    version: 1,
    title,
    kernel: 'linux-2.4.5',
    early_flush: 'as-intended',
    bandwidth_sample: 1000,
    duration: '1h',
    until: 'durable',
    linger: '3s',
    // The reference figures leave CPU time out, so it is kept small.
    machine: {
      dirtyable: '128MiB',
      cpus: 1,
      getblk_time: '0.2us',
      refile_time: '0.1us',
      balance_time: 0,
      take_time: '0.1us',
      submit_bh_time: '0.1us',
      ...machine,
    },
    devices: [DISK],
    tasks,
    ...rest,
  };
}

const BDFLUSH = ['nfract', 'ndirty', 'interval', 'age_buffer', 'nfract_sync'].map(
  (name) => `vm.bdflush.${name}`,
);

export const PHILLIPS: readonly PresetFile[] = [
  {
    name: 'phillips-2001',
    label: 'Phillips: early flush',
    front: ['early_flush', 'burst.size', 'bandwidth_sectors'],
    twist: { label: 'Take the patch out', back: 'Put the patch back', set: { early_flush: 'off' } },
    controls: ['early_flush', 'burst.size', 'burst.pattern', 'estimator', 'bandwidth_sectors'],
    furtherControls: ['burst.block', 'fs.buffer_size', 'bandwidth_sample', ...BDFLUSH],
    scenario: laptop(
      'Why should data wait 30 seconds beside an idle disk?',
      [{ name: 'burst', size: '16MiB', start: '50ms' }],
      { early_flush: 'as-posted' },
    ),
  },
  {
    name: 'phillips-2001-swing',
    label: 'Phillips: a 20-fold swing',
    twist: {
      label: 'Use 1 KiB blocks instead',
      back: 'Use 4 KiB blocks again',
      set: { 'fs.buffer_size': '1KiB', 'scatter.block': '2KiB' },
    },
    controls: ['fs.buffer_size', 'scatter.block', 'disk.access_time', 'early_flush', 'estimator'],
    furtherControls: ['disk.queue_slots', ...BDFLUSH],
    scenario: laptop(
      'What is the bandwidth of a disk that is twenty times slower at some things?',
      [
        { name: 'first', size: '24MiB', start: '50ms' },
        { ...SCATTERED, name: 'scatter', size: '3000KiB', start: '2.05s' },
        { name: 'again', size: '24MiB', start: '6.05s' },
      ],
      { devices: [{ ...DISK, queue_slots: 1024 }], linger: '1s' },
    ),
  },
  {
    name: 'phillips-2001-reader',
    label: 'Phillips: a stale estimate',
    twist: {
      label: 'Start from a true estimate',
      back: 'Start from a stale one again',
      set: { bandwidth_sectors: '160', bandwidth_sample: '160' },
    },
    controls: ['bandwidth_sectors', 'bandwidth_sample', 'disk.queue_slots', 'early_flush', 'estimator'],
    furtherControls: ['reader.start', ...BDFLUSH],
    scenario: laptop(
      'Why does one small read wait behind a flush that nobody asked for?',
      [
        { ...SCATTERED, name: 'scatter', start: '50ms' },
        { ...ONE_READ, start: '110ms' },
      ],
      { bandwidth_sectors: 3200, bandwidth_sample: 3200, linger: '1s' },
    ),
  },
  {
    name: 'phillips-2001-compile',
    label: 'Phillips: a compile',
    twist: { label: 'Take the patch out', back: 'Put the patch back', set: { early_flush: 'off' } },
    controls: ['early_flush', 'cc.compute', 'cc.block', 'vm.bdflush.age_buffer', 'vm.bdflush.interval'],
    furtherControls: ['cc.delete_every', 'as.block', 'estimator'],
    scenario: laptop(
      'What does early flushing cost a compiler that deletes most of what it writes?',
      [
        { name: 'cc', block: '256KiB', compute: '1s', delete_every: 1, start: '50ms' },
        { name: 'as', block: '32KiB', think: '1s', start: '1.02s' },
      ],
      { duration: '60s' },
    ),
  },
  {
    name: 'phillips-2001-two-disks',
    label: 'Phillips: two disks',
    twist: {
      label: 'Keep an estimate for each disk',
      back: 'Share one estimate again',
      set: { estimator: 'per-device' },
    },
    controls: ['estimator', 'early_flush', 'player.pace', 'burst.size', 'vm.bdflush.interval'],
    scenario: laptop(
      'Why does a busy disk hold up the flushing of an idle one?',
      [
        { name: 'burst', size: '4MiB', start: '50ms' },
        { name: 'player', type: 'read', device: 'other', block: '64KiB', pace: '4MiB/s' },
      ],
      { devices: [DISK, { ...DISK, name: 'other' }], linger: '1s' },
    ),
  },
  {
    name: 'phillips-2001-reads',
    label: 'Phillips: reads and writes',
    twist: {
      label: 'Estimate reads and writes apart',
      back: 'Share one estimate again',
      set: { estimator: 'per-direction' },
    },
    controls: ['estimator', 'grep.size', 'early_flush', 'disk.queue_slots'],
    scenario: laptop(
      'Can a fast read fool the kernel about how fast it can write?',
      [
        { name: 'grep', type: 'read', size: '24MiB' },
        { ...SCATTERED, name: 'scatter', size: '2000KiB', start: '2.05s' },
        { ...ONE_READ, start: '2.11s' },
      ],
      { bandwidth_sectors: 160, bandwidth_sample: 160, linger: '1s' },
    ),
  },
  {
    name: 'phillips-2001-launder',
    label: 'Phillips: short of memory',
    twist: {
      label: 'Stop at the queue’s goal',
      back: 'Fill the whole queue again',
      set: { page_launder: 'by-queue' },
    },
    controls: ['page_launder', 'machine.memory_pressure', 'disk.queue_slots', 'early_flush'],
    scenario: laptop(
      'How long does a swapped-out program wait while the kernel launders pages?',
      [
        { name: 'writer', size: '96MiB', start: '50ms' },
        {
          name: 'swapin',
          type: 'read',
          block: '4KiB',
          pattern: 'random',
          file_size: '1GiB',
          think: '200ms',
          start: '0.5s',
        },
      ],
      { linger: 0 },
      { memory_pressure: 85 },
    ),
  },
];

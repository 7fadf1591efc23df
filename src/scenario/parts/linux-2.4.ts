/** What the versions of Linux 2.4 share: one list of dirty buffers for all devices, under one lock. */
import { formatBytes, formatSeconds, plural } from '../format';
import { InputError } from '../input-error';
import { GiB, KiB, MiB, PAGE_BYTES } from '../settings/types';
import type { Part } from '../setup';
import type { Declaration, Slider } from './declaration';
import { ioRequestLock } from './io-request-lock';
import { int } from './layout';
import { lockMetrics } from './lock-metrics';
import { counterIn, measures, ofDevices, onceStarted, percentOfCpus, type Outcome } from './measures';
import { readAhead } from './read-ahead';

const cost = { unit: 'seconds', min: 1e-9, max: 0.001, zero: 'free' } as const;

export const inBuffers = ({ value, setup }: Slider): string =>
  formatBytes(value * Number(setup.fs.buffer_size));
const ofMemory = ({ setup }: Slider, percent: number): string =>
  formatBytes((Number(setup.machine.dirtyable) * percent) / 100);
const shareOfMemory = (slider: Slider): string => `${slider.value}% = ${ofMemory(slider, slider.value)}`;

function checkPlanted(task: Part): void {
  const onceInOrder = task.size !== 0 && task.pattern === 'sequential' && task.file_size === 0;
  const alone = !task.shared_file && task.files === 1 && task.read_share === 0;
  if (task.planted && !(onceInOrder && alone))
    throw new InputError(
      `${task.name}.planted needs a task that writes its own file once, in order: a size above 0, pattern sequential, and no file_size, files, read_share or shared_file. Change those, or set ${task.name}.planted=0.`,
    );
}

/** The highest estimate of the run over the lowest. */
function swingOf({ deviceSamples }: Outcome): number | false {
  const estimates = deviceSamples(0, 'estimate_bytes_s');
  return Math.min(...estimates) > 0 && Math.max(...estimates) / Math.min(...estimates);
}

export const linux_2_4 = {
  name: 'linux-2.4',
  shares: [readAhead, ioRequestLock],
  features: ['page-cache', 'buffers', 'dirty-list', 'bdflush-sysctl'],
  ceiling: { mark: 'nfract', headroom: 1.5 },
  settings: {
    'vm.bdflush.nfract': {
      unit: 'percent',
      min: 0,
      max: 100,
      default: 30,
      live: true,
      label: 'Start writing at',
      help: 'Above this share of memory in dirty buffers, 2.4.5 wakes bdflush, and 2.4.8 makes the writer send some out. Slot 1 of /proc/sys/vm/bdflush.',
    },
    'vm.bdflush.interval': {
      unit: 'seconds',
      min: 0.01,
      max: 600,
      zero: 'never',
      default: 5,
      slider: [0.5, 60],
      live: true,
      label: 'Wake kupdate every',
      help: 'It writes the buffers that are old enough. 0 stops it, and early flushing with it. Slot 5.',
    },
    'vm.bdflush.age_buffer': {
      unit: 'seconds',
      min: 1,
      max: 6000,
      default: 30,
      slider: [1, 120],
      live: true,
      label: 'Write buffers older than',
      help: 'Age counts from when a buffer first turned dirty. Slot 6.',
    },
    'vm.bdflush.nfract_sync': {
      unit: 'percent',
      min: 0,
      max: 100,
      default: 60,
      live: true,
      label: 'Hold writers back at',
      help: 'Above this share a writer sends buffers out itself, and in 2.4.8 also waits for one. Slot 7.',
    },
    'fs.buffer_size': {
      unit: 'bytes',
      min: 512,
      max: PAGE_BYTES,
      powerOfTwo: true,
      default: PAGE_BYTES,
      label: 'Block size',
      help: 'A buffer holds one block.',
    },
    'machine.memory_pressure': {
      unit: 'percent',
      min: 0,
      max: 95,
      default: 0,
      label: 'Memory that programs want',
      help: 'Unsaved data must fit in the rest. kswapd launders from seven eighths of that, and at all of it writers wait.',
    },
    'machine.skip_time': {
      ...cost,
      default: 68e-9,
      provenance: 'derived',
      label: 'CPU time to step over a buffer',
      help: 'Paid under lru_list_lock.',
    },
    'machine.take_time': {
      ...cost,
      default: 470e-9,
      provenance: 'derived',
      label: 'CPU time to take a buffer',
      help: 'Paid under lru_list_lock, to move it from the dirty list to the locked one.',
    },
    'machine.submit_bh_time': {
      ...cost,
      default: 9e-6,
      provenance: 'derived',
      label: 'CPU time to submit a buffer',
      help: 'It includes holding io_request_lock, and an allowance for the wait for it.',
    },
    'machine.getblk_time': {
      ...cost,
      default: 13e-6,
      provenance: 'published',
      label: 'CPU time to find a buffer',
      help: 'A writer holds lru_list_lock this long before it copies each block.',
    },
    'machine.refile_time': {
      ...cost,
      default: 4e-7,
      provenance: 'published',
      label: 'CPU time to list a buffer',
      help: 'And this long afterwards, to put it on the dirty list.',
    },
    'machine.balance_time': {
      ...cost,
      default: 1e-6,
      provenance: 'assumed',
      label: 'CPU time after each buffer',
      help: 'What a writer spends outside the lock on balance_dirty() and on moving to the next block.',
    },
    'TASK.raw': {
      types: ['write'],
      unit: 'switch',
      default: false,
      label: 'Writes to the bare device',
      help: 'As mkfs does. Its fsync() has no file to go by, and searches the dirty list for the device’s buffers.',
    },
    'TASK.planted': {
      types: ['write'],
      unit: 'switch',
      default: false,
      label: 'Start with its data dirty',
      help: 'The run begins as if the copies had been writing in turns of 32 buffers, up to half of memory.',
    },
    'TASK.lead_permille': {
      types: ['write'],
      unit: 'count',
      min: 0,
      max: 1000,
      default: 0,
      slider: [0, 500],
      label: 'Head start',
      help: 'With `planted`: the thousandths of the first copy’s data that are already on its device.',
    },
    'TASK.lag': {
      types: ['write'],
      unit: 'bytes',
      min: 512,
      max: 1024 * GiB,
      zero: 'nothing',
      default: 0,
      slider: [64 * KiB, 256 * MiB],
      label: 'Left for the others to write',
      help: 'With `planted`: what each further copy has yet to write.',
    },
    'TASK.laggards': {
      types: ['write'],
      unit: 'count',
      min: 1,
      max: 4096,
      zero: 'all but the first',
      default: 0,
      slider: [1, 8],
      label: 'Copies that are still writing',
      help: 'With `lag`: only this many copies, the last ones, have anything left to write.',
    },
  },
  consequences: {
    'vm.bdflush.nfract': shareOfMemory,
    'vm.bdflush.nfract_sync': shareOfMemory,
    'vm.bdflush.interval': ({ value }) =>
      value === 0 ? 'Never: kupdate is stopped' : `Old data waits up to ${formatSeconds(value)} more`,
    'vm.bdflush.age_buffer': () => 'However little is dirty',
    'machine.cpus': ({ value }) =>
      value === 1 ? 'With one, nothing can spin' : 'A spinning thread keeps its CPU',
    'machine.memory_pressure': (slider) => `Leaves ${ofMemory(slider, 100 - slider.value)} for unsaved data`,
    'TASK.lead_permille': ({ value, owner, setup }) =>
      `${value / 10}% of its data, ${plural(Math.floor((Number(owner.size) * value) / 1000 / Number(setup.fs.buffer_size)), 'buffer')}`,
  },
  check: ({ tasks }) => tasks.forEach(checkPlanted),
  causes: {
    buffers_locked: "A device's buffers (value, in bytes) are on their way.",
    queued_sectors: 'Sectors in all queues (value) must fall below a mark (limit).',
    over_nfract: 'Dirty bytes (value) are above nfract (limit).',
    over_nfract_sync: 'Dirty bytes (value) are above nfract_sync (limit).',
    launder: 'Unsaved bytes (value) leave too little of the room (limit).',
  },
  events: {
    walk_start:
      'actor: thread; a: buffers to step over; b: to take; c: duration in ns. Only if it steps over any.',
    walk_end: 'actor: thread.',
  },
  enums: {
    role: {
      bdflush: "Linux 2.4's daemon for too many dirty buffers.",
      kupdate: 'Its daemon for old ones.',
      kswapd: 'Its daemon for a shortage of memory.',
    },
    lock_class: {
      lru_list_lock: "Guards Linux 2.4's lists of buffers.",
    },
    function: {
      refile_buffer: 'Puts a buffer on the dirty list.',
      balance_dirty: 'A writer finds too much dirty.',
      write_unlocked_buffers: "Sweeps the dirty list for one device's buffers, pass after pass.",
      write_some_buffers: 'One pass over the dirty list.',
      sync_buffers: 'The sweep of 2.4.5, which starts again after each buffer.',
      flush_dirty_buffers: 'Takes the oldest buffers one at a time.',
      wait_for_locked_buffers: 'Looks for a buffer in flight to wait for.',
      fsync_inode_buffers: "Takes one file's buffers.",
      sync_old_buffers: 'Writes old buffers.',
      bdflush: "bdflush's loop.",
      kupdate: "kupdate's loop.",
      page_launder: 'Writes buffers to free memory.',
      submit_bh: "Puts a buffer in a device's queue.",
    },
    mark: {
      nfract: 'Writing starts above this level.',
      nfract_sync: 'Writers are held back above this level.',
    },
    counter: {
      walks: 'Passes over the dirty list.',
      walk_taken: 'Buffers that they took.',
      walk_skipped: 'Buffers that they stepped over.',
      deepest_walk: 'The furthest that a full pass had to go.',
    },
  },
  spinlocks: ['lru_list_lock'],
  view: {
    /**
     * Linux 2.4's dirty list, in buffers. `owner` holds its lock. `deep_*` is the latest walk that stepped over many:
     * it is for `deep_device` (-1 for any), and ends at `deep_ns`.
     */
    view_lru: {
      buffer_bytes: int,
      buffers: int,
      separate_lists: int,
      oldest_ns: int,
      owner: int,
      deep_thread: int,
      deep_device: int,
      deep_listed: int,
      deep_steps: int,
      deep_taken: int,
      deep_ns: int,
    },
    /**
     * The latest turns with the lock, oldest first. Each began `start` places into a list of `listed` buffers, and in
     * `steps` took `taken` of `device` (-1 for any), the last of which is `sent_to`'s. A writer's turn has no steps.
     */
    view_turn: {
      thread: int,
      device: int,
      sent_to: int,
      listed: int,
      start: int,
      steps: int,
      taken: int,
      began_ns: int,
      ends_ns: int,
    },
  },
  metrics: [
    ...lockMetrics('lru_list_lock'),
    measures(
      (outcome) =>
        onceStarted(outcome).flatMap(({ profile }) =>
          profile.map((line) => ({
            FUNCTION: line.name,
            share: percentOfCpus(outcome, line.runningNs + line.spinningNs),
          })),
        ),
      { 'profile.FUNCTION_pct': ({ share }) => share },
    ),
    measures(onceStarted, {
      buffers_per_pass: ({ report }) => {
        const walks = counterIn(report, 'walks') ?? 0;
        return walks > 0 && (counterIn(report, 'walk_taken') ?? 0) / walks;
      },
      buffers_skipped: ({ report }) => counterIn(report, 'walk_skipped'),
      disk_busy_pct: ({ report, devices }) =>
        (100 * ofDevices(report, 'busy_ns')) / devices.length / report.run.now_ns,
      disk_mib_s: ({ report }) => (ofDevices(report, 'written_bytes') / MiB / report.run.now_ns) * 1e9,
      bandwidth_estimate_kib_s: ({ report }) => (report.report_device[0]?.estimate_bytes_s ?? -1) / KiB,
      bandwidth_swing: swingOf,
    }),
  ],
} as const satisfies Declaration;

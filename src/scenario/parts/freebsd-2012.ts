/** FreeBSD as Kraus had it: it counts dirty buffers, and has a daemon to keep the count down. */
import { formatBytes } from '../format';
import { InputError } from '../input-error';
import type { Values } from '../setup';
import { cpuTimes } from './cpu-times';
import type { Declaration, Slider } from './declaration';
import { FROM_KRAUS } from './from-kraus';
import { freebsd, MOST_BUFFERS } from './freebsd';

const lowAndHigh = (sysctls: Values): [number, number] => [
  Number(sysctls['vfs.lodirtybuffers']),
  Number(sysctls['vfs.hidirtybuffers']),
];

function wakeLevel({ owner }: Slider): number {
  const [low, high] = lowAndHigh(owner);
  return Math.floor((low + high) / 2);
}

const amount = ({ value, setup }: Slider): string => formatBytes(value * Number(setup.fs.block_size));

export const freebsd_2012 = {
  name: 'freebsd-2012',
  shares: [freebsd, cpuTimes],
  features: ['bufdaemon'],
  ceiling: { mark: 'high', headroom: 6 },
  settings: {
    'machine.full_preemption': {
      unit: 'switch',
      default: false,
      knownAs: 'FULL_PREEMPTION',
      label: 'Preempt inside the kernel',
      help: 'A woken daemon takes the CPU from a writer at once.',
    },
    'machine.bdlock_remedy': {
      unit: 'switch',
      default: false,
      label: 'Kraus’s remedy for bdlock (our reading)',
      help: 'Holds off preemption until bd_wakeup() has let go of bdlock, which saves two switches a wake-up under full preemption.',
    },
    'machine.scan_time': {
      unit: 'seconds',
      min: 1e-9,
      max: 0.01,
      zero: 'free',
      default: 1e-7,
      provenance: 'assumed',
      label: 'CPU time to look at a buffer',
      help: 'Paid by bufdaemon for each buffer of the dirty queue that it visits.',
    },
    'machine.bufdaemon_start': {
      unit: 'seconds',
      min: 0,
      max: 1,
      default: 0.1,
      ...FROM_KRAUS,
      label: 'bufdaemon first wakes at',
      help: 'The phase of its one-second timer.',
    },
    'vfs.hidirtybuffers': {
      unit: 'count',
      min: 1,
      max: MOST_BUFFERS,
      default: 1812,
      slider: [16, 4096],
      live: true,
      label: 'Stop writers at',
      help: 'With this many buffers dirty, a write() waits before it starts, and one under way sends each block out alone. FreeBSD’s default is a quarter of the buffers, plus 20.',
    },
    'vfs.lodirtybuffers': {
      unit: 'count',
      min: 0,
      max: MOST_BUFFERS,
      default: 906,
      slider: [8, 2048],
      live: true,
      label: 'Let bufdaemon rest at',
      help: 'bufdaemon works until no more than this many are dirty. Writers wake it halfway from here to the high mark.',
    },
    'vfs.dirtybufthresh': {
      unit: 'count',
      min: 0,
      max: MOST_BUFFERS,
      default: 1630,
      slider: [8, 4096],
      stops: [85],
      live: true,
      label: 'Dirty buffers per file',
      help: 'Past this a writer sends out one of its file’s buffers for each that it dirties, and 10 further on all of them.',
    },
    'vfs.write_behind': {
      unit: 'count',
      min: 0,
      max: 1,
      default: 1,
      live: true,
      label: 'Push finished clusters',
      help: '0 leaves full and abandoned clusters dirty in the cache.',
    },
  },
  consequences: {
    kernel: () => 'Has bufdaemon; layout and timers are fitted to Kraus’s board',
    'TASK.o_direct': () => 'Only sends partial blocks out at once',
    'vfs.hidirtybuffers': (slider) => `${amount(slider)}; bufdaemon is woken at ${wakeLevel(slider)}`,
    'vfs.lodirtybuffers': (slider) => `${amount(slider)}; above this it retries every 0.1 s`,
    'vfs.dirtybufthresh': (slider) =>
      `${amount(slider)}; ${slider.value + 10 < wakeLevel(slider) ? 'too few to wake bufdaemon' : 'past this its writer flushes'}`,
  },
  checkLive({ sysctls }, when) {
    const [low, high] = lowAndHigh(sysctls);
    if (low >= high)
      throw new InputError(
        `vfs.lodirtybuffers (${low}) must be below vfs.hidirtybuffers (${high})${when}. Otherwise bufdaemon would rest while writers wait for it.`,
      );
  },
  causes: {
    over_high: 'Dirty buffers (value) have reached the high mark (limit).',
    still_over_low: 'bufdaemon could not bring dirty buffers (value) down to the low mark (limit).',
    over_file_thresh: "A file's dirty buffers (value) are above the threshold (limit).",
    over_low: 'Dirty buffers (value) are above the low mark (limit).',
  },
  events: {
    pass_start: 'actor: thread; a: dirty buffers.',
    pass_end: 'actor: thread; a: flushes; b: buffers skipped; c: duration in ns.',
  },
  enums: {
    role: {
      bufdaemon: "FreeBSD's buffer daemon.",
    },
    lock_class: {
      bdlock: 'Guards the request to wake bufdaemon.',
    },
    function: {
      bd_wakeup: 'Wakes bufdaemon.',
      buf_daemon: "bufdaemon's loop.",
      flushbufqueues: 'Walks the dirty queue.',
    },
    mark: {
      low: 'bufdaemon rests at this level.',
      wake: 'Writers wake bufdaemon at this level.',
      file_thresh: 'Above this level in one file, its writer sends buffers out.',
      high: 'Writers wait at this level.',
    },
    counter: {
      qsleeps: 'Times that bufdaemon gave up for a tenth of a second.',
      passes: 'Its passes over the dirty queue.',
      dirtybufferflushes: 'Times that a writer sent out one buffer of its file.',
      altbufferflushes: 'Times that it sent out all.',
    },
  },
} as const satisfies Declaration;

/** An SSD's flash and its translation layer. The device's `rate` is how fast it programs. */
import { formatCount } from '../format';
import { InputError, quote } from '../input-error';
import { readScript } from '../script';
import { GiB, KiB, MiB, PAGE_BYTES } from '../settings/types';
import type { Part } from '../setup';
import type { Declaration } from './declaration';
import { driveCache } from './drive-cache';
import { erasing } from './erasing';
import { int } from './layout';
import { always, measures, ofDevices } from './measures';
import { raid } from './raid';

const blocks = { unit: 'count', max: 2 ** 20, default: 0, slider: [1, 64] } as const;

function checkPages(task: Part, devices: readonly Part[]): void {
  const device = devices.find(({ name }) => name === task.device);
  if (task.commands === undefined || !device?.logical_pages) return;
  const pages = Number(device.logical_pages) * Number(device.stripes);
  const beyond = readScript(String(task.commands)).steps.find(
    ({ call, offset, amount }) => call !== 'none' && offset + amount > pages * PAGE_BYTES,
  );
  if (beyond)
    throw new InputError(
      `${task.name}.commands has ${quote(beyond.text)}, but the pages of ${device.name} run from 0 to ${pages - 1}. Raise ${device.name}.logical_pages.`,
    );
}

function checkRoom({ name, mode, logical_pages, blocks, pages_per_block, capacity }: Part): void {
  const logical = Math.floor(Number(logical_pages) || Number(capacity) / PAGE_BYTES);
  const physical = Number(blocks) * Number(pages_per_block);
  if (mode === 'direct' && physical > 0 && physical < logical)
    throw new InputError(
      `In direct mode each logical page needs its own place, but ${name}.blocks times ${name}.pages_per_block is ${formatCount(physical)} and there are ${formatCount(logical)} logical pages.`,
    );
}

const REPORT = {
  /** What the commands of an SSD that has been written to have waited for. */
  report_ssd: {
    device: int,
    programming_ns: int,
    copying_ns: int,
    erasing_ns: int,
    reading_ns: int,
    latency_ns: int,
    busy_ns: int,
  },
} as const;

type Spent = Record<keyof typeof REPORT.report_ssd | 'runNs', number>;

export const ssd = {
  name: 'ssd',
  shares: [erasing, raid, driveCache],
  help: '`ssd` maps pages to flash, and cleans it.',
  features: ['ftl'],
  settings: {
    'DEVICE.mode': {
      unit: 'choice',
      choices: ['log', 'direct'],
      default: 'log',
      label: 'Mapping',
      help: '`log` puts each write in the next free page. `direct` keeps pages in place, so each write rewrites its whole block.',
    },
    'DEVICE.cleaning': {
      unit: 'choice',
      choices: ['greedy', 'oldest-first', 'round-robin'],
      default: 'greedy',
      label: 'Block to clean',
      help: '`greedy` takes the one with the fewest live pages. `oldest-first` takes them in the order in which they were filled. `round-robin` takes any with a stale page, in order of number.',
    },
    'DEVICE.spare': {
      unit: 'percent',
      min: 0,
      max: 100,
      default: 7,
      provenance: 'assumed',
      label: 'Over-provisioning',
      help: 'Flash beyond the capacity, besides a reserve of two blocks, and one more for each further die.',
    },
    'DEVICE.history': {
      unit: 'choice',
      choices: ['new', 'filled', 'worn-in'],
      default: 'new',
      label: 'Starts out',
      help: '`new` has only free blocks. `filled` has been written once, in order. `worn-in` is as long use at random leaves it, with stale pages in every block.',
    },
    'DEVICE.full': {
      unit: 'percent',
      min: 0,
      max: 100,
      default: 100,
      label: 'Share in use at the start',
      help: 'Unless it is new. The rest has been trimmed.',
    },
    'DEVICE.trim': {
      unit: 'switch',
      default: true,
      label: 'Deleted files are trimmed',
      help: 'Otherwise the drive goes on copying their pages.',
    },
    'DEVICE.pages_per_block': {
      unit: 'count',
      min: 1,
      max: 65_536,
      default: 1024,
      slider: [2, 16_384],
      provenance: 'assumed',
      label: 'Pages in a block',
      help: 'A page has 4 KiB. Only a whole block can be erased.',
    },
    'DEVICE.flash_read_rate': {
      unit: 'rate',
      min: KiB,
      max: 64 * GiB,
      default: 500 * MiB,
      slider: [MiB, 8 * GiB],
      provenance: 'assumed',
      label: 'Speed of reading',
      help: 'For the host, and for copying live pages.',
    },
    'DEVICE.block_erase_time': {
      unit: 'seconds',
      min: 1e-5,
      max: 10,
      default: 0.003,
      slider: [1e-4, 0.1],
      provenance: 'assumed',
      label: 'Time to erase a block',
      help: 'The block’s die does nothing else meanwhile.',
    },
    'DEVICE.dies': {
      unit: 'count',
      min: 1,
      max: 64,
      default: 1,
      slider: [1, 64],
      label: 'Dies that work in parallel',
      help: 'They share the drive’s speeds. While one erases a block, the others go on. With only one, an erase stops the drive.',
    },
    'DEVICE.erase_when_idle': {
      unit: 'seconds',
      min: 1e-6,
      max: 3600,
      zero: 'never',
      default: 0,
      slider: [1e-3, 10],
      label: 'Erases when idle for',
      help: 'After this long without a command it cleans and erases blocks ahead of need, until as much flash is free as is stale. Only in `log` mode.',
    },
    'DEVICE.free_blocks': {
      unit: 'choice',
      choices: ['auto', 'erased', 'unerased'],
      default: 'auto',
      label: 'Free blocks start out',
      help: 'An `unerased` block is erased before its first use. `auto` is `erased`, except on a worn-in drive, and on one that states both `logical_pages` and `blocks`, as the textbook’s does.',
    },
    'DEVICE.logical_pages': {
      ...blocks,
      min: 1,
      zero: 'by capacity',
      label: 'Logical pages',
      help: 'Replaces `capacity`, for a drive small enough to count.',
    },
    'DEVICE.blocks': {
      ...blocks,
      min: 1,
      zero: 'by over-provisioning',
      label: 'Blocks',
      help: 'Replaces `spare`.',
    },
    'DEVICE.gc_high_blocks': {
      ...blocks,
      min: 1,
      zero: 'keep two free',
      label: 'Cleaning starts at',
      help: 'This many blocks in use.',
    },
    'DEVICE.gc_low_blocks': {
      ...blocks,
      min: 0,
      label: 'Cleaning stops at',
      help: 'This many blocks in use. It counts only if `gc_high_blocks` is set.',
    },
  },
  check({ tasks, devices }) {
    for (const task of tasks) checkPages(task, devices);
    devices.forEach(checkRoom);
  },
  events: {
    flash_copy: 'actor: device; a: block; b: duration in ns; c: pages.',
  },
  enums: {
    ssd_phase: {
      idle: 'None of these.',
      reading: 'Pages are being read.',
      programming: "The host's pages are being programmed.",
      copying: "A block's live pages are being moved out.",
      erasing: 'A block is being erased.',
    },
  },
  view: {
    /**
     * An SSD. A unit is what its map tracks: `unit_pages` pages. The step under way concerns `count` units of `block`
     * from `unit` on, and what it programs goes to `to_unit`. Both count from the start of the flash.
     */
    view_ftl: {
      device: int,
      unit_pages: int,
      block_units: int,
      blocks: int,
      units: int,
      live_units: int,
      in_use: int,
      high: int,
      current: int,
      phase: 'ssd_phase',
      block: int,
      unit: int,
      to_unit: int,
      count: int,
      began_ns: int,
      ends_ns: int,
      victim: int,
      /** It is cleaning because it has been idle. */
      tidying: int,
      host_pages: int,
      programs: int,
      reads: int,
      copied_pages: int,
      erases: int,
      most_erases: int,
      recent_cleaning_permille: int,
    },
    /** Each die, if there are several. `block` is the one that it is erasing, or -1. `erased_ns` is all its time on that. */
    view_die: { device: int, block: int, began_ns: int, ends_ns: int, erased_ns: int },
    /** Every block of a small SSD; of a large one, the block being filled and the one being cleaned or cleaned last. */
    view_flash_block: { device: int, block: int, used: int, erases: int, live: int, written: int },
    /** Equal parts of that block, in units. If a part is one unit, `logical` is what it holds or held. */
    view_flash_cell: {
      device: int,
      block: int,
      units: int,
      live: int,
      stale: int,
      logical: int,
      version: int,
    },
    /** A large SSD's blocks by their share of live units, in sixteenths. The first row has the free ones. */
    view_flash_tier: { device: int, blocks: int, most_erases: int },
  },
  report: REPORT,
  metrics: [
    measures(always, {
      erases: ({ report }) => ofDevices(report, 'erases'),
      programs: ({ report }) => ofDevices(report, 'programs'),
      reads: ({ report }) => ofDevices(report, 'flash_reads'),
      gc_pages_copied: ({ report }) => ofDevices(report, 'copied_pages'),
      write_amplification: ({ report }) =>
        ofDevices(report, 'host_pages') > 0 &&
        ofDevices(report, 'programs') / ofDevices(report, 'host_pages'),
      most_erases: ({ report }) => Math.max(...report.report_device.map((device) => device.most_erases)),
    }),
    measures<Spent, typeof REPORT>(
      ({ report, devices }) =>
        report.report_ssd.map((row) => ({
          ...row,
          DEVICE: String(devices[row.device]?.settings.name),
          runNs: report.run.now_ns,
        })),
      {
        'DEVICE.programming_pct': ({ programming_ns, runNs }) => (100 * programming_ns) / runNs,
        'DEVICE.copying_pct': ({ copying_ns, runNs }) => (100 * copying_ns) / runNs,
        'DEVICE.erasing_pct': ({ erasing_ns, runNs }) => (100 * erasing_ns) / runNs,
        'DEVICE.reading_pct': ({ reading_ns, runNs }) => (100 * reading_ns) / runNs,
        'DEVICE.latency_pct': ({ latency_ns, runNs }) => (100 * latency_ns) / runNs,
        'DEVICE.idle_pct': ({ busy_ns, runNs }) => (100 * (runNs - busy_ns)) / runNs,
      },
    ),
  ],
} as const satisfies Declaration;

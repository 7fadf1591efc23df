import table from '../../../data/published/phillips-2001.csv?raw';
import {
  between,
  changesOf,
  near,
  percent,
  publishedWhere,
  type Bounds,
  type Case,
  type CaseRow,
  type Figure,
} from './case';

const PRESET = 'phillips-2001';
const [DURABLE, ESTIMATE, READ] = ['all_durable_s', 'bandwidth_estimate_kib_s', 'reader.read_max_ms'];

const row = (
  label: string,
  changes: Record<string, string | number>,
  asked: Record<string, Bounds | undefined>,
  note?: string,
): CaseRow => ({
  label,
  changes: changesOf(changes),
  figures: Object.entries(asked).map(([metric, bounds], index) => ({
    metric,
    published: null,
    standing: 'predicted',
    bounds,
    note: index === 0 ? note : undefined,
  })),
});

const INTENDED = { early_flush: 'as-intended' };
const STOCK = { early_flush: 'off' };
const STEADY = {
  'machine.dirtyable': '4GiB',
  'burst.size': '512MiB',
  'vm.bdflush.age_buffer': 600,
  linger: 0,
  bandwidth_sectors: 3200,
  bandwidth_sample: 3200,
};

/** 2,000 writes, each somewhere else. */
const scattered = (writeKiB: number, blockKiB: number): Record<string, string> => ({
  ...INTENDED,
  'fs.buffer_size': `${blockKiB}KiB`,
  'burst.pattern': 'random',
  'burst.file_size': '4GiB',
  'burst.block': `${writeKiB}KiB`,
  'burst.size': `${2000 * writeKiB}KiB`,
});

const observed = (quantity: string): [number, number] => {
  const cell = publishedWhere(table, { quantity });
  return [cell('value_low'), cell('value_high')];
};
const [SWING, WIDEST_SWING] = observed('bandwidth_swing');
const [SMALL_BLOCKS, SMALLEST_BLOCKS] = observed('swing_1k_over_4k_blocks');

const DISK = ['disk.rate', 'disk.access_time'];

const swing = (
  label: string,
  changes: Record<string, string>,
  factor: number | null,
  rest: Partial<Figure>,
): CaseRow => ({
  label,
  changes: changesOf(changes),
  figures: [
    { metric: 'bandwidth_swing', published: factor && factor * SWING, standing: 'predicted', ...rest },
  ],
});

function compileTimes(kernel: string): number[] {
  const [real = 0, user = 0, system = 0] = ['real', 'user', 'sys'].map((kind) =>
    publishedWhere(table, { quantity: `compile_${kind}_time`, kernel })('value_low'),
  );
  return [real, user, system, real - user - system];
}

const [BEFORE, AFTER] = [compileTimes('stock'), compileTimes('early_flush')];

export const PHILLIPS_CASE: Case = {
  name: PRESET,
  label: 'Phillips, 2001',
  title: 'Why should data wait 30 seconds beside an idle disk?',
  credit: 'Daniel Phillips, on the linux-kernel list, 2 July 2001',
  source: { subject: '[RFC] Early Flush with Bandwidth Estimation' },
  punchline:
    'It need not. If the kernel learns how fast the disk is and tops up its queue when it is idle, a burst is safe in two seconds and not in 36. The price is paid by a reader, when the estimate is stale.',
  story: [
    'Linux 2.4.5 writes a dirty buffer when it is 30 seconds old, or when too many pile up. Until then the disk may do nothing at all. Daniel Phillips wanted to use that idle time, without filling the queue so far that a more urgent request would be stuck behind it. For that the kernel has to know how fast the disk is.',
    'His patch looks ten times a second. If the queue never ran dry, the sectors completed are a full sample of the disk’s speed. If it did, they are a partial one, which can only raise the estimate. An idle disk is then given one and a half polls’ worth of buffers. So a flush that goes well teaches the kernel to ask for more.',
    'The trouble is that a disk has no one speed. Scattered writes are some twenty times slower than sequential ones, so an estimate learnt on one kind can queue seconds of the other. The patch as posted also has two slips. It takes its own writes for somebody else’s, and so flushes only at every second poll. And a limit is compared with itself, so bdflush writes nothing and heavy writers are never held back.',
  ],
  caveat:
    'The post has almost no measurements, so most tables have only ours. Our tests hold those to a separate trial model of the same rules, and not to a real machine.',
  assumptions: [
    'The disk is the post’s illustration: a 4 KiB block takes 250 µs, or 5 ms after a jump. The 20-fold swing is put in there; the test is only that the estimate finds it.',
    'The machine has 128 MiB and 128 slots for writes, and CPU costs are negligible.',
    'Requests are served in order of arrival. The real elevator sorts them, so a real reader may wait less.',
    'The last sample equals the first estimate. Straight after boot it would be 0, and an idle disk’s estimate would fade to nothing in 22 polls.',
    'The manual estimate, those for each device and each direction, and laundering by the queue are our reading of ideas that the post mentions and does not implement.',
    'The post’s spells of 10 blocks a second have no known cause, and are not modelled.',
  ],
  headlines: [
    {
      label: 'Seconds until a burst is safe, stock',
      preset: PRESET,
      row: 'stock',
      metric: DURABLE,
      constants: DISK,
    },
    { label: 'With the patch as posted', preset: PRESET, row: 'as posted', metric: DURABLE, constants: DISK },
    {
      label: 'Highest estimate over lowest',
      preset: `${PRESET}-swing`,
      row: '4 KiB blocks',
      metric: 'bandwidth_swing',
      constants: DISK,
    },
  ],
  aside: {
    title: 'The 5% faster compile',
    text: [
      'The post reports that a kernel build took 5% less time with the patch, in one run each, and asks for more tests. Its own figures show why. User time fell by a fifth, which no flushing policy can cause, so the two runs were not doing the same work. The time left over, the only part that better flushing could shorten, more than doubled. Nothing here is calibrated to this result.',
    ],
    headings: ['Seconds', 'Stock', 'Early flush', 'Change'],
    rows: ['Elapsed', 'User', 'System', 'Neither: waiting'].map((name, index) => {
      const [before = 0, after = 0] = [BEFORE[index], AFTER[index]];
      return [
        name,
        before.toFixed(1),
        after.toFixed(1),
        `${after > before ? '+' : '−'}${Math.abs(after - before).toFixed(1)}`,
      ];
    }),
  },
  tables: [
    {
      title: 'A burst of 16 MiB',
      preset: PRESET,
      rowHeading: 'Kernel',
      columns: { [DURABLE]: 'All safe after, s', [ESTIMATE]: 'Last estimate, KiB/s' },
      rows: [
        row('stock', STOCK, { [DURABLE]: near(36, 5) }),
        row('as posted', {}, { [DURABLE]: near(2, 5), [ESTIMATE]: near(15_985, 2) }),
        row('as intended', INTENDED, { [DURABLE]: near(1.34, 5), [ESTIMATE]: near(15_985, 2) }),
        row(
          'a manual estimate of 800 KiB/s (our reading)',
          { ...INTENDED, estimator: 'manual', bandwidth_sectors: 160 },
          { [DURABLE]: near(13.7, 5) },
        ),
      ],
    },
    {
      title: 'A long flush',
      preset: PRESET,
      rowHeading: 'Kernel',
      columns: { disk_busy_pct: 'Disk busy, %' },
      rows: [
        row('as posted', STEADY, { disk_busy_pct: between(72, 78) }),
        row('as intended', { ...STEADY, ...INTENDED }, { disk_busy_pct: between(97, 100) }),
      ],
    },
    {
      title: 'Where the estimate settles',
      preset: PRESET,
      rowHeading: 'Writes',
      columns: { [ESTIMATE]: 'Estimate, KiB/s' },
      rows: [
        row(
          'sequential, 1 KiB blocks',
          { ...INTENDED, 'fs.buffer_size': '1KiB' },
          { [ESTIMATE]: near(15_985, 2) },
        ),
        row('scattered, 4 KiB blocks', scattered(4, 4), { [ESTIMATE]: near(785, 5) }),
        row('scattered, 1 KiB blocks', scattered(1, 1), { [ESTIMATE]: near(200, 5) }),
        row('scattered pairs of 1 KiB blocks', scattered(2, 1), { [ESTIMATE]: near(405, 5) }),
      ],
    },
    {
      title: 'The swing in one run',
      preset: `${PRESET}-swing`,
      rowHeading: 'Sequential, scattered, sequential',
      columns: { bandwidth_swing: 'Highest estimate over lowest' },
      rows: [
        swing('4 KiB blocks', {}, 1, {
          standing: 'fitted',
          span: [SWING, WIDEST_SWING],
          bounds: percent(SWING, 5),
          note: 'Phillips saw 20 to 40. The disk’s timings are his example for 20, so this only shows that the estimate finds it.',
        }),
        swing('1 KiB blocks, in pairs', { 'fs.buffer_size': '1KiB', 'scatter.block': '2KiB' }, SMALL_BLOCKS, {
          standing: 'fitted',
          span: [SMALL_BLOCKS * SWING, SMALLEST_BLOCKS * SWING],
          bounds: percent(SMALL_BLOCKS * SWING, 5),
          note: 'He saw two to three times the swing with 1 KiB blocks. That needs runs of one or two blocks, which is our assumption.',
        }),
        swing('1 KiB blocks, each alone', { 'fs.buffer_size': '1KiB', 'scatter.block': '1KiB' }, null, {}),
      ],
    },
    {
      title: 'One read, just after 2,000 scattered blocks are dirtied',
      preset: `${PRESET}-reader`,
      rowHeading: 'With',
      columns: { [READ]: 'The read takes, ms' },
      rows: [
        row('the stock kernel', STOCK, { [READ]: near(5, 10) }),
        row('a true estimate', { bandwidth_sectors: 160, bandwidth_sample: 160 }, { [READ]: near(145, 10) }),
        row(
          'a stale estimate',
          {},
          { [READ]: near(635, 10) },
          'The slots run out before the goal is reached.',
        ),
        row(
          'a stale estimate and 4,096 slots',
          { 'disk.queue_slots': 4096 },
          { [READ]: near(2995, 10) },
          'The factor of 20 that the post warns of.',
        ),
        row(
          'the stock kernel, reading at 35.01 s',
          { ...STOCK, 'reader.start': 35.01 },
          { [READ]: near(635, 10) },
          'Stock has the same stall, only later.',
        ),
      ],
    },
    {
      title: 'A minute of compiling: safe sooner, but more is written',
      preset: `${PRESET}-compile`,
      rowHeading: 'Kernel',
      columns: { device_bytes_written: 'Written to the disk', peak_dirty_bytes: 'Most unsaved' },
      rows: [
        row('stock', STOCK, { device_bytes_written: undefined, peak_dirty_bytes: undefined }),
        row('as intended', {}, { device_bytes_written: undefined, peak_dirty_bytes: undefined }),
      ],
    },
    {
      title: 'Our reading: an estimate for each disk',
      preset: `${PRESET}-two-disks`,
      rowHeading: 'Another disk is busy, with',
      columns: { [DURABLE]: 'All safe after, s' },
      rows: [
        row('one estimate', {}, { [DURABLE]: undefined }),
        row('one for each disk', { estimator: 'per-device' }, { [DURABLE]: undefined }),
      ],
    },
    {
      title: 'Our reading: reads and writes apart',
      preset: `${PRESET}-reads`,
      rowHeading: 'After a fast read, with',
      columns: { [READ]: 'The next read takes, ms' },
      rows: [
        row('one estimate', {}, { [READ]: undefined }),
        row('one for each direction', { estimator: 'per-direction' }, { [READ]: undefined }),
      ],
    },
    {
      title: 'Our reading: page laundering',
      preset: `${PRESET}-launder`,
      rowHeading: 'Short of memory, kswapd',
      columns: { 'swapin.read_max_ms': 'Slowest swap-in, ms', [DURABLE]: 'All safe after, s' },
      rows: [
        row('fills the queue', {}, { 'swapin.read_max_ms': undefined, [DURABLE]: undefined }),
        row(
          'stops at the goal',
          { page_launder: 'by-queue' },
          { 'swapin.read_max_ms': undefined, [DURABLE]: undefined },
        ),
      ],
    },
  ],
};

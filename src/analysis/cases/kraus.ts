import flashTable from '../../../data/published/kraus-2012-flash.csv?raw';
import ramdiskTable from '../../../data/published/kraus-2012-ramdisk.csv?raw';
import {
  between,
  changesOf,
  percent,
  publishedRows,
  publishedWhere,
  within,
  type Bounds,
  type Case,
  type CaseRow,
  type Figure,
  type Headline,
} from './case';

type Cell = (column: string) => number;
type Demands = Record<string, (published: number) => Bounds | undefined>;

function figuresOf(
  cell: Cell,
  demands: Demands,
  fitted: readonly string[],
  misses: Record<string, string | false>,
  ifMissed: (metric: string) => string | undefined,
): Figure[] {
  return Object.entries(demands).map(([metric, demand]) => {
    const note = misses[metric] || undefined;
    return {
      metric,
      published: cell(metric),
      bounds: demand(cell(metric)),
      note,
      ifMissed: ifMissed(metric),
      standing: note ? 'not reproduced' : fitted.includes(metric) ? 'fitted' : 'predicted',
    };
  });
}

const daemonTime = (seconds: number): Bounds =>
  seconds > 0.3 ? percent(seconds, 50) : within(seconds, 0.15, ' s');

const TOO_MANY_FLUSHES =
  'The model writes each data sector back nearly three times, because the cache keeps losing it to metadata and reads. These extra flushes change nothing and cost no time. The count depends on which sector Kraus’s own driver gave up, and the post does not say. We tried 14 rules, with reads through the cache and past it, on eight layouts. None gave both his flushes and his time: see the second table.';

const ERASES_IN_READ =
  'bufdaemon gives up ten times a second for as long as cp sleeps with the file locked. Here nearly every erase falls in cp’s read(), when the file is free. If the file starts 32 KiB later, many fall in its write(), and most of the gap closes: see the second table. The post does not say where the file lay.';

const RACE =
  'At 85 it is a race whether bufdaemon joins in, and each time that it does costs erases. The post’s two runs differ by a third, and ours by far more when a constant moves a little.';

const CALMER =
  'With the shorter writes, the real bufdaemon met the locked file three to five times as often. That depends on what else interrupted cp, which the post does not list. We assume one interrupt every 100 ms.';

const GUARD =
  'The guard acts for each block between the threshold and the end of a run of 128, so the count rests on the file system that we inferred. The post’s own counts jump between 5 and 25 in runs that are otherwise alike.';

const SCATTER =
  'The model runs these two rows almost alike. In the post they differ by a fifth, in one run each.';

const RESOLUTION =
  'Both are next to nothing. One or two stray wake-ups of bufdaemon decide them, and the post gives times only in hundredths of a second.';

const NO_ALT_FLUSH =
  'Once in the real run, the file had more than 130 dirty buffers. In the model an index block ends every run of 128, so it never does.';

const FLASH: CaseRow[] = publishedRows(flashTable).map((cell) => {
  const [preemptive, threshold] = [cell('full_preemption') === 1, cell('dirtybufthresh')];
  // At 85 the outcome is a race between bufdaemon's timer and the count passing the low mark.
  const race = threshold === 85;
  const demands: Demands = {
    real_time_s: (value) => (race ? between(20, 45) : percent(value, 12)),
    bufdaemon_time_s: (value) => (race ? between(0, 1) : daemonTime(value)),
    qsleep_count: (value) =>
      race
        ? between(0, 79)
        : value === 0
          ? within(0, 0)
          : preemptive
            ? percent(value, 25)
            : { least: value / 2.5, most: value * 2.5, allowed: 'a factor of 2.5' },
    flush_count: (value) => (race ? undefined : percent(value, 25)),
    cp_time_s: (value) => percent(value, 15),
    disk_thread_time_s: (value) => (race ? undefined : percent(value, 15)),
    idle_time_s: (value) =>
      race ? undefined : threshold === 120 ? percent(value, 15) : within(value, 0.7, ' s'),
    write_count: (value) => percent(value, 20),
    write_size_bytes: (value) => percent(value, 5),
  };
  const fitted = race
    ? ['real_time_s', 'flush_count']
    : preemptive && threshold === 120
      ? ['bufdaemon_time_s', 'disk_thread_time_s', 'idle_time_s']
      : [];
  return {
    label: `${threshold}${preemptive ? ', preemptive' : ''}`,
    changes: changesOf({ 'vfs.dirtybufthresh': threshold, 'machine.full_preemption': Number(preemptive) }),
    figures: figuresOf(cell, demands, fitted, { flush_count: threshold === 120 && TOO_MANY_FLUSHES }, () =>
      race ? RACE : threshold === 40 ? RESOLUTION : ERASES_IN_READ,
    ),
  };
});

/** The first run again, under another guess about what the post leaves out. */
const reading = (
  label: string,
  changes: Record<string, string>,
  misses: Record<string, string>,
): CaseRow => ({
  label,
  changes: changesOf(changes),
  figures: ['real_time_s', 'qsleep_count', 'flush_count'].map((metric) => {
    const published = publishedWhere(flashTable, { full_preemption: '0', dirtybufthresh: '120' })(metric);
    const note = misses[metric];
    return {
      metric,
      published,
      bounds: percent(published, 25),
      note,
      standing: note ? 'not reproduced' : 'fitted',
    };
  }),
});

const READINGS = [
  reading(
    'the file 32 KiB further on',
    { 'fs.data_start': '576KiB' },
    {
      flush_count: 'Fewer than before, but the data’s sectors are still pushed out and fetched again.',
    },
  ),
  reading(
    'the cheapest sector making room',
    { 'flash.eviction': 'cheapest' },
    {
      qsleep_count:
        'This rule spares ten erases as well as forty flushes, so the copy is a quarter too quick, and bufdaemon has no more occasion to give up than before.',
    },
  ),
];

const RAMDISK: CaseRow[] = publishedRows(ramdiskTable).map((cell) => {
  const [cluster, buffer] = [cell('mnt_iosize_max_kib'), cell('cp_buffer_kib')];
  const demands: Demands = {
    real_time_s: (value) => percent(value, 12),
    bufdaemon_time_s: daemonTime,
    qsleep_count: (value) =>
      cluster === 32 ? between(0, 5) : buffer === 128 ? percent(value, 25) : between(0, 79),
    dirtybufferflushes: (value) =>
      value === 0 ? within(0, 0) : value > 100 ? percent(value, 35) : between(0, 40),
    altbufferflushes: (value) => within(value, 0),
    cp_time_s: (value) => percent(value, 15),
    disk_thread_time_s: (value) => percent(value, 5),
    write_count: (value) => percent(value, 30),
    write_size_bytes: (value) => percent(value, 5),
  };
  const fitted =
    cluster === 32 && buffer === 64
      ? ['real_time_s', 'cp_time_s', 'disk_thread_time_s']
      : cluster === 128 && buffer === 128
        ? ['bufdaemon_time_s']
        : [];
  return {
    label: `${cluster} / ${buffer} KiB`,
    changes: changesOf({ 'fs.iosize_max': `${cluster}KiB`, 'cp.buffer': `${buffer}KiB` }),
    figures: figuresOf(
      cell,
      demands,
      fitted,
      {
        altbufferflushes: cell('altbufferflushes') > 0 && NO_ALT_FLUSH,
      },
      (metric) =>
        metric === 'dirtybufferflushes'
          ? GUARD
          : cluster === 32
            ? RESOLUTION
            : buffer === 128
              ? SCATTER
              : CALMER,
    ),
  };
});

const LEADING = {
  real_time_s: 'Copy, s',
  bufdaemon_time_s: 'bufdaemon, s',
  qsleep_count: 'Times it gave up',
};
const TIMES = { cp_time_s: 'cp, s', disk_thread_time_s: 'Driver, s' };
const WRITES = { write_count: 'Writes', write_size_bytes: 'Bytes written' };

const onFlash = (label: string, row: string, metric: string): Headline => ({
  label,
  preset: 'kraus-2012-flash',
  row,
  metric,
  constants: [
    ['fs.data_start', 32 * 1024],
    'machine.copy_rate',
    'machine.bufdaemon_start',
    'machine.interrupt_interval',
    'machine.switch_time',
    'flash.erase_time',
    'flash.program_time',
  ],
});

export const KRAUS_CASE: Case = {
  name: 'kraus-2012',
  label: 'Kraus, 2012',
  title: 'Why does copying 2 MB to flash take over a minute?',
  credit: 'Svatopluk Kraus, on freebsd-hackers, 4 April 2012',
  source: {
    subject: 'Re: [vfs] buf_daemon() slows down write() severely on low-speed CPU',
    url: 'https://mail-archive.FreeBSD.org/cgi/mid.cgi?CAFHCsPU9N5GkWJ6D2s2BsgDAygnFVAzgJNVJzNy=YjMG1HMw2g',
  },
  punchline:
    'Because the buffer daemon cannot touch the file that is being written. It flushes the same two blocks of metadata again and again, and those cost 34 erases of a whole sector.',
  story: [
    'Svatopluk Kraus looked after small 486 boards that kept their software on raw flash. They wrote almost nothing except during an update, and an update had to finish even with the CPU fully loaded. Copying one file of 2.2 MB took 77 seconds, or two minutes on a fully preemptive kernel. Lowering one sysctl brought that down to 23.',
    'The board allows only 134 dirty buffers of 512 bytes, and cp writes 256 at a time, holding the file’s lock throughout. So the buffer daemon is woken in the middle of every call. It walks the whole dirty queue, must skip every buffer of the locked file, and finds only the superblock and the bitmap. It writes those, walks the queue again, and gives up for a tenth of a second.',
    'That wastes the one slow CPU, but the lost minute is spent elsewhere. The metadata keeps landing in the flash’s cache of four sectors, and each time it is pushed out again a whole sector has to be erased and programmed. Everything waits for that, and the flash wears out for nothing. The cure was to keep the count of dirty buffers so low that the daemon never joins in.',
  ],
  caveat:
    'The post does not name the file system or describe the flash. We inferred both with all 18 rows in view, so agreement is a check of consistency and not a blind prediction.',
  assumptions: [
    'A new file has an index block before every 128 blocks. It is dirtied for each block, and passes by the guard that vfs.dirtybufthresh sets. Each block also dirties the bitmap, and each index block the superblock.',
    'A read fetches 128 blocks at a time, since one index block lists no more. We added this after seeing that, without it, cp works through too much of the erases in the preemptive row for 120.',
    'Flash sectors are 128 KiB, and reads go through their cache too. The sector loaded earliest makes room.',
    'Kraus copied the file onto its own earlier layout, so we take its sectors to hold the right bytes already. Only metadata then causes an erase.',
    'CPU costs for each block: 0.60 ms to read it, 1.52 ms to write it, 0.12 ms to submit it, 0.337 ms in the driver, 0.25 ms to complete it and 0.05 ms for bufdaemon to look at it. An erase takes 550 ms and programming 1,080 ms. These come from the fitted figures, and serve all rows.',
    'Interrupts take 4% of the CPU, one comes every 100 ms, and a context switch takes 20 µs.',
    'The rows for 85 are a race. Where the file starts and when the timers fire were picked so that they fall between 120 and 40, as they did for Kraus. Another start, or free context switches, can make them take up to 70 s.',
    'Five constants that were fitted to this board are also the defaults of every other FreeBSD or raw flash in the lab: fs.data_start, fs.sync_start, machine.bufdaemon_start, and the flash’s erase_time and program_time.',
    'The switch for Kraus’s remedy around bdlock is our reading of his sketch. He did not measure it.',
    'The last flash row’s bytes are printed as 264960, less than the file. We read that as 2649600, like the row with the same count.',
  ],
  headlines: [
    onFlash('Seconds to copy, at a threshold of 120', '120', 'real_time_s'),
    onFlash('At 85', '85', 'real_time_s'),
    onFlash('At 40', '40', 'real_time_s'),
    onFlash('Times that bufdaemon gave up, at 120', '120', 'qsleep_count'),
    onFlash('Sector flushes, at 120', '120', 'flush_count'),
  ],
  tables: [
    {
      title: 'Onto flash',
      preset: 'kraus-2012-flash',
      rowHeading: 'vfs.dirtybufthresh',
      columns: { ...LEADING, flush_count: 'Sector flushes', ...TIMES, idle_time_s: 'Idle, s', ...WRITES },
      rows: FLASH,
    },
    {
      title: 'The run for 120, under two other guesses',
      preset: 'kraus-2012-flash',
      rowHeading: 'With',
      columns: {
        real_time_s: LEADING.real_time_s,
        qsleep_count: LEADING.qsleep_count,
        flush_count: 'Sector flushes',
      },
      rows: READINGS,
    },
    {
      title: 'Onto a RAM disk',
      preset: 'kraus-2012-ramdisk',
      rowHeading: 'Largest cluster / cp’s buffer',
      columns: {
        ...LEADING,
        dirtybufferflushes: 'Guard: one buffer',
        altbufferflushes: 'Guard: all',
        ...TIMES,
        ...WRITES,
      },
      rows: RAMDISK,
    },
  ],
};

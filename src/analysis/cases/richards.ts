import table from '../../../data/published/richards-2000.csv?raw';
import { between, changesOf, percent, publishedRows, within, type Case, type CaseRow } from './case';

const PRESET = 'richards-2000';
const CCD = `${PRESET}-ccd`;

const WHOLE_TURNS =
  'A round of eight steps takes a whole number of turns, three or four, so a run takes 31 or 41 s. Wendland’s lie near those, and one lies at 46 s. The post does not describe his disks, and we kept the best of 216 guesses: the middle one was 28% off.';

const MEASURED: CaseRow[] = publishedRows(table).map((cell) => {
  const [stride, size, writes, elapsed] = [
    cell('seek_stride_bytes'),
    cell('write_size_bytes'),
    cell('write_ops'),
    cell('elapsed_time_s'),
  ];
  const fitted = stride === 8192 && (size === 8192 || size === 4096);
  const outlier = stride === 8193 && size === 8191;
  const note = outlier
    ? 'This row took 6 s longer than the others with as many writes. Nothing in the model explains that.'
    : writes === 0 && !fitted
      ? 'Runs without a write took from 0.58 to 1.97 s, in one try each. Most of that spread is time off the CPU, and the post does not say what else the machine was doing.'
      : undefined;
  return {
    label: `${stride} / ${size}`,
    changes: changesOf({ 'seeker.stride': stride, 'seeker.write_size': size }),
    figures: [
      {
        metric: 'write_ops',
        published: writes,
        standing: 'predicted',
        bounds: within(writes, writes === 0 ? 0 : 2),
      },
      {
        metric: 'elapsed_time_s',
        published: elapsed,
        standing: fitted ? 'fitted' : 'predicted',
        bounds: writes === 0 ? between(0, 2) : percent(elapsed, outlier ? 20 : 10),
        note,
      },
      { metric: 'read_ops', published: cell('read_ops'), standing: 'predicted', bounds: within(0, 0) },
    ],
  };
});

const STRIPED: CaseRow[] = publishedRows(table)
  .filter((cell) => cell('write_ops') > 0)
  .map((cell) => {
    const [stride, size, elapsed] = [
      cell('seek_stride_bytes'),
      cell('write_size_bytes'),
      cell('elapsed_time_s'),
    ];
    return {
      label: `${stride} / ${size}`,
      changes: changesOf({ 'seeker.stride': stride, 'seeker.write_size': size }),
      figures: [
        {
          metric: 'elapsed_time_s',
          published: elapsed,
          standing: 'fitted',
          bounds: percent(elapsed, 25),
          note: WHOLE_TURNS,
        },
      ],
    };
  });

const ONE_DISK: CaseRow = {
  label: '8192 / 8192 on one disk',
  changes: changesOf({ 'ccd.stripes': 1 }),
  figures: [{ metric: 'elapsed_time_s', published: null, standing: 'predicted' }],
};

const counted = (
  label: string,
  changes: Record<string, string | number>,
  published: number | null,
  note?: string,
): CaseRow => ({
  label,
  changes: changesOf(changes),
  figures: [
    {
      metric: 'write_ops',
      published,
      standing: 'predicted',
      bounds: published === null ? undefined : within(published, published === 0 ? 0 : 2),
      note,
      ...(published === 0 && { said: 'very few' }),
    },
  ],
});

const FLAT = ['disk.latency', 'disk.rate', 'machine.syscall_time', 'machine.submit_time'];

export const RICHARDS_CASE: Case = {
  name: PRESET,
  label: 'Richards, 2000',
  title: 'Why does a seek send cached data to the disk?',
  credit: 'Paul Richards, explaining measurements by Richard Wendland, on the FreeBSD lists, 22 March 2000',
  source: {
    subject: 'Re: FreeBSD random I/O performance issues',
    url: 'https://mail-archive.FreeBSD.org/cgi/mid.cgi?38D833BC.A082DF09',
  },
  punchline:
    'Because FreeBSD takes a seek to mean that a cluster is finished. Eight cached blocks cause 8,750 disk writes, and with writes one byte shorter they cause none.',
  story: [
    'Richard Wendland wrote a small program that behaves like a database. It hops among eight places in a file, and at each it reads 8 KiB and writes them back. So little data should simply stay in the cache. Yet 10,000 steps caused 8,750 disk writes and took 39 seconds. With writes one byte shorter there were none, and the run took under two.',
    'Paul Richards traced this to write clustering. When a write reaches the end of a block, FreeBSD expects the next block to follow, and opens a cluster so that they can go out together. If the writer turns up somewhere else instead, the kernel takes the cluster to be finished and sends it to the disk. A program that always hops therefore pushes one block at every step.',
    'The odd fraction, seven in eight, comes from a quirk. A write to block 0 wipes the record of the open cluster before anything looks at it, so once a round a block stays dirty. Richards proposed three fixes and measured none. Here you can try each: the one that mends the quirk makes things worse.',
  ],
  caveat:
    'The test program could not be found. We chose an order of hops that gives the published counts (1,113 of the 5,040 possible orders do), so they are a check and not a blind prediction.',
  assumptions: [
    'Blocks are 8 KiB, which the table implies, and a cluster is at most 64 KiB.',
    'The file exists, lies in one piece and is cached.',
    'Each step moves on by three positions, wrapping round.',
    'The disk serves requests in order, at 4.49 ms for one block. That and 55 µs of CPU time a step come from the two fitted figures. A submission takes 80 µs, from the post’s system times.',
    'Wendland’s ccd striped two disks. In the table for it they turn 7,200 times a minute, move 12 MiB/s, need 1.5 ms for a command, have no write cache, and take one block each in turn.',
    'The periodic sync is off, since its writes are not charged to the program.',
  ],
  headlines: [
    {
      label: 'Disk writes in 10,000 steps',
      preset: PRESET,
      row: '8192 / 8192',
      metric: 'write_ops',
      constants: FLAT,
    },
    {
      label: 'Seconds for them',
      preset: PRESET,
      row: '8192 / 8192',
      metric: 'elapsed_time_s',
      constants: FLAT,
    },
    {
      label: 'Seconds on two turning disks',
      preset: CCD,
      row: '8192 / 8192',
      metric: 'elapsed_time_s',
      constants: ['ccd.rpm', 'ccd.rate', 'ccd.latency', 'machine.syscall_time'],
    },
  ],
  tables: [
    {
      title: 'Wendland’s 18 runs',
      preset: PRESET,
      rowHeading: 'Stride / bytes written',
      columns: { write_ops: 'Disk writes', elapsed_time_s: 'Seconds', read_ops: 'Disk reads' },
      rows: MEASURED,
    },
    {
      title: 'The runs with writes, on two striped disks that turn',
      preset: CCD,
      rowHeading: 'Stride / bytes written',
      columns: { elapsed_time_s: 'Seconds' },
      rows: [...STRIPED, ONE_DISK],
    },
    {
      title: 'Counts that the text gives roughly',
      preset: PRESET,
      rowHeading: 'With 8192 / 8192 and',
      columns: { write_ops: 'Disk writes' },
      rows: [
        counted('16 positions', { 'seeker.positions': 16 }, 9375),
        counted('a sync mount', { 'fs.mount': 'sync' }, 20_000),
        counted(
          'an async mount',
          { 'fs.mount': 'async' },
          0,
          'The post gives no number, only that there is very little I/O.',
        ),
        counted('a noclusterw mount', { 'fs.mount': 'noclusterw' }, 10_000),
      ],
    },
    {
      title: 'What the fixes would do',
      preset: PRESET,
      rowHeading: 'With 8192 / 8192 and',
      columns: { write_ops: 'Disk writes' },
      rows: [
        counted('full blocks left dirty like any other', { fix: 'delay-full-blocks' }, null),
        counted('the cluster pushed at block 0', { fix: 'push-at-block-0' }, null),
        counted('clusters of one block left dirty', { fix: 'keep-single-blocks' }, null),
        counted(
          'the rules of 2012',
          { kernel: 'freebsd-2012' },
          null,
          'FreeBSD took none of the three. It came to push only for writers that look sequential.',
        ),
      ],
    },
  ],
};

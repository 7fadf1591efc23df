import lockmeter from '../../../data/published/van-maren-2001-lockmeter.csv?raw';
import profile from '../../../data/published/van-maren-2001-profile.csv?raw';
import {
  between,
  changesOf,
  percent,
  publishedWhere,
  within,
  type Bounds,
  type Case,
  type CaseRow,
  type Figure,
} from './case';

const PRESET = 'van-maren-2001';
const BOTH = `${PRESET}-two-locks`;
const [LOCK, SWEEP] = ['lru_list_lock.', 'lru_list_lock.write_unlocked_buffers.'];
const [GETBLK, QUEUES] = ['lru_list_lock.getblk.', 'io_request_lock.'];

function metered(
  prefix: string,
  column: string,
  bounds: (published: number) => Bounds,
  rest: Partial<Figure> = {},
): Figure {
  const [lock = '', site] = prefix.split('.');
  const published = publishedWhere(lockmeter, { run: 'stock_4_mkfs', lock, call_site: site || 'total' })(
    column,
  );
  return { metric: prefix + column, published, standing: 'predicted', bounds: bounds(published), ...rest };
}

const points = (margin: number) => (value: number) => within(value, margin, ' points');
const share = (margin: number) => (value: number) => percent(value, margin);
const PARTLY_INPUT = {
  note: 'It depends partly on the 3,447 buffers still to be written, which are taken from the same table.',
};

const WINDOW: Figure[] = [
  metered(LOCK, 'util_pct', points(4)),
  metered(LOCK, 'spin_cpu_pct', points(5)),
  metered(SWEEP, 'hold_mean_us', share(5), {
    standing: 'fitted',
    note: 'The head start was set to give this. The hold is sensitive to when each queue is unplugged: head starts from 12.6% to 14.4% give anything from 1,300 to 1,910 µs.',
  }),
  metered(SWEEP, 'wait_mean_us', share(20)),
  {
    metric: 'disk_busy_pct',
    published: null,
    standing: 'predicted',
    said: 'nearly idle',
    bounds: between(0, 25),
    note: 'The post says only that the disks hardly work, and flicker now and then. Our figure rests on an assumed 25 MiB/s.',
  },
  metered(SWEEP, 'contention_pct', points(10)),
  metered(SWEEP, 'acquisitions', share(5), { note: 'This follows from the hold and the utilisation.' }),
  metered(LOCK, 'acquisitions', share(10), PARTLY_INPUT),
  metered(LOCK, 'hold_mean_us', share(10), PARTLY_INPUT),
  metered(LOCK, 'wait_mean_us', share(20), PARTLY_INPUT),
  metered(LOCK, 'contention_pct', points(10), {
    standing: 'not reproduced',
    note: 'This start has three mkfs still writing, and they keep running into each other: 54% of their getblk calls spin, against 11% in the post. The next table has only one.',
  }),
  { metric: 'buffers_per_pass', published: 32, standing: 'predicted', bounds: between(31.5, 32) },
];

const BOTH_LOCKS: Figure[] = [
  metered(LOCK, 'util_pct', points(4)),
  metered(QUEUES, 'util_pct', points(1.5), {
    note: 'The length of each hold is taken from the post’s table. How many there are is the model’s.',
  }),
  metered(QUEUES, 'acquisitions', share(15)),
  metered(QUEUES, 'contention_pct', points(10), {
    standing: 'fitted',
    note: 'A CPU is taken to win the lock three times in a row, which was set to give this. If it were fair, 87% would have to spin.',
  }),
  metered(QUEUES, 'wait_mean_us', share(25)),
  metered(QUEUES, 'spin_cpu_pct', share(25)),
  metered(LOCK, 'spin_cpu_pct', points(5)),
  metered(SWEEP, 'hold_mean_us', share(5), { standing: 'fitted' }),
  metered(LOCK, 'contention_pct', points(10)),
  metered(LOCK, 'wait_mean_us', share(25)),
  metered(GETBLK, 'contention_pct', points(10), {
    ifMissed:
      'A lone writer now spins too seldom. The real one also met kupdate, which took the lock 1,040 times and is off here. Whether that closes the gap depends on when it ran, which the post does not say.',
  }),
];

const SERVER = ['mkfs.lead_permille', 'machine.skip_time', 'machine.submit_bh_time', 'disk.rate'];

const profiled = (name: string): Figure => ({
  metric: `profile.${name}_pct`,
  published: publishedWhere(profile, { run: 'stock_4_mkfs_and_sync', table: 'flat', function: name })(
    'time_pct',
  ),
  standing: 'predicted',
  ifMissed:
    'The profile is of another run, which a profiler slowed down, and in which kupdate and a sync took part.',
});

const OUTCOMES = {
  elapsed_s: 'Done after, s',
  [`${LOCK}spin_cpu_pct`]: 'CPUs spinning, %',
  [`${SWEEP}hold_mean_us`]: 'Hold per pass, µs',
  disk_busy_pct: 'Disks busy, %',
};

const variant = (
  label: string,
  changes: Record<string, string | number>,
  seconds?: Bounds,
  note?: string,
): CaseRow => ({
  label,
  changes: changesOf(changes),
  figures: Object.keys(OUTCOMES).map((metric, index) => ({
    metric,
    published: null,
    standing: 'predicted',
    ...(index === 0 && { bounds: seconds, note }),
  })),
});

/** The disks alone need 10.9 s. */
const DISK_BOUND = between(10.5, 11.5);

export const VAN_MAREN_CASE: Case = {
  name: PRESET,
  label: 'Van Maren, 2001',
  title: 'Why are four CPUs flat out while four disks sit idle?',
  credit: 'Kevin Van Maren, on the linux-kernel list, 22 August 2001',
  source: { subject: 'The cause of the "VM" performance problem with 2.4.X' },
  punchline:
    'Because each fsync() searches one shared list from its head for every 32 buffers, with the one lock held. One CPU steps over other disks’ buffers while three spin.',
  story: [
    'Kevin Van Maren ran mkfs on four disks at once, on a server with four CPUs. All four CPUs went to 100% inside the kernel, and the disks did next to nothing. A lock meter showed why: one spinlock, lru_list_lock, was held 97% of the time, for nearly 2 ms at a stretch, and the CPUs spent two thirds of their time spinning for it.',
    'That lock guards one list of dirty buffers for all disks. To finish, each mkfs calls fsync(), which walks the list from its head, collects 32 buffers of its own disk, submits them, and starts again from the head. While the four keep pace, their buffers are at the front and a pass is short. Once one is ahead, it has to step over everything that the others have yet to write, for every 32 buffers, with the lock held. The others can only take their turn in between, so they never catch up.',
    'The lock is the symptom and the rescan is the cause. Twice the data means twice as many passes, each twice as long. And with one CPU, where nothing can spin at all, the job takes longer still.',
  ],
  caveat:
    'The post does not say how far ahead one mkfs was. We inferred that start from its table and fitted the head start. The table that begins from an empty list needs no such start.',
  assumptions: [
    'Buffers are 1 KiB and each disk gets 280,000, from the counts in the post and in Van Maren’s replies of 22 and 28 August.',
    'Stepping over a buffer takes 68 ns, taking one 470 ns and submitting one 9 µs. All are worked out from the published tables.',
    'At the start the four have written in turns of 32 buffers. One has flushed 13.1% of its data, and the others have 1,149 buffers left to write.',
    'In the table of both locks, one mkfs has all 3,447 of those buffers left. The post’s profile suggests that: it shows three calls of fsync().',
    'lru_list_lock goes to waiters in order of arrival; the real one has no order.',
    'io_request_lock is played out hold by hold in the table of both locks. In the others, the wait for it is a fixed part of the 9 µs.',
    'kupdate is off, since it would rarely find a free CPU.',
    'The disks write 25 MiB/s, and have 64 slots for writes.',
  ],
  headlines: [
    {
      label: 'lru_list_lock held, %',
      preset: PRESET,
      row: 'four mkfs',
      metric: `${LOCK}util_pct`,
      constants: SERVER,
    },
    {
      label: 'Hold per pass, µs',
      preset: PRESET,
      row: 'four mkfs',
      metric: `${SWEEP}hold_mean_us`,
      constants: SERVER,
    },
    {
      label: 'Takers of lru_list_lock that had to spin, with one writer left, %',
      preset: BOTH,
      row: 'four mkfs',
      metric: `${LOCK}contention_pct`,
      constants: SERVER,
    },
    {
      label: 'io_request_lock held, %',
      preset: BOTH,
      row: 'four mkfs',
      metric: `${QUEUES}util_pct`,
      constants: SERVER,
    },
  ],
  tables: [
    {
      title: 'The lock meter’s 30.19 seconds',
      preset: PRESET,
      rowHeading: 'lru_list_lock',
      columns: {
        [`${LOCK}util_pct`]: 'Lock held, %',
        [`${LOCK}spin_cpu_pct`]: 'CPUs spinning, %',
        [`${SWEEP}hold_mean_us`]: 'Hold per pass, µs',
        [`${SWEEP}wait_mean_us`]: 'Wait per pass, µs',
        disk_busy_pct: 'Disks busy, %',
        [`${SWEEP}contention_pct`]: 'Passes that had to spin, %',
        [`${SWEEP}acquisitions`]: 'Passes',
        [`${LOCK}acquisitions`]: 'All acquisitions',
        [`${LOCK}hold_mean_us`]: 'Their mean hold, µs',
        [`${LOCK}wait_mean_us`]: 'Their mean wait, µs',
        [`${LOCK}contention_pct`]: 'Those that had to spin, %',
        buffers_per_pass: 'Buffers per pass',
      },
      rows: [{ label: 'four mkfs', changes: [], figures: WINDOW }],
    },
    {
      title: 'Both locks, with one mkfs still writing',
      preset: BOTH,
      rowHeading: 'The same 30.19 seconds',
      columns: {
        [`${LOCK}util_pct`]: 'lru_list_lock held, %',
        [`${QUEUES}util_pct`]: 'io_request_lock held, %',
        [`${QUEUES}acquisitions`]: 'Its acquisitions',
        [`${QUEUES}contention_pct`]: 'Those that had to spin, %',
        [`${QUEUES}wait_mean_us`]: 'Their mean wait, µs',
        [`${QUEUES}spin_cpu_pct`]: 'CPUs spinning for io_request_lock, %',
        [`${LOCK}spin_cpu_pct`]: 'CPUs spinning for lru_list_lock, %',
        [`${SWEEP}hold_mean_us`]: 'Its hold per pass, µs',
        [`${LOCK}contention_pct`]: 'Its acquisitions that had to spin, %',
        [`${LOCK}wait_mean_us`]: 'The mean wait of those, µs',
        [`${GETBLK}contention_pct`]: 'Calls of getblk that had to spin, %',
      },
      rows: [{ label: 'four mkfs', changes: [], figures: BOTH_LOCKS }],
    },
    {
      title: 'From an empty list, with no head start planted',
      preset: `${PRESET}-staggered`,
      rowHeading: 'The four start',
      columns: OUTCOMES,
      rows: [
        variant('together', { 'mkfs.stagger': 0 }, between(24, 28)),
        variant(
          '100 ms apart',
          {},
          between(52, 520),
          'The outcome is erratic. Gaps from 40 ms to 2 s take from 40 to 280 s; at 30 ms or less there is no collapse.',
        ),
        variant('100 ms apart, with a list per disk', { fix: 'per-device-lists' }, between(24, 28)),
        variant('100 ms apart, resuming the scan', { fix: 'resume-scan' }, between(24, 28)),
      ],
    },
    {
      title: 'What the fixes and other machines would do',
      preset: `${PRESET}-to-the-end`,
      rowHeading: 'Run to the end, with',
      columns: OUTCOMES,
      rows: [
        variant('nothing changed', {}),
        variant('a list per disk', { fix: 'per-device-lists' }, DISK_BOUND),
        variant(
          'the scan resumed',
          { fix: 'resume-scan' },
          DISK_BOUND,
          'Andrew Morton’s patch. Van Maren tried it with eight mkfs: the sweeps’ share of the lock fell to 11%, yet it stayed 78% busy, mostly in getblk. It did not cure his machine.',
        ),
        variant('any disk’s buffers taken', { fix: 'any-device' }, DISK_BOUND),
        variant('128 buffers a pass', { nrsync: 128 }),
        variant('1,024 buffers a pass', { nrsync: 1024 }, DISK_BOUND),
        variant(
          'one CPU',
          { 'machine.cpus': 1 },
          undefined,
          'How much slower depends on who gets the CPU when a sweep sleeps. Here the four take turns.',
        ),
        variant('one disk', { 'mkfs.count': 1, 'mkfs.lead_permille': 0 }, DISK_BOUND),
        variant('no head start', { 'mkfs.lead_permille': 0, 'mkfs.lag': 0 }, DISK_BOUND),
        variant('half the data', { 'mkfs.size': '140000KiB' }),
        variant('twice the data', { 'mkfs.size': '560000KiB' }),
      ],
    },
    {
      title: 'The profile, for its order only: it is from another run, with a sync',
      preset: PRESET,
      rowHeading: 'Share of CPU time, %',
      columns: {
        'profile.write_unlocked_buffers_pct': 'write_unlocked_buffers (spinning)',
        'profile.write_some_buffers_pct': 'write_some_buffers (the scan)',
        'profile.getblk_pct': 'getblk',
        'profile.refile_buffer_pct': 'refile_buffer',
      },
      rows: [
        {
          label: 'four mkfs',
          changes: [],
          figures: ['write_unlocked_buffers', 'write_some_buffers', 'getblk', 'refile_buffer'].map(profiled),
        },
      ],
    },
  ],
};

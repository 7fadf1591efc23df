/** A table for each claim of Wu's post. The first row is the kernel before the change. */
import { atLeast, between, within, type CaseTable } from './case';
import { CPU_TABLES, IOZONE_TABLE } from './wu-open-questions';
import { SHOWN, direction, miss, post, row, rule } from './wu-rows';

const ONSET = post('dirty level where throttling starts');
const BALANCE = post('dirty level at balance');
const GOAL = 'typical pause (design goal; approximate)';
const LONGEST = post('longest pause (design goal)').after;
const CHUNK = '50 dd; XFS; 1 disk; 3 GB RAM; credited to the larger write chunk';
const RSYNC = '50 dd and 1 remote rsync; XFS; IO-less throttling and the larger write chunk';
const HUNDRED_DD = post('throughput', '100 dd; hardware not stated');

const ONE = ['1 dd', { 'dd.count': 1 }] as const;
const SORTED = ['128 sorted slots', { 'disk.scheduler': 'sorted', 'disk.queue_slots': 128 }] as const;

const wall = {
  first_pause_dirty_pct: { published: ONSET.before },
  mean_dirty_pct: rule(within(BALANCE.before, 0.7), BALANCE.before),
};
const slope = {
  first_pause_dirty_pct: rule(between(15, 15.5), ONSET.after),
  mean_dirty_pct: rule(within(BALANCE.after, 1), BALANCE.after),
};
const capped = { pause_max_ms: { ...rule(between(0, LONGEST), LONGEST), span: [0, LONGEST] as const } };
const alone = {
  pause_p50_ms: {
    ...rule(between(4, 20), post(GOAL, '1 dd').after),
    ifMissed:
      'The 10 ms was the posted patch’s goal. This later kernel has another rule, which aims at 10 to 20 ms.',
  },
  ...capped,
};
const CROWDED = post(GOAL, '1000 dd').after;
const OFF_GOAL =
  'The 100 ms was a goal, for which the posted patch has no rule. 6.1 stretches the pause when each task’s share is this small.';

const seeking = {
  disk_mib_s: SHOWN,
  seeks_per_gib: SHOWN,
  foreground_pct: SHOWN,
  balance_calls_per_s: SHOWN,
};
const stalls = { stall_max_ms: SHOWN, settled_stall_max_ms: SHOWN };
const bumps = { 'rsync.mib_s': SHOWN, 'rsync.write_max_ms': SHOWN };
const onRaid = { spin_cpu_pct: SHOWN, 'raid.busy_pct': SHOWN };

export const WU_TABLES: readonly CaseTable[] = [
  {
    title: 'Where throttling starts, and where it balances',
    preset: 'wu-2011',
    rowHeading: 'Kernel, with 10 dd',
    columns: { first_pause_dirty_pct: 'First pause, % dirty', mean_dirty_pct: 'Balance, % dirty' },
    rows: [
      row('3.0', wall),
      row('3.1', wall),
      row('as posted', slope),
      row('3.2', slope),
      row('6.1', slope),
      row(
        '3.0',
        {
          ...wall,
          mean_dirty_pct: miss(
            wall.mean_dirty_pct,
            'The post gives 20% for one dd. By the kernel’s rules that is only where it starts: a lone writer’s own limit sinks by an eighth.',
          ),
        },
        ONE,
      ),
      row('as posted', slope, ONE),
    ],
  },
  {
    title: 'The pauses of one writer',
    preset: 'wu-2011',
    rowHeading: 'Kernel',
    columns: { pause_p50_ms: 'Median pause, ms', pause_max_ms: 'Longest pause, ms' },
    rows: [row('as posted', alone, ONE), row('3.2', alone, ONE), row('6.1', alone, ONE)],
  },
  {
    title: 'The pauses of 1,000 writers',
    preset: 'wu-2011-1000-dd',
    rowHeading: 'Kernel',
    columns: {
      pause_p50_ms: 'Median pause, ms',
      pause_max_ms: 'Longest pause, ms',
      mean_dirty_pct: 'Balance, % dirty',
    },
    rows: [
      row('as posted', {
        pause_p50_ms: miss(rule(between(50, 150), CROWDED), OFF_GOAL),
        ...capped,
        mean_dirty_pct: { note: 'With this many, the posted patch sits above its limit. 3.2 mended that.' },
      }),
      row('3.2', {
        pause_p50_ms: rule(between(50, 150), CROWDED),
        ...capped,
        mean_dirty_pct: rule(within(BALANCE.after, 1.5)),
      }),
      row('6.1', {
        pause_p50_ms: rule(between(150, 200), null, OFF_GOAL),
        ...capped,
        mean_dirty_pct: rule(within(BALANCE.after, 1.5)),
      }),
    ],
  },
  {
    title: 'Righi’s tiny pauses, with a steady writer and a limit of 16 MiB',
    preset: 'wu-2011-righi',
    rowHeading: 'Kernel',
    columns: { short_pause_pct: 'Pauses of 2 ms or less, %', pause_p50_ms: 'Median pause, ms' },
    rows: [
      row('as posted', {
        short_pause_pct: {
          ...rule(
            between(90, 100),
            null,
            'All ten in Righi’s sample are 0 to 2 ms. This writer is steady, so they stay so.',
          ),
          said: 'all ten',
        },
        pause_p50_ms: SHOWN,
      }),
      row('3.2', { short_pause_pct: SHOWN, pause_p50_ms: SHOWN }),
      row('6.1', {
        short_pause_pct: rule({ ...within(0, 0), allowed: 'must be none' }),
        pause_p50_ms: SHOWN,
      }),
    ],
  },
  IOZONE_TABLE,
  ...CPU_TABLES,
  {
    title: 'A hundred writers and one head, with four slots in the queue',
    preset: 'wu-2011-seeks',
    rowHeading: 'Kernel',
    columns: {
      disk_mib_s: 'Disk, MiB/s',
      disk_mib_s_ratio: 'Against 3.0',
      seeks_per_gib: 'Seeks for each GiB',
      foreground_pct: 'Sent by writers, %',
      balance_calls_per_s: 'Throttle calls a second',
    },
    rows: [
      row('3.0', seeking),
      row('3.1', seeking),
      row('as posted', {
        ...seeking,
        disk_mib_s_ratio: direction('up', HUNDRED_DD.ratio),
      }),
      row('6.1', { ...seeking, disk_mib_s_ratio: direction('up') }),
    ],
  },
  {
    title: 'The same with a usual queue',
    preset: 'wu-2011-seeks',
    rowHeading: 'Kernel',
    columns: { disk_mib_s: 'Disk, MiB/s', disk_mib_s_ratio: 'Against 3.0' },
    rows: [
      row('3.0', { disk_mib_s: SHOWN }, SORTED),
      row(
        'as posted',
        {
          disk_mib_s: SHOWN,
          disk_mib_s_ratio: direction(
            'up',
            HUNDRED_DD.ratio,
            'Here the writers never get as far as submitting pages, and the gain is all from the larger chunk.',
          ),
        },
        SORTED,
      ),
    ],
  },
  {
    title: 'A larger write chunk, with 50 dd',
    preset: 'wu-2011-chunk',
    rowHeading: 'Kernel',
    columns: {
      seeks_per_gib: 'Seeks for each GiB',
      seeks_per_gib_ratio: 'Seeks against 3.0',
      disk_mib_s: 'Disk, MiB/s',
      disk_mib_s_ratio: 'Speed against 3.0',
    },
    rows: [
      row('3.0', { seeks_per_gib: SHOWN, disk_mib_s: SHOWN }),
      row('3.1', {
        seeks_per_gib: SHOWN,
        seeks_per_gib_ratio: {
          ...direction(
            'down',
            post('seek count').ratio,
            'The larger chunk came with 3.1, before the IO-less patch.',
          ),
          bounds: between(0, 0.33),
        },
        disk_mib_s: SHOWN,
        disk_mib_s_ratio: direction('up', post('throughput', CHUNK).ratio),
      }),
    ],
  },
  {
    title: 'Small files on a RAID of twelve drives',
    preset: 'wu-2011-fs-mark',
    rowHeading: 'Kernel',
    columns: {
      spin_cpu_pct: 'CPUs spinning, %',
      'raid.busy_pct': 'Array busy, %',
      system_cpu_pct_ratio: 'CPU time against 3.0',
      device_writes_ratio: 'Writes against 3.0',
      disk_mib_s_ratio: 'Throughput against 3.0',
    },
    rows: [
      row('3.0', onRaid),
      row('3.1', { ...onRaid, system_cpu_pct_ratio: direction('down') }),
      row('as posted', {
        ...onRaid,
        system_cpu_pct_ratio: direction('down', post('CPU usage (approximate)').ratio),
        device_writes_ratio: miss(
          direction('down', post('write IO count (approximate)').ratio),
          'Ours rises. Neighbouring files merge into one request only while they wait in the queue, and the limit decides who waits: at 64 MiB the count falls by 8%. The post has fewer requests, no more data, and an array that is busier than before, so each request must have become dearer. No device on which requests cost alike can do that. Seeks to its file system’s log and metadata might, but the post says nothing of those, or of its limit.',
        ),
        disk_mib_s_ratio: miss(
          direction('down', post('throughput (approximate)').ratio),
          'Ours rises, since the array no longer waits for the CPUs. The post calls its figure a reduction, though its run ended 2% sooner.',
        ),
      }),
    ],
  },
  {
    title: 'A stall on a 2 MiB/s stick',
    preset: 'wu-2011-stick',
    rowHeading: 'Kernel',
    columns: { stall_max_ms: 'Longest stall, ms', settled_stall_max_ms: 'In the second half, ms' },
    rows: [
      row('3.0', {
        ...stalls,
        stall_max_ms: rule(
          atLeast(1000),
          null,
          'A stall is one whole call of balance_dirty_pages(), which may hold several pauses.',
        ),
      }),
      row('3.1', stalls),
      row('as posted', stalls),
      row('6.1', { ...stalls, settled_stall_max_ms: rule(between(0, 210)) }),
    ],
  },
  {
    title: 'Ctrl-C',
    preset: 'wu-2011-ctrl-c',
    rowHeading: 'Kernel',
    columns: { 'dd.kill_ms': 'Until the last dd has gone, ms' },
    rows: [
      row('3.0', {
        'dd.kill_ms': { ...rule(atLeast(1000)), said: 'seconds' },
      }),
      row('3.1', { 'dd.kill_ms': SHOWN }),
      row('as posted', {
        'dd.kill_ms': {
          ...rule(between(0, LONGEST), null, 'Its sleep is short, but still cannot be interrupted.'),
          said: 'at once',
        },
      }),
      row('3.2', { 'dd.kill_ms': rule(between(0, 1)) }),
      row('6.1', { 'dd.kill_ms': rule(between(0, 1)) }),
    ],
  },
  {
    title: 'rsync beside 50 dd',
    preset: 'wu-2011-rsync',
    rowHeading: 'Kernel',
    columns: {
      'rsync.mib_s': 'rsync, MiB/s',
      'rsync.mib_s_ratio': 'Against 3.0',
      'rsync.write_max_ms': 'Its longest write, ms',
    },
    rows: [
      row('3.0', bumps),
      row('3.1', {
        ...bumps,
        'rsync.mib_s_ratio': { note: 'Ours gains still more from 3.1, which may end a stall after 200 ms.' },
      }),
      row('as posted', {
        ...bumps,
        'rsync.mib_s_ratio': direction(
          'up',
          post('rsync throughput', RSYNC).ratio,
          'The post’s figure with the larger chunk. Without it, the post has ×1.67.',
        ),
      }),
      row('6.1', { ...bumps, 'rsync.mib_s_ratio': direction('up') }),
    ],
  },
  {
    title: 'NFS, and the design that lost',
    preset: 'wu-2011-nfs',
    rowHeading: 'Kernel',
    columns: { stall_p50_ms: 'Median stall, ms', stall_p50_ms_ratio: 'Against the patch' },
    rows: [
      row('as posted', { stall_p50_ms: SHOWN }),
      row('as posted', { stall_p50_ms: SHOWN, stall_p50_ms_ratio: { ...direction('up'), said: 'longer' } }, [
        'waiting for completions (our reading)',
        { wait_for_completions: 1 },
      ]),
      row('as posted', { stall_p50_ms: SHOWN, stall_p50_ms_ratio: SHOWN }, [
        'waiting, with a COMMIT every MiB',
        { wait_for_completions: 1, 'server.commit_size': '1MiB' },
      ]),
      row('3.0', { stall_p50_ms: SHOWN, stall_p50_ms_ratio: direction('up') }),
    ],
  },
];

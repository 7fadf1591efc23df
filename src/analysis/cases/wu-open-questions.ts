/** Two reports of Wu's thread that come without a machine: Righi's growing pauses, and the fall in system time. */
import { MiB } from '../../scenario/settings/types';
import { between, percent, type CaseTable } from './case';
import { SHOWN, direction, miss, post, row, rule } from './wu-rows';

const SETUP = '100 dd; hardware not stated';
const [SYSTEM, SPEED] = [post('system CPU time', SETUP), post('throughput', SETUP)];
const inMiB = (megabytes: number): number => (megabytes * 1e6) / MiB;

const seen = (least: number, most: number, note?: string) =>
  ({ span: [least, most], bounds: between(least, most), note }) as const;

export const IOZONE_TABLE: CaseTable = {
  title: 'His growing pauses, under iozone -A',
  preset: 'wu-2011-iozone',
  rowHeading: 'Kernel, and the stretch of the run',
  columns: { settled_pause_ms: 'Usual pause, ms', pause_max_ms: 'Longest so far, ms' },
  rows: [
    row('as posted', { settled_pause_ms: seen(0, 2), pause_max_ms: SHOWN }, ['20 to 40 s', { duration: 40 }]),
    row(
      'as posted',
      {
        settled_pause_ms: miss(
          seen(50, 200),
          'Ours first reach 200 ms within a minute, but take three to become the rule. When that happens depends on how soon iozone gets to files much larger than the limit, and so on a disk that the post does not describe.',
        ),
        pause_max_ms: SHOWN,
      },
      ['60 to 120 s', { duration: 120 }],
    ),
    row(
      'as posted',
      {
        settled_pause_ms: {
          ...seen(
            50,
            200,
            'Once the file is several times the limit, its test of small random writes reaches the disk as scattered pages. The disk then takes about 1 MiB a second, and the same few pages earn a pause fifty times as long. Half of the time asleep goes to pauses of at least this length. We chose the disk’s 0.5 ms for a command, without which scattered pages are cheap and the pauses stay short.',
          ),
          standing: 'fitted',
        },
        pause_max_ms: SHOWN,
      },
      ['150 to 300 s', {}],
    ),
  ],
};

const COSTS = { system_cpu_pct: SHOWN, spin_cpu_pct: SHOWN };
const withLines = (time: string) =>
  [`a line in ${time.replace('us', ' µs')}`, { 'machine.bounce_time': time }] as const;
const COLUMNS = { system_cpu_pct: 'System time, %', spin_cpu_pct: 'Of which spinning' };

export const CPU_TABLES: readonly CaseTable[] = [
  {
    title: 'The system time of 100 dd',
    preset: 'wu-2011-cpu',
    rowHeading: 'Kernel',
    columns: { disk_mib_s: 'Disk, MiB/s', disk_mib_s_ratio: 'Against 3.0', ...COLUMNS },
    rows: [
      row('3.0', {
        ...COSTS,
        disk_mib_s: { ...rule(percent(inMiB(SPEED.before), 10), inMiB(SPEED.before)), standing: 'fitted' },
        system_cpu_pct: miss(
          rule(percent(SYSTEM.before, 25), SYSTEM.before),
          'The writers do walk the same lists and pull the same cache lines to and fro. But at a believable 100 ns a line, that adds less than half a point. A line would have to take over 10 µs to give the post’s figure: see the next table. The rest was probably spent in code that the post does not name, and it has no profile of this run.',
        ),
      }),
      row('as posted', {
        ...COSTS,
        disk_mib_s: { ...rule(percent(inMiB(SPEED.after), 10), inMiB(SPEED.after)), standing: 'fitted' },
        disk_mib_s_ratio: {
          ...direction(
            'up',
            SPEED.ratio,
            'We let the shares start cold after seeing that this gives the post’s gain. From warm ones it is ×1.07.',
          ),
          standing: 'fitted',
        },
        system_cpu_pct: { ...rule(percent(SYSTEM.after, 10), SYSTEM.after), standing: 'fitted' },
      }),
    ],
  },
  {
    title: 'What it would take to reach 30%',
    preset: 'wu-2011-cpu',
    rowHeading: 'Kernel, fetching',
    columns: COLUMNS,
    rows: [row('3.0', COSTS, withLines('13us')), row('as posted', COSTS, withLines('13us'))],
  },
];

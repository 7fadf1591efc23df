/** Results as text for a terminal. */
import { MARKS, tallyOf } from '../analysis/cases/marks';
import type { RunResult } from '../analysis/run';
import type { Comparison } from '../analysis/validate';
import { fittedDefaultsNote } from '../scenario/fitted';
import { formatBytes, formatCount, formatRate, formatSeconds, plural, threeDigits } from '../scenario/format';
import { MiB } from '../scenario/settings';

/** Pads cells into columns. */
export function table(rows: readonly (readonly string[])[], indent = ''): string {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  return rows
    .map((row) => (indent + row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')).trimEnd())
    .join('\n');
}

/** What an SSD's time goes on if not on programming new data, and the settings that bear on that. */
const HOLD_UPS = [
  ['copying', 'copying live pages', ['spare', 'erase_when_idle']],
  ['erasing', 'erasing', ['dies', 'erase_when_idle']],
  ['latency', 'each command’s latency', ['latency', 'max_request']],
  ['reading', 'reading', ['flash_read_rate']],
  ['idle', 'waiting for the host to send more', []],
] as const;

/** For each SSD, what holds it below its rate, the worst first. */
function ssdTimes({ scenario, metrics }: Pick<RunResult, 'scenario' | 'metrics'>): string[] {
  return scenario.devices.flatMap(({ name }) => {
    const programming = metrics[`${name}.programming_pct`];
    if (programming === undefined) return [];
    const rows = HOLD_UPS.map(([key, what, cures]) => ({
      what,
      cures,
      percent: metrics[`${name}.${key}_pct`] ?? 0,
    }))
      .filter(({ percent }) => percent >= 0.5)
      .sort((a, b) => b.percent - a.percent)
      .map(({ percent, what, cures }) => [
        `${threeDigits(percent)}%`,
        what,
        cures.map((key) => `${name}.${key}`).join(', '),
      ]);
    const lead = `  ${name} programmed at its rate for ${threeDigits(programming)}% of the run.`;
    return [rows.length === 0 ? lead : `${lead} The rest went on:\n${table(rows, '    ')}`];
  });
}

export function runReport({ scenario, metrics, events, trace_hash, stopped }: RunResult): string {
  const shown = (name: string, format: (value: number) => string): string =>
    metrics[name] === undefined ? '-' : format(metrics[name]);
  const time = (name: string): string => shown(name, (ms) => formatSeconds(ms / 1000));
  const share = (name: string): string => shown(name, (percent) => `${threeDigits(percent)}%`);
  const facts = [
    [
      'Written',
      `${shown('bytes_written', formatBytes)} by tasks; ${shown('device_bytes_written', formatBytes)} reached devices in ${plural(metrics.device_writes ?? 0, 'request')}`,
    ],
    [
      'Unsaved',
      `${shown('peak_dirty_bytes', formatBytes)} at most; ${share('mean_dirty_pct')} of memory on average in the second half`,
    ],
    [
      'Pauses',
      metrics.pause_count
        ? `${formatCount(metrics.pause_count)}, median ${time('pause_p50_ms')}, longest ${time('pause_max_ms')}; the first at ${shown('first_pause_s', formatSeconds)} with ${share('first_pause_dirty_pct')} unsaved`
        : 'none',
    ],
    ...(metrics.write_ops === undefined
      ? []
      : [
          [
            'Seeks',
            `${shown('write_ops', formatCount)} disk writes and ${shown('read_ops', formatCount)} reads`,
          ],
        ]),
    ...(metrics.qsleep_count === undefined
      ? []
      : [
          [
            'bufdaemon',
            `${shown('bufdaemon_time_s', formatSeconds)} of CPU time; gave up ${plural(metrics.qsleep_count, 'time')}`,
          ],
        ]),
    ...(metrics.flush_count === undefined
      ? []
      : [
          [
            'Flash',
            `${formatCount(metrics.flush_count)} sectors flushed, ${shown('erase_count', formatCount)} of them erased`,
          ],
        ]),
    ...(metrics.write_amplification === undefined
      ? []
      : [
          [
            'SSD',
            `${shown('programs', formatCount)} pages programmed, ${shown('gc_pages_copied', formatCount)} of them copies; ${shown('reads', formatCount)} read; ${plural(metrics.erases ?? 0, 'erase')}; amplification ${shown('write_amplification', threeDigits)}`,
          ],
        ]),
    [
      'At risk',
      `${shown('peak_at_risk_bytes', formatBytes)} at most, and for up to ${shown('oldest_at_risk_s', formatSeconds)}`,
    ],
    ['Longest write', time('longest_write_ms')],
    ...(metrics.lost_bytes === undefined
      ? []
      : [['Power cut', `${formatBytes(metrics.lost_bytes)} was acknowledged but lost`]]),
  ];
  const calls = scenario.tasks.flatMap(({ name }) =>
    ['write', 'read', 'unlink', 'close', 'fsync', 'sync', 'unmount', 'fadvise']
      .filter((call) => `${name}.${call}_max_ms` in metrics)
      .map((call, index) => [
        index === 0 ? name : '',
        index === 0 ? shown(`${name}.mib_s`, (speed) => formatRate(speed * MiB)) : '',
        `${call}()`,
        ...['p50', 'p99', 'max'].map((rank) => time(`${name}.${call}_${rank}_ms`)),
      ]),
  );
  return [
    `${scenario.title.replace(/\p{Cc}/gu, ' ')}\n${scenario.kernel}, ${shown('elapsed_s', formatSeconds)} simulated`,
    ...(stopped ? [stopped] : []),
    table(facts, '  '),
    ...ssdTimes({ scenario, metrics }),
    ...(calls.length > 0
      ? [table([['Task', 'Speed', 'Call', 'Median', '99%', 'Longest'], ...calls], '  ')]
      : []),
    ...[fittedDefaultsNote(scenario) ?? []].flat(),
    `${plural(events, 'event')}, trace hash ${trace_hash}`,
  ].join('\n\n');
}

export function validationReport(rows: readonly Comparison[]): string {
  const amount = (value: number | null, unit: string): string =>
    unit === 'ms' ? `${String(value)} ms` : `${String(value)}${unit}`;
  const lines = rows.map((row, index) => [
    rows[index - 1]?.case === row.case ? '' : row.case,
    row.figure,
    row.recorded_range?.join(' to ') ?? String(row.recorded ?? '-'),
    `${String(row.simulated ?? '-')}${row.range ? ` (${row.range.join(' to ')})` : ''}`,
    row.error === null ? '-' : `${row.error > 0 ? '+' : ''}${amount(row.error, row.unit)}`,
    row.allowed ?? '',
    row.allowed === null ? '' : row.ok ? 'ok' : row.standing === 'not reproduced' ? 'known miss' : 'MISS',
    [row.mark, row.fitted && 'fitted'].filter(Boolean).join(', '),
  ]);
  const tallies = [...new Set(rows.flatMap((row) => row.investigation ?? []))].map((name) => {
    const tally = tallyOf(rows.filter((row) => row.investigation === name));
    return [name, ...[...MARKS, 'fitted' as const].map((kind) => String(tally[kind]))];
  });
  const required = rows.filter((row) => row.allowed !== null);
  const misses = required.filter((row) => !row.ok && row.standing === 'not reproduced');
  return [
    table([['Case', 'Figure', 'Real', 'Simulated', 'Error', 'Allowed', '', 'Mark'], ...lines]),
    `A range in brackets is what a figure comes to when each assumed constant is moved a little.`,
    ...new Set(
      rows
        .filter((row) => misses.includes(row) || row.mark === 'miss')
        .map((row) => `Known miss: ${row.note ?? ''}`),
    ),
    table([['Post', ...MARKS, 'of all those, fitted'], ...tallies]),
    `${required.filter((row) => row.ok).length} of ${required.length} required figures are within tolerance, and ${misses.length} are known misses. The others are shown for information.`,
  ].join('\n\n');
}

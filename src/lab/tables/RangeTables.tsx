/** The lock table and the CPU profile, for the stretch of time that the timeline's window covers. */
import type { ReactNode } from 'react';
import { cpuProfile, lockTable, spanOf } from '../../analysis/lockmeter';
import { ENUMS } from '../../scenario/parts/declared';
import { useLive } from '../hooks';
import type { LabState, LiveState, Totals } from '../state';
import { formatCount, formatNs, plural } from '../../scenario/format';
import { kernelOf } from '../../scenario/parts';
import { formatMoment } from '../timeline/geometry';
import { Headings } from './Headings';

const currentTotals = ({ totals }: LiveState, { run }: LabState): Totals | undefined =>
  totals?.run === run ? totals : undefined;

const percent = (value: number | undefined): string =>
  value === undefined ? '–' : `${value.toFixed(value < 1 && value > 0 ? 2 : 1)}%`;
const micros = (value: number | undefined): string => (value === undefined ? '–' : formatNs(value * 1e3));

function rangeOf({ from, to }: Totals): string {
  const stepNs = Math.max(spanOf(to, from) / 100, 1);
  return `From ${formatMoment(from?.run.now_ns ?? 0, stepNs)} to ${formatMoment(to.run.now_ns, stepNs)}`;
}

export function LockTable(): ReactNode {
  const totals = useLive(currentTotals, 400);
  if (!totals) return null;
  const lines = lockTable(Number(totals.run.scenario.machine.cpus), totals.to, totals.from);
  const headings = [
    'Lock and call site',
    'Held',
    'Contended',
    'Mean hold',
    'Longest hold',
    'Mean wait',
    'Longest wait',
    'CPU spinning',
    'Taken',
  ];
  return (
    <table className="range-table stacks">
      <caption>
        {rangeOf(totals)}
        {lines.length === 0
          ? ', no lock was taken.'
          : totals.from
            ? '. Fit gives the whole run, and the longest times.'
            : '.'}
        {lines.some((line) => line.util_pct > 100.05) &&
          ' “Held” adds up all locks of a kind, so it can pass 100%.'}
        {kernelOf(totals.run.scenario).has('dirty-list') &&
          ' Figures are per buffer; the stage shows a writer’s turns up to 32 at a time.'}
      </caption>
      <Headings names={headings} />
      <tbody>
        {lines.map((line) => (
          <tr key={line.lock + (line.site ?? '')} className={line.site ? 'site' : 'total'}>
            <th scope="row" title={line.site ? ENUMS.function[line.site] : ENUMS.lock_class[line.lock]}>
              <code>{line.site ?? line.lock}</code>
            </th>
            {[
              percent(line.util_pct),
              percent(line.contention_pct),
              micros(line.hold_mean_us),
              micros(line.hold_max_us),
              micros(line.wait_mean_us),
              micros(line.wait_max_us),
              percent(line.spin_cpu_pct),
              formatCount(line.acquisitions),
            ].map((text, index) => (
              <td key={index} data-label={text === '–' ? undefined : headings[index + 1]}>
                {text}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ProfileTable(): ReactNode {
  const totals = useLive(currentTotals, 400);
  if (!totals) return null;
  const cpus = Number(totals.run.scenario.machine.cpus);
  const wholeNs = Math.max(spanOf(totals.to, totals.from) * cpus, 1);
  const lines = cpuProfile(totals.to, totals.from);
  const idleNs = lines.reduce((left, line) => left - line.runningNs - line.spinningNs, wholeNs);
  const width = (ns: number): object => ({ width: `${(100 * ns) / wholeNs}%` });
  return (
    <table className="range-table">
      <caption>
        {rangeOf(totals)}, on {plural(cpus, 'CPU')}: {percent((100 * idleNs) / wholeNs)} idle.
      </caption>
      <Headings names={['Function', 'Share', 'Working', 'Spinning', 'Of all CPU time']} />
      <tbody>
        {lines.map(({ name, runningNs, spinningNs }) => (
          <tr key={name}>
            <th scope="row" title={ENUMS.function[name]}>
              <code>{name}</code>
            </th>
            <td>{percent((100 * (runningNs + spinningNs)) / wholeNs)}</td>
            <td>{runningNs > 0 ? formatNs(runningNs) : '–'}</td>
            <td>{spinningNs > 0 ? formatNs(spinningNs) : '–'}</td>
            <td className="share-bar">
              <span className="working" style={width(runningNs)} />
              <span className="spinning" style={width(spinningNs)} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Where the time of a victim's waits went, as shares, from the engine's own account of them. */
import type { Report, Row } from '../../engine/abi';
import { sum } from '../../scenario/parts/measures';
import type { Scenario } from '../../scenario/scenario';
import { causeOf } from '../diagnosis';
import type { Symptom } from './symptoms';

export interface Share {
  /** It follows "time is spent". */
  readonly label: string;
  readonly share: number;
  /** The task whose requests the drive was serving meanwhile. */
  readonly behind?: string;
  /** What the victim itself was waiting for, as shares of the whole. */
  readonly steps: readonly { readonly label: string; readonly share: number }[];
}

type Delay = Row<'report_delay'>;

/** The largest first. */
function sharesBy(rows: readonly Delay[], labelOf: (row: Delay) => string, wholeNs: number) {
  return [...new Set(rows.map(labelOf))]
    .map((label) => {
      const own = rows.filter((row) => labelOf(row) === label);
      return { label, share: sum(own, ({ ns }) => ns) / wholeNs, own };
    })
    .sort((a, b) => b.share - a.share);
}

export function causesOf(
  { tasks }: Scenario,
  report: Report,
  victim: number,
  alone: boolean,
  { calls }: Symptom,
): Share[] {
  const rows = report.report_delay.filter(
    ({ task, call, ns }) => task === victim && calls.includes(call) && ns > 0,
  );
  const wholeNs = sum(rows, ({ ns }) => ns);
  function labelOf({ state, via, call, behind, behind_op }: Delay): string {
    if (tasks[behind]) return `queueing behind ${tasks[behind].name}’s ${behind_op}s`;
    const { kind, label } = causeOf({ state, rule: via });
    // Whichever gate the bulk writer's own sync stands at, it is there for as long as its data takes.
    return alone && kind === 'io' && call !== 'write' && call !== 'read'
      ? 'waiting for its own unsaved data to be written'
      : label;
  }
  return sharesBy(rows, labelOf, wholeNs).map(({ label, share, own }) => ({
    label,
    share,
    behind: tasks[own[0]?.behind ?? -1]?.name,
    steps: sharesBy(
      own,
      (row) => causeOf(row).label + (row.call === 'write' && calls.length > 1 ? ', inside write()' : ''),
      wholeNs,
    ).map((step) => ({ label: step.label, share: step.share })),
  }));
}

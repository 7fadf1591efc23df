/** How far an unfinished run has got, and how many events the whole of it is likely to take. */
import type { Report } from '../engine/abi';
import { LIMITS } from '../scenario/limits';
import type { Scenario } from '../scenario/scenario';

const shareOfTime = ({ duration }: Scenario, { run }: Report): number => run.now_ns / (duration * 1e9);

/** It is 0 unless the run ends with its tasks, and each of those writes a stated amount. */
function shareOfBytes({ until, tasks }: Scenario, { run }: Report): number {
  const amounts = tasks.map(({ type, size, count }) => (type === 'read' ? 0 : Number(size) * Number(count)));
  if (until === 'duration' || !amounts.every((amount) => amount > 0)) return 0;
  return run.written_bytes / amounts.reduce((total, amount) => total + amount, 0);
}

/** From 0 to 1. */
export const shareDone = (scenario: Scenario, report: Report): number =>
  Math.min(Math.max(shareOfTime(scenario, report), shareOfBytes(scenario, report)), 1);

/** With a margin. It is wider for bytes, since the first ones are only dirtied and not yet written back. */
export function eventBudgetFor(scenario: Scenario, report: Report): number {
  const factor = Math.min(2 / shareOfTime(scenario, report), 8 / Math.min(shareOfBytes(scenario, report), 1));
  const events = Math.min(report.run.events * factor, LIMITS.eventBudget);
  const grain = 10 ** Math.floor(Math.log10(events));
  return Math.ceil(events / grain) * grain;
}

/** What differs between two runs: in their settings, and in what came of them. */
import { namedIn, slotsOf, valueIn } from '../scenario/names';
import type { Scenario } from '../scenario/scenario';
import { writeValue } from '../scenario/values';
import type { Metrics } from './metrics';

export interface Difference {
  readonly name: string;
  readonly a?: string;
  readonly b?: string;
}

function settingsOf(scenario: Scenario): Map<string, string> {
  return new Map([
    ...slotsOf(scenario).map((slot) => [slot.name, writeValue(slot.setting, valueIn(slot), ' ')] as const),
    ...scenario.events.map((event) =>
      event.type === 'set'
        ? ([`${event.name}@${event.at}`, String(event.value)] as const)
        : (['power_cut', `${event.at} s`] as const),
    ),
  ]);
}

/** A setting that only one kernel has is no choice of the user's, so it is left out. A part that only one has is one line. */
export function differences(a: Scenario, b: Scenario): Difference[] {
  const [ofA, ofB] = [settingsOf(a), settingsOf(b)];
  const kinds = (scenario: Scenario): Map<string, string> =>
    new Map(namedIn(scenario).map(({ name, type = 'group' }) => [name, String(type)]));
  const [partsA, partsB] = [kinds(a), kinds(b)];
  const parts = [...new Set([...partsA.keys(), ...partsB.keys()])].filter(
    (name) => partsA.has(name) !== partsB.has(name),
  );
  const names = [...new Set([...ofA.keys(), ...ofB.keys()])].filter(
    (name) =>
      ofA.get(name) !== ofB.get(name) &&
      ((ofA.has(name) && ofB.has(name)) || name.includes('@') || name === 'power_cut'),
  );
  return [
    ...parts.map((name) => ({ name, a: partsA.get(name), b: partsB.get(name) })),
    ...names.map((name) => ({ name, a: ofA.get(name), b: ofB.get(name) })),
  ];
}

const TASKS_LISTED = 4;

/** The figures worth a line for any scenario, with their headings. */
export function headlineMetrics({ tasks }: Scenario, ...results: Metrics[]): Record<string, string> {
  const entries: [string, string][] = [
    ['longest_call_ms', 'Worst stall'],
    ['peak_at_risk_bytes', 'Most at risk'],
    ['oldest_at_risk_s', 'Longest at risk'],
    ['lost_bytes', 'Lost'],
    ...tasks
      .slice(0, TASKS_LISTED)
      .flatMap(({ name }): [string, string][] => [
        [`${name}.mib_s`, `${name}: throughput`],
        ...['write', 'read', 'fsync'].map((call): [string, string] => [
          `${name}.${call}_p99_ms`,
          `${name}: ${call}(), 99%`,
        ]),
      ]),
    ['device_bytes_written', 'Written to devices'],
    ['write_amplification', 'Write amplification'],
    ['elapsed_s', 'Length of the run'],
  ];
  return Object.fromEntries(entries.filter(([metric]) => results.some((metrics) => metric in metrics)));
}

/** "−25%", "×3.1" or "same". */
export function formatChange(from: number | undefined, to: number | undefined): string {
  if (from === undefined || to === undefined) return '';
  const ratio = to / from;
  if (from === to || Math.abs(ratio - 1) < 0.005) return 'same';
  if (from === 0) return 'from none';
  if (ratio >= 2) return `×${Number(ratio.toPrecision(2)).toLocaleString('en-US')}`;
  if (ratio > 0 && ratio < 0.1) return `${Number((1 / ratio).toPrecision(2)).toLocaleString('en-US')}× less`;
  return `${ratio > 1 ? '+' : '−'}${Math.round(100 * Math.abs(ratio - 1))}%`;
}

/** The names that metrics can have, so that a wrong one is refused before anything is run. */
import { MEMBERS } from '../engine/abi';
import { InputError, quote } from '../scenario/input-error';
import { suggestion } from '../scenario/names';
import { ALL_PARTS } from '../scenario/parts';
import type { Scenario } from '../scenario/scenario';
import { metricsIn } from './metrics';

/** All that a machine with these devices, groups and tasks can have, under some kernel and settings. */
export function metricNames({ devices, groups = [], tasks }: Scenario): string[] {
  const standIns: Record<string, readonly string[]> = {
    TASK: tasks.map(({ name }) => name),
    DEVICE: devices.map(({ name }) => name),
    GROUP: groups.map(({ name }) => name),
    CALL: MEMBERS.call.filter((call) => call !== 'none' && call !== 'fdatasync'),
    FUNCTION: MEMBERS.function,
  };
  const spelledOut = (pattern: string): string[] =>
    pattern
      .split(/([A-Z]+)/)
      .reduce(
        (names, piece) => names.flatMap((name) => (standIns[piece] ?? [piece]).map((next) => name + next)),
        [''],
      );
  return [...new Set(metricsIn(ALL_PARTS).flatMap(({ names }) => names.flatMap(spelledOut)))];
}

export function requireMetric(scenario: Scenario, name: string): void {
  const known = metricNames(scenario);
  // `disk#2` is the device of a task's second copy, and has the metrics of `disk`.
  if (known.includes(name.replace(/#\d+(?=\.)/, ''))) return;
  const longer = name.length > 2 ? known.find((other) => other.startsWith(name)) : undefined;
  const hint = longer ? ` Did you mean ${longer}?` : suggestion(name, known);
  throw new InputError(
    `There is no metric ${quote(name)}.${hint || ' Without --metric, a sweep prints all that its runs have.'}`,
  );
}

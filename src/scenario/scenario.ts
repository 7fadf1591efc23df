/** A scenario: the whole of an experiment, in the form that `show` prints and files hold. */
import { applies, settingsIn, type KernelName, type Scope, type Value } from './settings';

export const SCENARIO_VERSION = 1;

/** Settings by key, in base units. Only those that apply are present, and all of those are. */
export type Values = Record<string, Value>;

/** A device or a task. */
export type Part = Values & { name: string; type: string };

export type TimedEvent =
  { at: number; type: 'set'; name: string; value: Value } | { at: number; type: 'power_cut' };

export interface Scenario {
  version: typeof SCENARIO_VERSION;
  title: string;
  kernel: KernelName;
  seed: number;
  duration: number;
  until: 'duration' | 'done';
  event_budget: number;
  machine: Values;
  sysctls: Values;
  devices: Part[];
  tasks: Part[];
  /** In order of time. */
  events: TimedEvent[];
}

/** Keeps the values that apply, in the table's order, and gives the rest their defaults. */
export function withDefaults(
  scope: Scope,
  given: Readonly<Values>,
  kernel: string,
  firstDevice = '',
): Values {
  const values: Values = {};
  for (const setting of settingsIn(scope)) {
    // `type` comes first in its scope, so it is known by the time it is needed.
    if (applies(setting, kernel, String(values.type))) {
      values[setting.key] = given[setting.key] ?? (setting.unit === 'device' ? firstDevice : setting.default);
    }
  }
  return values;
}

/** Brings the set of settings in line with the kernel and with the type of each part. */
export function conform(scenario: Scenario): void {
  const { kernel } = scenario;
  const part = (scope: Scope) => (given: Part) =>
    ({ name: given.name, ...withDefaults(scope, given, kernel, scenario.devices[0]?.name) }) as Part;
  scenario.machine = withDefaults('machine', scenario.machine, kernel);
  scenario.sysctls = withDefaults('sysctl', scenario.sysctls, kernel);
  scenario.devices = scenario.devices.map(part('device'));
  scenario.tasks = scenario.tasks.map(part('task'));
}

export function sameScenario(a: Scenario, b: Scenario): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

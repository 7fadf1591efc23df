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
  until: 'duration' | 'done' | 'durable';
  event_budget: number;
  fix?: string;
  nrsync?: number;
  early_flush?: string;
  estimator?: string;
  wait_for_completions?: boolean;
  machine: Values;
  sysctls: Values;
  fs: Values;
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
    // `kernel` and `type` come first in their scopes, so they are known by the time they are needed.
    if (applies(setting, String(values.kernel ?? kernel), String(values.type))) {
      const foreign = setting.unit === 'choice' && !setting.choices.includes(String(given[setting.key]));
      values[setting.key] =
        (foreign ? undefined : given[setting.key]) ??
        (setting.unit === 'device' ? firstDevice : setting.default);
    }
  }
  return values;
}

/** A device or task with the settings of its type. */
export const conformed = ({ kernel, devices }: Scenario, scope: Scope, part: Part): Part =>
  ({ name: part.name, ...withDefaults(scope, part, kernel, devices[0]?.name) }) as Part;

/** Brings the set of settings in line with the kernel and with the type of each part. */
export function conform(scenario: Scenario): void {
  const { kernel } = scenario;
  const loose = scenario as unknown as Values;
  const whole = {
    version: scenario.version,
    title: scenario.title,
    ...withDefaults('run', loose, kernel),
    machine: withDefaults('machine', scenario.machine, kernel),
    sysctls: withDefaults('sysctl', scenario.sysctls, kernel),
    fs: withDefaults('fs', scenario.fs, kernel),
    devices: scenario.devices.map((part) => conformed(scenario, 'device', part)),
    tasks: scenario.tasks.map((part) => conformed(scenario, 'task', part)),
    events: scenario.events,
  };
  // Keys keep one order, so that equal scenarios are equal as text.
  for (const key of Object.keys(loose)) Reflect.deleteProperty(loose, key);
  Object.assign(scenario, whole);
}

export function sameScenario(a: Scenario, b: Scenario): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

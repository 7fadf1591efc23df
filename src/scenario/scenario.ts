/** A scenario: the whole of an experiment, in the form that `show` prints and files hold. */
import { hasSetting, obstacleTo, settingsIn, type KernelName, type Scope, type Value } from './settings';
import type { Group, Part, Setup, Values } from './setup';

export type { Group, Part, Values };

export const SCENARIO_VERSION = 1;

export type TimedEvent =
  { at: number; type: 'set'; name: string; value: Value } | { at: number; type: 'power_cut' };

export interface Scenario extends Setup {
  version: typeof SCENARIO_VERSION;
  title: string;
  kernel: KernelName;
  seed: number;
  duration: number;
  until: 'duration' | 'done' | 'durable';
  event_budget: number;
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
    // A setting comes before those that depend on it, so it is known by the time it is needed.
    if (hasSetting(String(values.kernel ?? kernel), setting) && !obstacleTo(setting, values)) {
      const foreign = setting.unit === 'choice' && !setting.choices.includes(String(given[setting.key]));
      values[setting.key] =
        (foreign ? undefined : given[setting.key]) ??
        (setting.unit === 'device' ? firstDevice : setting.default);
    }
  }
  return values;
}

/** A device, group or task with the settings of its type. */
export const conformed = <T extends Group>({ kernel, devices }: Scenario, scope: Scope, part: T): T =>
  ({ name: part.name, ...withDefaults(scope, part, kernel, devices[0]?.name) }) as T;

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
    ...(scenario.groups && { groups: scenario.groups.map((group) => conformed(scenario, 'group', group)) }),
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

/** Whether a task is of a kind that keeps writing, as a script need not. */
export const isWriter = (task: object): boolean => 'finish' in task || 'largest_file' in task;

/** Every setting has one dotted name, the same in a slider, a link and `--set`. */
import { closest, distance } from 'fastest-levenshtein';
import { oneOf } from './format';
import { groupNames } from './groups';
import { InputError, quote } from './input-error';
import type { Group, Scenario, Values } from './scenario';
import {
  findSetting,
  hasSetting,
  obstacleTo,
  settingsIn,
  settingsNamed,
  type Scope,
  type Setting,
  type Value,
} from './settings';

/** One setting of one scenario. */
export interface Slot {
  readonly name: string;
  readonly setting: Setting;
  /** Where its value is kept, under `setting.key`. */
  readonly owner: Values;
  /** Which device, group or task it belongs to; otherwise 0. */
  readonly index: number;
}

export function valueIn(slot: Slot): Value {
  return slot.owner[slot.setting.key] ?? 0;
}

/** The names that a setting takes here, if it takes that of a device or of a group. */
export const namesFor = ({ unit }: Setting, scenario: Pick<Scenario, 'devices' | 'groups'>): string[] =>
  unit === 'group' ? groupNames(scenario) : scenario.devices.map(({ name }) => name);

/** They share one set of names. */
export const namedIn = ({ devices, groups = [], tasks }: Scenario): Group[] => [
  ...devices,
  ...groups,
  ...tasks,
];

const runValues = (scenario: Scenario): Values => scenario as unknown as Values;

/** All settings that the scenario has, in the table's order. */
export function slotsOf(scenario: Scenario): Slot[] {
  const group = (scope: Scope, prefix: string, owner: Values, index = 0): Slot[] =>
    settingsIn(scope)
      .filter((setting) => setting.key in owner && hasSetting(scenario.kernel, setting))
      .map((setting) => ({ name: prefix + setting.key, setting, owner, index }));
  const parts = (scope: Scope, list: Group[] = []): Slot[] =>
    list.flatMap((part, index) => group(scope, `${part.name}.`, part, index));
  return [
    ...group('run', '', runValues(scenario)),
    ...group('sysctl', '', scenario.sysctls),
    ...group('fs', 'fs.', scenario.fs),
    ...group('machine', 'machine.', scenario.machine),
    ...parts('device', scenario.devices),
    ...parts('group', scenario.groups),
    ...parts('task', scenario.tasks),
  ];
}

/** Finds the setting even if this kernel or this type of part lacks it. */
function locate(scenario: Scenario, name: string): Slot | undefined {
  const dot = name.indexOf('.');
  const [prefix, key] = [name.slice(0, Math.max(dot, 0)), name.slice(dot + 1)];
  const slot = (setting: Setting | undefined, owner: Values | undefined, index = 0): Slot | undefined =>
    setting && owner && { name, setting, owner, index };
  const find = (scope: Scope, wanted: string): Setting | undefined =>
    findSetting(scope, wanted, scenario.kernel);
  const inParts = (scope: Scope, parts: Group[] = []): Slot | undefined => {
    const index = parts.findIndex((part) => part.name === prefix);
    return slot(find(scope, key), parts[index], index);
  };
  if (dot < 0) return slot(find('run', name), runValues(scenario));
  if (prefix === 'machine' || prefix === 'fs') return slot(find(prefix, key), scenario[prefix]);
  return (
    slot(find('sysctl', name), scenario.sysctls) ??
    inParts('device', scenario.devices) ??
    inParts('group', scenario.groups) ??
    inParts('task', scenario.tasks)
  );
}

export function findSlot(scenario: Scenario, name: string): Slot | undefined {
  const slot = locate(scenario, name);
  return slot && slot.setting.key in slot.owner ? slot : undefined;
}

/** " Did you mean …?", if one of the known names is near enough. */
export function suggestion(given: string, known: readonly string[]): string {
  if (known.length === 0 || given.length > 100) return '';
  const near = known.find((name) => name.endsWith(`.${given}`)) ?? closest(given, known);
  return near.endsWith(`.${given}`) || distance(given, near) <= Math.max(2, given.length / 3)
    ? ` Did you mean ${near}?`
    : '';
}

/** Refuses a setting that exists, but not for this kernel or this type of part. */
export function requireApplies(setting: Setting, name: string, kernel: string, beside: Values): void {
  if (!hasSetting(kernel, setting))
    throw new InputError(
      `${name} has no meaning under the kernel ${kernel}. It is a setting of ${oneOf(settingsNamed(setting.scope, setting.key).flatMap(({ kernels }) => kernels ?? []))}.`,
    );
  const { key, among = [] } = obstacleTo(setting, beside) ?? {};
  if (key)
    throw new InputError(
      `${name} has no meaning for a ${setting.scope} ${key === 'type' ? 'of' : 'with'} ${key} ${String(beside[key])}. It is a setting of ${key} ${oneOf(among)}.`,
    );
}

export function requireSlot(scenario: Scenario, name: string): Slot {
  const slot = locate(scenario, name);
  if (!slot) {
    const parts = namedIn(scenario)
      .slice(0, 12)
      .map((part) => part.name);
    const hint = suggestion(name, [...slotsOf(scenario).map((known) => known.name), 'power_cut']);
    const prefixes = oneOf(
      [
        ...new Set(
          slotsOf({ ...scenario, devices: [], groups: [], tasks: [] }).flatMap((known) =>
            known.name.split('.').slice(0, -1).slice(0, 1),
          ),
        ),
        ...parts,
      ].map((prefix) => `“${prefix}.”`),
    );
    throw new InputError(
      `There is no setting ${quote(name)}.${hint || ` Most names start with ${prefixes}`}`,
    );
  }
  requireApplies(slot.setting, name, scenario.kernel, slot.owner);
  return slot;
}

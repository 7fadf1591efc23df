/** Turns JSON into a whole scenario: values may carry units, and what is left out gets its default. */
import * as z from 'zod/mini';
import { timedWrite } from './assign';
import { requireAtMost, requireShallow, settle } from './check';
import { InputError, quote } from './input-error';
import { conformingTo } from './json';
import { LIMITS } from './limits';
import { namesFor, requireApplies, suggestion } from './names';
import { SCENARIO_VERSION, withDefaults, type Scenario, type Values } from './scenario';
import { findSetting, isNumeric, ROOT_GROUP, settingsIn, type Scope } from './settings';
import { readMoment, readValue } from './values';

export const NAME_PATTERN = new RegExp(`^[A-Za-z][A-Za-z0-9_-]{0,${LIMITS.nameLength - 1}}$`);
export const RESERVED_NAMES = ['machine', 'fs', 'vm', 'vfs'];

const values = z.record(z.string(), z.unknown());
const part = z.looseObject({ name: z.string() });
const quantity = z.union([z.number(), z.string()], 'expected a number, or one with a unit');
const shape = z.looseObject({
  title: z._default(z.string().check(z.maxLength(LIMITS.titleLength)), 'Untitled scenario'),
  machine: z._default(values, {}),
  sysctls: z._default(values, {}),
  fs: z._default(values, {}),
  devices: z.array(part).check(z.minLength(1)),
  groups: z._default(z.array(part), []),
  tasks: z.array(part),
  events: z._default(
    z.array(
      z.discriminatedUnion(
        'type',
        [
          z.strictObject({ at: quantity, type: z.literal('set'), name: z.string(), value: z.unknown() }),
          z.strictObject({ at: quantity, type: z.literal('power_cut') }),
        ],
        'expected "set" or "power_cut"',
      ),
    ),
    [],
  ),
});

function checkVersionAndSize(data: unknown): void {
  const head = conformingTo(values, data, 'The scenario');
  if (typeof head.version === 'number' && head.version > SCENARIO_VERSION) {
    throw new InputError(
      `This scenario has version ${head.version}, so it was made by a newer Writeback Lab. This one reads version ${SCENARIO_VERSION}.`,
    );
  }
  if (head.version !== SCENARIO_VERSION) {
    throw new InputError(
      `A scenario needs "version": ${SCENARIO_VERSION}, and this has ${quote(head.version)}.`,
    );
  }
  for (const list of ['devices', 'groups', 'tasks', 'events'] as const) {
    const items = head[list];
    if (Array.isArray(items)) requireAtMost(list, items.length, LIMITS[list]);
  }
  requireShallow(data);
}

function checkNames(names: readonly string[]): void {
  const taken = new Set<string>();
  for (const name of names) {
    if (!NAME_PATTERN.test(name) || RESERVED_NAMES.includes(name)) {
      throw new InputError(
        `${quote(name)} cannot name a device, group or task. A name is a letter and then up to ${LIMITS.nameLength - 1} letters, digits, “-” or “_”, and is none of ${RESERVED_NAMES.join(', ')}.`,
      );
    }
    if (taken.has(name))
      throw new InputError(`Two devices, groups or tasks are named ${quote(name)}. Each needs its own name.`);
    taken.add(name);
  }
}

/** The things that a setting can name. */
type Named = Pick<Scenario, 'devices' | 'groups'>;

const NOTHING_NAMED: Named = { devices: [] };

function readValues(
  scope: Scope,
  prefix: string,
  given: Record<string, unknown>,
  kernel: string,
  named = NOTHING_NAMED,
): Values {
  const read: Values = {};
  const settings = Object.keys(given).map((key) => {
    const setting = findSetting(scope, key, typeof given.kernel === 'string' ? given.kernel.trim() : kernel);
    if (!setting) {
      const known = [
        ...settingsIn(scope).map((other) => other.key),
        ...(scope === 'run' ? Object.keys(shape.shape) : []),
      ];
      throw new InputError(
        `There is no setting ${quote(prefix + key)}.${suggestion(key, known) || ` The keys here are ${known.join(', ')}.`}`,
      );
    }
    // The kernel shows 0 for a byte setting that is off, though it refuses to be given one.
    const off = isNumeric(setting) && setting.twin && (given[key] === 0 || given[key] === '0');
    read[key] = off ? 0 : readValue(setting, prefix + key, given[key], namesFor(setting, named));
    return setting;
  });
  const whole = withDefaults(scope, read, kernel, named.devices[0]?.name);
  for (const setting of settings) {
    requireApplies(setting, prefix + setting.key, String(whole.kernel ?? kernel), whole);
    const twin = isNumeric(setting) && read[setting.key] !== 0 ? setting.twin?.key : undefined;
    if (twin && read[twin]) {
      throw new InputError(
        `${setting.key} (${String(read[setting.key])}) and ${twin} (${String(read[twin])}) cannot both be set. One must be 0 or left out.`,
      );
    }
    if (twin) whole[twin] = 0;
  }
  return whole;
}

export function readScenario(data: unknown): Scenario {
  checkVersionAndSize(data);
  const { title, machine, sysctls, fs, devices, groups, tasks, events, ...run } = conformingTo(
    shape,
    data,
    'The scenario',
  );
  delete run.version;
  delete run.$schema;
  checkNames([...devices, ...groups, ...tasks].map(({ name }) => name));
  if (groups.some(({ name }) => name === ROOT_GROUP))
    throw new InputError(
      `A group cannot be named ${ROOT_GROUP}. That is where tasks are that have no group, and it has no limits.`,
    );
  const named = { devices, groups } as Named;
  const runValues = readValues('run', '', run, '');
  const kernel = String(runValues.kernel);
  const parts = (scope: Scope, list: typeof devices): Values[] =>
    list.map(({ name, ...given }) => ({ name, ...readValues(scope, `${name}.`, given, kernel, named) }));
  const scenario = {
    version: SCENARIO_VERSION,
    title,
    ...runValues,
    machine: readValues('machine', 'machine.', machine, kernel),
    sysctls: readValues('sysctl', '', sysctls, kernel),
    fs: readValues('fs', 'fs.', fs, kernel),
    devices: parts('device', devices),
    ...(groups.length > 0 && { groups: parts('group', groups) }),
    tasks: parts('task', tasks),
    events: [],
  } as unknown as Scenario;
  scenario.events = events.map((event, index) => {
    const at = readMoment(`events[${index}].at`, event.at);
    return event.type === 'set'
      ? timedWrite(scenario, at, event.name, event.value)
      : { at, type: 'power_cut' };
  });
  return settle(scenario);
}

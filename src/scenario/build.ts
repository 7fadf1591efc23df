/** Changes to the shape of a scenario. Each gives a new, checked one, or throws an InputError. */
import { InputError } from './input-error';
import { namedIn } from './names';
import { HARDWARE } from './presets/hardware';
import { readScenario } from './read';
import { withDefaults, type Group, type Scenario, type Values } from './scenario';
import { decidesOthers, isNumeric, ROOT_GROUP, settingsIn, type Scope } from './settings';
import { writeValue } from './values';

export type PartList = 'devices' | 'groups' | 'tasks';

export const TEMPLATES: Record<PartList, Record<string, { name: string; [key: string]: unknown }>> = {
  devices: {
    ...Object.fromEntries(
      Object.entries(HARDWARE).map(([label, settings]) => [
        label,
        { name: label.replace(/^(hard|USB|SD|SATA|cloud) | drive$/, '').toLowerCase(), ...settings },
      ]),
    ),
    'NFS server': { name: 'server', type: 'nfs' },
    'raw flash': { name: 'flash', type: 'flash', rate: '2MiB/s', capacity: '64MiB' },
    'RAM disk': { name: 'ramdisk', type: 'ramdisk', rate: '1GiB/s', capacity: '4GiB' },
  },
  groups: {
    'memory limit': { name: 'box', memory_max: '256MiB' },
    'write limit': { name: 'slow', io_max_write: '10MiB/s' },
    'no limits': { name: 'group' },
  },
  tasks: {
    'bulk writer': { name: 'dd', size: '1GiB', finish: 'fsync' },
    'database commits': { name: 'db', block: '8KiB', file_size: '16MiB', fsync_every: 1, think: '20ms' },
    'random writer': {
      name: 'scatter',
      block: '16KiB',
      pattern: 'random',
      file_size: '1GiB',
      pace: '4MiB/s',
    },
    reader: { name: 'reader', type: 'read', block: '128KiB', size: '1GiB' },
    copy: { name: 'cp', type: 'copy', size: '1GiB' },
    iozone: { name: 'iozone', type: 'iozone' },
    script: { name: 'script', type: 'script', think: '1s' },
    'CPU load': { name: 'load', type: 'think', compute: '10ms' },
  },
};

export const emptyMachine = (): Scenario =>
  readScenario({
    version: 1,
    title: 'My machine',
    kernel: 'linux-6.12',
    fs: { type: 'ext4' },
    devices: [{ name: 'disk', ...HARDWARE['hard disk'] }],
    tasks: [],
  });

const belongsTo =
  (name: string) =>
  (event: Scenario['events'][number]): boolean =>
    event.type === 'set' && event.name.startsWith(`${name}.`);

export function withPart(scenario: Scenario, list: PartList, template: { name: string }): Scenario {
  const taken = new Set(namedIn(scenario).map(({ name }) => name));
  let { name } = template;
  for (let number = 2; taken.has(name); number++) name = `${template.name}${number}`;
  return readScenario({ ...scenario, [list]: [...(scenario[list] ?? []), { ...template, name }] });
}

/** Its timed events go with it. A group's tasks move to the root. */
export function withoutPart(scenario: Scenario, list: PartList, name: string): Scenario {
  const user = scenario.tasks.find(({ device, source }) => device === name || source === name);
  if (user) throw new InputError(`${user.name} uses ${name}. Move it to another device, or remove it first.`);
  if (list === 'devices' && scenario.devices.length === 1)
    throw new InputError('A machine needs a device. Add another first.');
  return readScenario({
    ...scenario,
    tasks: scenario.tasks.map((task) => (task.group === name ? { ...task, group: ROOT_GROUP } : task)),
    [list]: scenario[list]?.filter((part) => part.name !== name),
    events: scenario.events.filter((event) => !belongsTo(name)(event)),
  });
}

export function renamed(scenario: Scenario, from: string, to: string): Scenario {
  // A device may be named as the root group is.
  const keys = ['name', 'device', 'source', ...(from === ROOT_GROUP ? [] : ['group'])];
  const rename = (part: Group): object =>
    Object.fromEntries(
      Object.entries(part).map(([key, value]) => [key, keys.includes(key) && value === from ? to : value]),
    );
  return readScenario({
    ...scenario,
    devices: scenario.devices.map(rename),
    groups: scenario.groups?.map(rename),
    tasks: scenario.tasks.map(rename),
    events: scenario.events.map((event) =>
      event.type === 'set' && belongsTo(from)(event)
        ? { ...event, name: to + event.name.slice(from.length) }
        : event,
    ),
  });
}

/** The scenario as a person would write it: with units, and without what is at its default. */
export function briefly(scenario: Scenario): object {
  const brief = (scope: Scope, values: Values): Values => {
    const usual = withDefaults(
      scope,
      Object.fromEntries(
        settingsIn(scope)
          .filter(decidesOthers)
          .map(({ key }) => [key, values[key] ?? '']),
      ),
      scenario.kernel,
    );
    const entries = Object.keys(usual).flatMap((key) => {
      const value = values[key] ?? 0;
      const setting = settingsIn(scope).find((other) => other.key === key);
      const off =
        setting && isNumeric(setting) && setting.twin && value === 0 && values[setting.twin.key] !== 0;
      if (!setting || off || (value === usual[key] && !decidesOthers(setting))) return [];
      const text = isNumeric(setting) ? writeValue(setting, value) : value;
      return [[key, text === String(value) ? value : text] as const];
    });
    return Object.fromEntries(entries);
  };
  const sections = {
    machine: brief('machine', scenario.machine),
    sysctls: brief('sysctl', scenario.sysctls),
    fs: brief('fs', scenario.fs),
  };
  return {
    version: scenario.version,
    title: scenario.title,
    ...brief('run', scenario as unknown as Values),
    ...Object.fromEntries(Object.entries(sections).filter(([, values]) => Object.keys(values).length > 0)),
    devices: scenario.devices.map((part) => ({ name: part.name, ...brief('device', part) })),
    ...(scenario.groups && {
      groups: scenario.groups.map((group) => ({ name: group.name, ...brief('group', group) })),
    }),
    tasks: scenario.tasks.map((part) => ({ name: part.name, ...brief('task', part) })),
    ...(scenario.events.length > 0 && { events: scenario.events }),
  };
}

/** Writes the JSON Schema of a scenario. Ranges hold for plain numbers; only the reader checks text with units. */
import { LIMITS } from '../../src/scenario/limits';
import { NAME_PATTERN, RESERVED_NAMES } from '../../src/scenario/read';
import { SCENARIO_VERSION } from '../../src/scenario/scenario';
import {
  isNumeric,
  ROOT_GROUP,
  settingsIn,
  settingsNamed,
  type Scope,
  type Setting,
} from '../../src/scenario/settings';

const WITH_UNIT = { type: 'string', pattern: '^\\s*[+]?[0-9.]' };

function allowed(setting: Setting): object {
  if (setting.unit === 'choice') {
    const named = settingsNamed(setting.scope, setting.key);
    return { enum: [...new Set(named.flatMap((other) => (other.unit === 'choice' ? other.choices : [])))] };
  }
  if (setting.unit === 'switch') return { enum: [false, true, 0, 1, 'false', 'true', '0', '1'] };
  if (!isNumeric(setting)) return { type: setting.unit === 'group' ? ['string', 'null'] : 'string' };
  const range = {
    type: setting.unit === 'seconds' || setting.fine ? 'number' : 'integer',
    minimum: setting.min,
    maximum: setting.max,
    multipleOf: setting.multipleOf,
  };
  const off = setting.scope === 'group' ? { enum: [0, 'max', null] } : { const: 0 };
  return { anyOf: [range, ...((setting.zero ?? setting.twin) ? [off] : []), WITH_UNIT] };
}

function propertiesOf(scope: Scope): Record<string, object> {
  return Object.fromEntries(
    settingsIn(scope).map((setting) => [
      setting.key,
      {
        title: setting.label,
        description: setting.fittedTo
          ? `${setting.help} Its default is fitted to ${setting.fittedTo}.`
          : setting.help,
        default: setting.unit === 'device' ? undefined : setting.default,
        ...allowed(setting),
      },
    ]),
  );
}

const object = (properties: object, required?: string[]): object => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});

export function scenarioSchema(): string {
  const name = { type: 'string', pattern: NAME_PATTERN.source, not: { enum: RESERVED_NAMES } };
  const at = { description: 'Seconds into the run.', anyOf: [{ type: 'number', minimum: 0 }, WITH_UNIT] };
  const events = [
    object(
      {
        at,
        type: { const: 'set' },
        name: { type: 'string' },
        value: { type: ['number', 'string', 'boolean'] },
      },
      ['at', 'type', 'name', 'value'],
    ),
    object({ at, type: { const: 'power_cut' } }, ['at', 'type']),
  ];
  const scenario = object(
    {
      $schema: { type: 'string' },
      version: { const: SCENARIO_VERSION },
      title: { type: 'string', maxLength: LIMITS.titleLength },
      ...propertiesOf('run'),
      machine: object(propertiesOf('machine')),
      sysctls: object(propertiesOf('sysctl')),
      fs: object(propertiesOf('fs')),
      devices: {
        type: 'array',
        minItems: 1,
        maxItems: LIMITS.devices,
        items: object({ name, ...propertiesOf('device') }, ['name']),
      },
      groups: {
        type: 'array',
        maxItems: LIMITS.groups,
        items: object(
          { name: { ...name, not: { enum: [...RESERVED_NAMES, ROOT_GROUP] } }, ...propertiesOf('group') },
          ['name'],
        ),
      },
      tasks: {
        type: 'array',
        maxItems: LIMITS.tasks,
        items: object({ name, ...propertiesOf('task') }, ['name']),
      },
      events: { type: 'array', maxItems: LIMITS.events, items: { anyOf: events } },
    },
    ['version', 'devices', 'tasks'],
  );
  return `${JSON.stringify({ $schema: 'http://json-schema.org/draft-07/schema#', title: 'Writeback Lab scenario', ...scenario }, null, 2)}\n`;
}

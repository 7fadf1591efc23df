/** Writes the settings table, the record layouts and the registries as C. */
import { ROWS, TABLES, type Layout } from '../../src/engine/abi';
import { choicesInOrder, engineRange } from '../../src/engine/setting-codes';
import { LIMITS, POLICY_LIMITS, POLICY_ONE, POLICY_TICK_MS } from '../../src/scenario/limits';
import type { Meanings } from '../../src/scenario/parts/declaration';
import { ENUMS, TRACEPOINTS } from '../../src/scenario/parts/declared';
import { CHOOSERS, SCOPES, SETTINGS, isNumeric, settingsIn, type Setting } from '../../src/scenario/settings';
import { NUMBERED } from './codes';

const upper = (name: string): string => name.toUpperCase().replace(/[^A-Z0-9]+/g, '_');

function header(blocks: string[]): string {
  const notice = '// Generated from src/scenario/parts by `npm run generate`. Edit that, not this.';
  return `${[`${notice}\n// clang-format off\n#pragma once\n\n#include <stdint.h>`, ...blocks].join('\n\n')}\n`;
}

function cEnum(name: string, prefix: string, members: [string, string?][]): string {
  const lines = members.map(
    ([member, doc]) => `    ${upper(prefix)}_${upper(member)},${doc ? ` // ${doc}` : ''}`,
  );
  return `typedef enum {\n${lines.join('\n')}\n    ${upper(name)}_COUNT\n} ${name}_t;`;
}

function cStruct(name: string, fields: [string, string?][]): string {
  const lines = fields.map(
    ([field, doc]) => `    int64_t ${field};${doc ? ` // ${doc.replaceAll('’', "'")}` : ''}`,
  );
  return `typedef struct {\n${lines.join('\n')}\n} ${name}_t;`;
}

const keyInC = (setting: Setting): string => setting.cName ?? setting.key;

function fieldName(setting: Setting): string {
  const name = keyInC(setting).replace(/^.*\./, '');
  if (setting.scope === 'sysctl' && setting.unit !== 'seconds') return name;
  if (isNumeric(setting) && setting.fine) return `${name}_ppm`;
  const suffixes: Partial<Record<Setting['unit'], string>> = {
    bytes: '_bytes',
    rate: '_bytes_s',
    seconds: '_ns',
  };
  return name + (suffixes[setting.unit] ?? '');
}

function choiceEnum(setting: Setting): string[] {
  if (setting.unit !== 'choice') return [];
  const owned = setting.key === 'type' ? `${setting.scope}_type` : keyInC(setting);
  const prefix = setting.key === 'type' ? setting.scope : keyInC(setting);
  return [
    cEnum(
      `${owned}_choice`,
      prefix,
      choicesInOrder(setting).map((choice) => [choice]),
    ),
  ];
}

function tableRow(setting: Setting): string {
  const { min, max, initial, zeroAllowed } = engineRange(setting);
  const step = (isNumeric(setting) && setting.multipleOf) || 1;
  const cells = [
    upper(setting.scope),
    setting.scope,
    fieldName(setting),
    min,
    max,
    step,
    initial,
    zeroAllowed,
    setting.live === true,
  ];
  return `    X(${cells.join(', ')})`;
}

export function settingsHeader(): string {
  const limits = [
    `#define DEVICES_MAX ${LIMITS.devices}`,
    `#define GROUPS_MAX ${LIMITS.groups}`,
    `#define STRIPES_MAX ${LIMITS.stripes}`,
    `#define FILES_MAX ${LIMITS.files}`,
    `#define SCRIPT_STEPS_MAX ${LIMITS.scriptSteps}`,
    `#define TASKS_MAX ${LIMITS.tasks}`,
    `#define TIMED_EVENTS_MAX ${LIMITS.events * LIMITS.devices}`,
    `#define STATE_BUDGET_BYTES ${LIMITS.engineStateBytes}`,
    ...(['rules', 'variables', 'code', 'stack', 'steps'] as const).map(
      (limit) => `#define POLICY_${upper(limit)}_MAX ${POLICY_LIMITS[limit]}`,
    ),
    `#define POLICY_TICK_MS ${POLICY_TICK_MS}`,
    `#define POLICY_ONE ${POLICY_ONE}`,
  ];
  return header([
    limits.join('\n'),
    ...SETTINGS.flatMap(choiceEnum),
    ...SCOPES.map((scope) =>
      cStruct(
        `${scope}_settings`,
        settingsIn(scope).map((setting) => [fieldName(setting), setting.label]),
      ),
    ),
    cEnum(
      'setting',
      'setting',
      SETTINGS.map((setting) => [
        setting.scope === 'sysctl' ? setting.key : `${setting.scope}_${keyInC(setting)}`,
      ]),
    ),
    '// X(SCOPE, scope, field, min, max, step, default, 0 is allowed too, may change during a run)\n' +
      ['#define FOR_EACH_SETTING(X)', ...SETTINGS.map(tableRow)].join(' \\\n'),
  ]);
}

export function recordsHeader(): string {
  const record = ([name, layout]: [string, Layout]): string =>
    cStruct(
      name,
      Object.entries(layout).map(([field, type]) => [field, type === 'int' ? '' : `${type}_t`]),
    );
  const prefixes: Record<string, string> = {
    thread_state: 'thread',
    lock_class: 'lock',
    buffer_kind: 'buffer',
    flash_phase: 'flash',
    file_list: 'list',
    trace_kind: 'trace',
    function: 'fn',
    page_stage: 'stage',
    ssd_phase: 'ssd',
  };
  return header([
    ...Object.entries<Meanings>(ENUMS).map(([name, meanings]) =>
      cEnum(
        name,
        prefixes[name] ?? name,
        (NUMBERED[name] ?? []).map((member) => [member, meanings[member]]),
      ),
    ),
    ...Object.entries({ ...ROWS, ...TABLES }).map(record),
    ...Object.entries(TRACEPOINTS).map(([name, { fields }]) =>
      cStruct(`tracepoint_${name}`, Object.entries(fields)),
    ),
    Object.keys(TABLES)
      .map((name, tag) => `#define TAG_OF_${name}_t ${tag}`)
      .join('\n'),
  ]);
}

export function partsHeader(): string {
  const registry = ([kind, setting]: [string, Setting]): string => {
    const parts = setting.unit === 'choice' ? choicesInOrder(setting) : [];
    const symbols = parts.map((name) => upper(kind === 'kernel' ? name : `${name}_${kind}`).toLowerCase());
    return [
      `#define ${upper(kind)}_REGISTRY(type, name)`,
      ...symbols.map((symbol) => `    extern const type ${symbol};`),
      '    static const type *const name[] = {',
      ...symbols.map((symbol) => `        &${symbol},`),
      '    }',
    ].join(' \\\n');
  };
  return header([
    '// Each defines an array of all parts of one kind, by the number of their choice. A part that is\n' +
      '// declared, but that no C file defines under the name below, does not link.',
    ...Object.entries(CHOOSERS).map(registry),
  ]);
}

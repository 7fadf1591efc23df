/** What a new lesson, assignment, step or part has in it. Each can be played as it is. */
import { briefly } from '../../scenario/build';
import { leadTo } from '../../scenario/changes';
import { baseOf, scenarioOf, type Link, type Recipe } from '../../scenario/link';
import type { Scenario } from '../../scenario/scenario';
import { isNumeric, type Setting } from '../../scenario/settings';
import { MOMENT, readValue } from '../../scenario/values';
import { attempt } from '../../scenario/edit';
import { parseQuantity, writeQuantity } from '../../scenario/units';
import type { KindName } from '../assignments/kinds';
import { LESSON_LIMITS } from '../lessons/lesson';
import { valueAt, writeYaml } from './edit';
import type { Kind } from './kind';
import { changesOf } from './machine';

/** What is typed, as YAML should have it: 5 is a number, and 5.0 or 007 a text that stays as it is. */
export const scalarOf = (typed: string): string | number =>
  Number.isFinite(Number(typed)) && String(Number(typed)) === typed ? Number(typed) : typed;

const writtenOut = (scenario: Scenario): object => ({
  ...briefly({ ...scenario, event_budget: Math.min(scenario.event_budget, LESSON_LIMITS.events) }),
  version: undefined,
  title: undefined,
});

/** In an assignment, `$` would name a draw. */
const literally = <T>(kind: Kind, data: T): T =>
  JSON.parse(JSON.stringify(data).replaceAll('$', () => (kind === 'assignment' ? '$$' : '$'))) as T;

/** A preset's name if that says it all, and else the whole scenario. */
export const machineOf = (kind: Kind, recipe: Recipe): string | object =>
  typeof recipe.base === 'string' && recipe.changes.length === 0
    ? recipe.base
    : literally(kind, writtenOut(scenarioOf(recipe)));

/** The changes stay apart, where a form can show them, unless a map cannot keep their order. */
function machineAndChanges(kind: Kind, recipe: Recipe): { machine: string | object; set?: object } {
  const changes = recipe.changes.filter(({ name }) => name !== 'title');
  const set = Object.fromEntries(changes.map(({ name, value }) => [name, scalarOf(value)]));
  const fits = changes.length > 0 && changes.length <= LESSON_LIMITS.settings / 2;
  return fits && leadTo(baseOf(recipe), changesOf(set), scenarioOf({ ...recipe, changes }))
    ? { machine: machineOf(kind, { ...recipe, changes: [] }), set: literally(kind, set) }
    : { machine: machineOf(kind, { ...recipe, changes }) };
}

/** It has the machine of the step `before` it. */
export const newStep = (id: string, before?: unknown): object => ({
  id,
  title: 'A new step',
  machine: valueAt(before, ['machine']),
  set: valueAt(before, ['set']),
  text: 'Say what is about to happen.',
  watch: { to: 'elapsed_s' },
  explain: 'Up to {peak_at_risk_bytes} was [at risk](#at-risk).',
});

export const NEW_PREDICTION = {
  question: 'Is more than 1 MiB ever at risk?',
  choices: [
    {
      answer: 'Yes',
      if: 'peak_at_risk_bytes > 1MiB',
      why: 'At the worst moment it is {peak_at_risk_bytes}.',
    },
    {
      answer: 'No',
      if: 'peak_at_risk_bytes <= 1MiB',
      why: 'At the worst moment it is {peak_at_risk_bytes}.',
    },
  ],
};

export const NEW_CHOICE = {
  answer: 'Another answer',
  if: 'peak_at_risk_bytes < 0',
  why: 'Say why, or why not.',
};
export const NEW_CLAIM = 'peak_at_risk_bytes > 0';
export const NEW_GOAL = 'Halve the data at risk | peak_at_risk_bytes <= 0.5 * start:peak_at_risk_bytes';
export const NEW_TASK = {
  text: 'Put less data at risk.',
  goals: [NEW_GOAL],
  hint: 'Think about what limits it.',
  solution: {},
};

const SAVE = 'given config "AAA"\nwrite tmp "BBB"\nclose tmp\nrename tmp config\n';

/** A kind that is not here is written in the code. */
export const NEW_PARTS: Partial<Record<KindName, object>> = {
  number: {
    title: 'How much is at risk?',
    text: 'How much data is [at risk](#at-risk) at the worst moment?',
    answer: 'peak_at_risk_bytes',
    unit: 'MiB',
    tolerance: '10%',
  },
  choice: { title: 'Much or little?', text: NEW_PREDICTION.question, choices: NEW_PREDICTION.choices },
  cut: {
    title: 'A power cut',
    text: 'This program replaces a file.',
    program: SAVE,
    mode: 'noauto_da_alloc',
    file: 'config',
    at: '10s',
  },
  goal: {
    title: 'Tune it',
    text: NEW_TASK.text,
    goals: [NEW_GOAL],
    open: ['vm.dirty_bytes'],
    solution: { 'vm.dirty_bytes': '{0.25 * peak_at_risk_bytes}' },
  },
  program: {
    title: 'Make it safe',
    text: 'Add syncs, so that no power cut can damage the file.',
    program: `${SAVE}expect config is old or new\n`,
    mode: 'noauto_da_alloc',
  },
  policy: {
    title: 'Brake gently',
    text: 'This policy freezes its writer for up to {worst_stall_ms}. Mend it.',
    workloads: ['stick'],
    start: 'while dirty > 10%: write\nwhen unsaved > 50%: pause until unsaved < 25%\n',
    goals: [
      'No stall is over 100 ms | worst_stall_ms <= 100ms',
      'At most 40 MiB is ever unsaved | peak_dirty_bytes <= 40MiB',
    ],
    solution: 'while dirty > 10%: write\nwhile unsaved > 50%: pause\n',
  },
};

const SPREAD = [0.5, 0.75, 1, 1.25, 1.5];

/** Values near this one that the setting takes, for students to be dealt. Without a setting, it is a moment. */
export function valuesAround(setting: Setting = MOMENT, given: string): (string | number)[] {
  if (!isNumeric(setting)) return [];
  const value = parseQuantity(setting.unit, given) ?? 0;
  const grain = setting.multipleOf ?? (setting.unit === 'seconds' ? 1e-6 : 1);
  const near = (setting.powerOfTwo ? [0.5, 1, 2] : SPREAD)
    .map((share) => writeQuantity(setting.unit, Math.round((share * value) / grain) * grain))
    .filter((text) => typeof attempt(() => readValue(setting, '', text)) === 'number');
  return [...new Set(near)].map(scalarOf);
}

/** The first of `stem`, `stem-2` and so on that is free. */
export function freeName(stem: string, taken: readonly unknown[], joint = '-'): string {
  let name = stem;
  for (let count = 2; taken.includes(name); count++) name = `${stem}${joint}${count}`;
  return name;
}

/** A lesson plays to the link's moment, and offers these controls. */
export function startFrom(kind: Kind, link: Link, controls: readonly string[]): string {
  const { title, duration, events } = scenarioOf(link);
  const { machine, set } = machineAndChanges(kind, link);
  if (kind === 'assignment')
    return writeYaml({
      name: 'my-assignment',
      title,
      machine,
      set,
      parts: [{ id: 'number', kind: 'number', ...NEW_PARTS.number }],
    });
  const moment = Math.floor(Math.min(link.t ?? 0, duration) * 1e3) / 1e3;
  const isCut = events.some(({ type, at }) => type === 'power_cut' && at < moment + 1e-3);
  const watch = { to: moment > 0 && !isCut ? writeQuantity('seconds', moment) : 'elapsed_s' };
  return writeYaml({
    title: 'My lesson',
    question: title,
    machine,
    steps: [{ ...newStep('step'), title: 'Watch it run', watch, set, controls }],
  });
}

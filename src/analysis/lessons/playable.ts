/** Whether a stranger's lesson can be played at all, and within our limits. Nothing is run for it. */
import { requireAtMost } from '../../scenario/check';
import { attempt } from '../../scenario/edit';
import { formatCount } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { baseOf, scenarioOf } from '../../scenario/link';
import { requireSlot, suggestion } from '../../scenario/names';
import type { Scenario } from '../../scenario/scenario';
import { misfitsOf, refusalAt, type Finding, type Path } from '../documents/finding';
import { baseFrom, changesOf, type Settings } from '../documents/machine';
import { evaluate, judge, type Results } from '../formula';
import { conditionsOf, figuresOf, momentsOf } from './formulas';
import { LESSON_LIMITS, lessonShape, runsFrom, type Lesson, type Step } from './lesson';

function machineOf(lesson: Lesson, step: Step): Scenario {
  const machine = step.machine ?? lesson.machine;
  for (const list of typeof machine === 'string' ? [] : (['tasks', 'events'] as const)) {
    const items = (machine as Record<string, unknown>)[list];
    if (Array.isArray(items))
      requireAtMost(`${list} in a lesson’s machine`, items.length, LESSON_LIMITS.tasks);
  }
  return baseOf({ base: baseFrom(machine, lesson.question), changes: [] });
}

function changed(base: Scenario, settings: readonly Settings[], budget: number): Scenario {
  const changes = settings.flatMap(changesOf);
  requireAtMost('settings for one run', changes.length, LESSON_LIMITS.settings);
  const scenario = scenarioOf({ base, changes });
  if (scenario.event_budget > budget)
    throw new InputError(`In a lesson, event_budget may be ${formatCount(budget)} at most.`);
  return scenario;
}

/** The setting that a message is about, if it names one of these. */
const blamed = (settings: Settings, message: string): string[] =>
  Object.keys(settings)
    .filter((name) => message.includes(name))
    .sort((a, b) => message.indexOf(a) - message.indexOf(b) || b.length - a.length)
    .slice(0, 1);

/** Each run as formulas take it, but without results. */
function runsOf(lesson: Lesson, step: Step, at: Path): Map<string, Results> | Finding {
  const base = attempt(() => machineOf(lesson, step));
  if (base instanceof InputError)
    return { path: step.machine === undefined ? ['machine'] : [...at, 'machine'], problem: base.message };
  const wanted: (readonly [string, Path, Settings[]])[] = [
    ['start', ['set'], [step.set]],
    ...(step.task
      ? [['solution', ['task', 'solution'], [step.set, step.task.solution]] satisfies (typeof wanted)[0]]
      : []),
    ...Object.entries(step.runs).map(([name, more]): (typeof wanted)[0] => [
      name,
      ['runs', name],
      [step.set, more],
    ]),
  ];
  const isPreset = typeof (step.machine ?? lesson.machine) === 'string';
  const budget = Math.max(LESSON_LIMITS.events, isPreset ? base.event_budget : 0);
  const runs = new Map<string, Results>();
  for (const [name, path, settings] of wanted) {
    if (runs.has(name)) return { path: [...at, ...path], problem: `The name ${quote(name)} is taken.` };
    const scenario = attempt(() => changed(base, settings, budget));
    if (scenario instanceof InputError)
      return {
        path: [...at, ...path, ...blamed(settings.at(-1) ?? {}, scenario.message)],
        problem: scenario.message,
      };
    runs.set(name, { scenario, metrics: {} });
  }
  return runs;
}

function requireTask(name: string | undefined, tasks: Scenario['tasks'], what: string): void {
  const names = tasks.map((task) => task.name);
  if (name !== undefined && !names.includes(name))
    throw new InputError(`The machine has no ${what} called ${quote(name)}.${suggestion(name, names)}`);
}

function faultsOfStep(lesson: Lesson, step: Step, index: number): Finding[] {
  const results = runsOf(lesson, step, ['steps', index]);
  if (!(results instanceof Map)) return [results];
  const runs = runsFrom(results);
  const scenarios = [...results.values()].map(({ scenario }) => scenario);
  const tasks = scenarios[0]?.tasks ?? [];
  const refusal = (path: Path, action: () => unknown): Finding[] =>
    refusalAt(['steps', index, ...path], action);
  const fault = (path: Path, problem: string): Finding => ({ path: ['steps', index, ...path], problem });
  return [
    ...(lesson.steps.findIndex(({ id }) => id === step.id) < index
      ? [fault(['id'], `An earlier step has the id ${quote(step.id)}. Each needs its own.`)]
      : []),
    ...(step.predict && !step.watch
      ? [fault(['predict'], 'A prediction needs something to watch. Say to what moment the machine plays.')]
      : []),
    ...refusal([], () =>
      requireAtMost('figures in a step’s texts', figuresOf(step).length, LESSON_LIMITS.figures),
    ),
    ...conditionsOf(step).flatMap(([path, condition]) => refusal(path, () => judge(condition, runs))),
    ...momentsOf(step).flatMap(([path, moment]) => refusal(path, () => evaluate(moment, runs))),
    ...step.controls.flatMap((name, place) => {
      // One control may bring another into being, as the kernel does.
      const lacking = scenarios.flatMap((scenario) =>
        refusal(['controls', place], () => requireSlot(scenario, name)),
      );
      return name !== 'power_cut' && lacking.length === scenarios.length ? lacking.slice(0, 1) : [];
    }),
    ...refusal(['follow'], () => requireTask(step.follow, tasks, 'task')),
    ...refusal(['click_to_write'], () =>
      requireTask(
        step.click_to_write,
        tasks.filter(({ commands }) => commands !== undefined),
        'script',
      ),
    ),
  ];
}

/** There is a lesson only if there are no faults. */
export function playable(name: string, data: unknown): { lesson?: Lesson; faults: Finding[] } {
  const parsed = lessonShape.safeParse(data, { reportInput: true });
  if (!parsed.success) return { faults: misfitsOf(parsed.error) };
  const lesson = { ...parsed.data, name };
  const runs = lesson.steps.reduce(
    (sum, { task, runs: more }) => sum + (task ? 2 : 1) + Object.keys(more).length,
    0,
  );
  const tooMany = refusalAt(['steps'], () => requireAtMost('runs in a lesson', runs, LESSON_LIMITS.runs));
  const faults =
    tooMany.length > 0 ? tooMany : lesson.steps.flatMap((step, index) => faultsOfStep(lesson, step, index));
  return faults.length > 0 ? { faults } : { lesson, faults };
}

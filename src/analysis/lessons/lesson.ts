/** What a lesson's file holds, and the scenarios that follow from it. docs/teaching.md describes the format. */
import * as z from 'zod';
import { asksAboutCuts, type Results, type Runs } from '../formula';
import {
  PLACEHOLDER,
  baseFrom,
  changesOf,
  machineShape,
  settingsShape,
  type Settings,
} from '../documents/machine';
import { MEMBERS } from '../../engine/abi';
import { conformingTo } from '../../scenario/json';
import { scenarioOf, type Recipe } from '../../scenario/link';
import type { Scenario } from '../../scenario/scenario';

const formula = z.union([z.string(), z.number()]).transform(String);
const list = z.array(z.string());

const stepShape = z.strictObject({
  id: z.string().regex(/^[a-z\d-]+$/),
  title: z.string(),
  machine: machineShape.optional(),
  label: z.string().optional(),
  set: settingsShape.default({}),
  runs: z.record(z.string(), settingsShape).default({}),
  marks: z.array(z.enum(MEMBERS.mark)).optional(),
  controls: list.default([]),
  follow: z.string().optional(),
  panel: z.enum(['lanes', 'controller', 'trace', 'locks', 'profile', 'diagnosis', 'survivors']).optional(),
  projector_chart: z.boolean().default(false),
  click_to_write: z.string().optional(),
  text: z.string(),
  predict: z
    .strictObject({
      question: z.string(),
      /** The machine shows the answer from its first moment. */
      hide_stage: z.boolean().default(false),
      choices: z.array(z.strictObject({ answer: formula, if: z.string(), why: z.string() })).min(2),
    })
    .optional(),
  watch: z
    .strictObject({ from: formula.default('0'), to: formula, seconds: z.number().positive().default(8) })
    .optional(),
  explain: z.string().optional(),
  /** Words that name a control, and so are shown only beside it. */
  invite: z.string().optional(),
  claims: list.default([]),
  task: z
    .strictObject({
      text: z.string(),
      goals: list.min(1),
      hint: z.string(),
      solution: settingsShape,
      after: z.string().optional(),
    })
    .optional(),
});

const lessonShape = z.strictObject({
  title: z.string(),
  question: z.string(),
  /** The investigation that it walks through. */
  case: z.string().optional(),
  era: z.string().optional(),
  /** The moment that its card shows. */
  picture: z.strictObject({ step: z.string(), at_s: z.number() }),
  machine: machineShape,
  label: z.string().optional(),
  steps: z.array(stepShape).min(1),
});

export type Step = z.infer<typeof stepShape>;
export type Lesson = z.infer<typeof lessonShape> & { readonly name: string };

export const readLesson = (name: string, data: unknown): Lesson => ({
  name,
  ...conformingTo(lessonShape, data, `The lesson ${name}`),
});

/** The step's machine, with more settings on top if they are given. */
export function recipeOf(lesson: Lesson, step: Step, more: Settings = {}): Recipe {
  return {
    base: baseFrom(step.machine ?? lesson.machine, lesson.question),
    changes: [...changesOf(step.set), ...changesOf(more)],
  };
}

/** The runs that a step's formulas may name: `start`, `solution` if it has a task, and its own `runs`. */
export function scenariosOf(lesson: Lesson, step: Step): [name: string, Scenario][] {
  return Object.entries({ start: {}, ...(step.task && { solution: step.task.solution }), ...step.runs }).map(
    ([name, more]) => [name, scenarioOf(recipeOf(lesson, step, more))],
  );
}

/** A name without a prefix means `own`: in a task the student's run, and elsewhere the start. */
export const runsFrom =
  (results: ReadonlyMap<string, Results>, own = results.get('start')): Runs =>
  (name) =>
    name === '' ? own : results.get(name);

export const textsOf = ({ text, predict, explain, invite, task }: Step): string[] =>
  [
    text,
    explain,
    invite,
    predict?.question,
    ...(predict?.choices.flatMap(({ answer, why }) => [answer, why]) ?? []),
    task?.text,
    task?.hint,
    task?.after,
  ].filter((words) => words !== undefined);

/** Whether any of the step's formulas is about what power cuts leave of files. */
export const isCrashing = (step: Step): boolean =>
  asksAboutCuts([
    ...textsOf(step).flatMap((text) => Array.from(text.matchAll(PLACEHOLDER), ([, inside = '']) => inside)),
    ...(step.predict?.choices.map((choice) => choice.if) ?? []),
    ...(step.watch ? [step.watch.from, step.watch.to] : []),
    ...step.claims,
    ...(step.task?.goals ?? []),
  ]);

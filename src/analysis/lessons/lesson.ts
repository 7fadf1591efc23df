/** What a lesson's file holds, and the scenarios that follow from it. docs/teaching.md describes the format. */
import * as z from 'zod';
import type { Results, Runs } from '../formula';
import { baseFrom, changesOf, machineShape, settingsShape, type Settings } from '../documents/machine';
import { MEMBERS } from '../../engine/abi';
import { formatCount } from '../../scenario/format';
import { conformingTo } from '../../scenario/json';
import { LIMITS } from '../../scenario/limits';
import { scenarioOf, type Recipe } from '../../scenario/link';
import type { Scenario } from '../../scenario/scenario';

export const LESSON_LIMITS = {
  steps: 20,
  /** Of all steps together: the start of each, its solution and its further runs. */
  runs: 80,
  /** Characters in one text. */
  text: 4000,
  /** Choices, goals, claims or controls of one step. */
  list: 24,
  figures: 100,
  /** Changes that make one run. */
  settings: 100,
  /** Entries under a machine's `tasks`, and under its `events`. A task may still have many copies. */
  tasks: 64,
  /** In one run, unless its preset has more. */
  events: 50_000_000,
} as const;

const atMost = (limit: number, what: string): [number, string] => [
  limit,
  `the limit is ${formatCount(limit)} ${what}`,
];
const words = (limit: number): z.ZodString =>
  z
    .string({
      error: ({ input }) => `expected a text${input ? '; put it in quotes if it starts with { or [' : ''}`,
    })
    .max(...atMost(limit, 'characters'));
const name = words(LIMITS.titleLength);
const text = words(LESSON_LIMITS.text);
const formula = z.union([text, z.number()], 'expected a text or a number').transform(String);
const listOf = <T extends z.ZodType>(item: T): z.ZodArray<T> =>
  z.array(item).max(...atMost(LESSON_LIMITS.list, 'entries'));
const list = listOf(text);

const stepShape = z.strictObject({
  id: z.string().regex(/^[a-z\d-]{1,40}$/, 'expected up to 40 small letters, digits and hyphens'),
  /** The ids of the steps that it replaces. Their links open it, and their saved answers do not count for it. */
  formerly: listOf(name).optional(),
  title: name,
  machine: machineShape.optional(),
  label: text.optional(),
  set: settingsShape.default({}),
  runs: z.record(z.string(), settingsShape).default({}),
  marks: z.array(z.enum(MEMBERS.mark)).optional(),
  controls: list.default([]),
  follow: name.optional(),
  panel: z.enum(['lanes', 'controller', 'trace', 'locks', 'profile', 'diagnosis', 'survivors']).optional(),
  projector_chart: z.boolean().default(false),
  click_to_write: name.optional(),
  text: text,
  predict: z
    .strictObject({
      question: text,
      /** The machine shows the answer from its first moment. */
      hide_stage: z.boolean().default(false),
      choices: listOf(z.strictObject({ answer: formula, if: text, why: text })).min(
        2,
        'expected two choices or more',
      ),
    })
    .optional(),
  watch: z
    .strictObject({
      from: formula.default('0'),
      to: formula,
      seconds: z.number().min(0.1).max(3600).default(8),
    })
    .optional(),
  explain: text.optional(),
  /** Words that name a control, and so are shown only beside it. */
  invite: text.optional(),
  claims: list.default([]),
  task: z
    .strictObject({
      text: text,
      goals: list.min(1, 'expected a goal'),
      hint: text,
      solution: settingsShape,
      after: text.optional(),
    })
    .optional(),
});

export const lessonShape = z.strictObject({
  title: name,
  question: name,
  /** The investigation that it walks through. */
  case: name.optional(),
  era: name.optional(),
  /** The moment that its card shows. */
  picture: z.strictObject({ step: name, at_s: z.number() }).optional(),
  machine: machineShape,
  label: text.optional(),
  steps: z
    .array(stepShape)
    .min(1, 'expected a step')
    .max(...atMost(LESSON_LIMITS.steps, 'steps')),
});

export type Step = z.infer<typeof stepShape>;
export type Lesson = z.infer<typeof lessonShape> & {
  readonly name: string;
  /** Only one that is not ours has it: the keys of the address that bring it. */
  readonly source?: string;
};

/** For our own lessons, which the tests have checked. Any other goes through playable.ts. */
export const readLesson = (called: string, data: unknown): Lesson => ({
  name: called,
  ...conformingTo(lessonShape, data, `The lesson ${called}`),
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
    ([run, more]) => [run, scenarioOf(recipeOf(lesson, step, more))],
  );
}

/** A name without a prefix means `own`: in a task the student's run, and elsewhere the start. */
export const runsFrom =
  (results: ReadonlyMap<string, Results>, own = results.get('start')): Runs =>
  (run) =>
    run === '' ? own : results.get(run);

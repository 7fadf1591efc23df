/** How far the student has got. It is kept in the browser, where that is allowed. */
import * as z from 'zod/mini';
import { createStore, useStore, type StoreApi } from 'zustand';
import { recall, remember } from '../../lab/preferences';
import type { Outline, StepOutline } from './outlines';

const stepShape = z.looseObject({
  answer: z.optional(z.int().check(z.nonnegative())),
  watched: z.optional(z.boolean()),
  solved: z.optional(z.boolean()),
});
const shape = z.looseObject({
  version: z.literal(1),
  /** By "lesson/step". */
  steps: z.record(z.string(), z.catch(stepShape, {})),
  /** The step at which each lesson was left. */
  places: z.record(z.string(), z.string()),
});

export type Progress = z.infer<typeof shape>;
export type StepProgress = z.infer<typeof stepShape>;

function stored(key: string): Progress | undefined {
  try {
    return shape.parse(JSON.parse(recall(key) ?? ''));
  } catch {
    return undefined;
  }
}

const storeAt = (key: string): StoreApi<Progress> =>
  createStore<Progress>(() => stored(key) ?? { version: 1, steps: {}, places: {} });

/** Other people's lessons have a record of their own, so that none of them can touch the progress in ours. */
const STORES = { progress: storeAt('progress'), 'shared-progress': storeAt('shared-progress') };
const recordOf = ({ source }: Outline): keyof typeof STORES => (source ? 'shared-progress' : 'progress');

export const progressNow = (lesson: Outline): Progress => STORES[recordOf(lesson)].getState();
export const useProgress = <T>(lesson: Outline, select: (progress: Progress) => T): T =>
  useStore(STORES[recordOf(lesson)], select);

/** It starts from what is stored, which another tab may have added to. */
function update(lesson: Outline, change: (before: Progress) => Partial<Progress>): void {
  const key = recordOf(lesson);
  const [own, other] = [progressNow(lesson), stored(key)];
  const before = {
    ...own,
    steps: { ...own.steps, ...other?.steps },
    places: { ...own.places, ...other?.places },
  };
  STORES[key].setState({ ...before, ...change(before) });
  remember(key, JSON.stringify(progressNow(lesson)));
}

const keyOf = (lesson: Outline, step: StepOutline): string => `${lesson.name}/${step.id}`;
const UNTOUCHED: StepProgress = {};

export const progressIn = ({ steps }: Progress, lesson: Outline, step: StepOutline): StepProgress =>
  steps[keyOf(lesson, step)] ?? UNTOUCHED;

export function note(lesson: Outline, step: StepOutline, news: StepProgress): void {
  update(lesson, (before) => ({
    steps: { ...before.steps, [keyOf(lesson, step)]: { ...progressIn(before, lesson, step), ...news } },
    places: { ...before.places, [lesson.name]: step.id },
  }));
}

export function forget(lesson: Outline): void {
  update(lesson, ({ steps, places }) => ({
    steps: { ...steps, ...Object.fromEntries(lesson.steps.map((step) => [keyOf(lesson, step), {}])) },
    places: { ...places, [lesson.name]: '' },
  }));
}

export function isDone(progress: Progress, lesson: Outline, step: StepOutline): boolean {
  const { watched, solved } = progressIn(progress, lesson, step);
  return Boolean(step.task ? solved : watched);
}

/** Every text and every formula of a step, with its place in the step. */
import type { Path } from '../documents/finding';
import { PLACEHOLDER } from '../documents/machine';
import { asksAboutCuts } from '../formula';
import { partsOfGoal } from '../goals';
import type { Step } from './lesson';

export type Entry = readonly [path: Path, text: string];

const present = (entries: readonly (readonly [Path, string | undefined])[]): Entry[] =>
  entries.filter((entry): entry is Entry => entry[1] !== undefined);

export const textsOf = ({ text, predict, explain, invite, task }: Step): Entry[] =>
  present([
    [['text'], text],
    [['explain'], explain],
    [['invite'], invite],
    [['predict', 'question'], predict?.question],
    ...(predict?.choices ?? []).flatMap((choice, index) =>
      (['answer', 'why'] as const).map((key): Entry => [['predict', 'choices', index, key], choice[key]]),
    ),
    ...(['text', 'hint', 'after'] as const).map((key) => [['task', key], task?.[key]] as const),
  ]);

/** The formulas that stand between braces in its texts. */
export const figuresOf = (step: Step): Entry[] =>
  textsOf(step).flatMap(([path, text]) =>
    Array.from(text.matchAll(PLACEHOLDER), ([, formula = '']): Entry => [path, formula]),
  );

export const momentsOf = ({ watch }: Step): Entry[] =>
  present((['from', 'to'] as const).map((key) => [['watch', key], watch?.[key]]));

export const conditionsOf = ({ predict, claims, task }: Step): Entry[] => [
  ...(predict?.choices ?? []).map((choice, index): Entry => [['predict', 'choices', index, 'if'], choice.if]),
  ...claims.map((claim, index): Entry => [['claims', index], claim]),
  ...(task?.goals ?? []).map((goal, index): Entry => [['task', 'goals', index], partsOfGoal(goal)[1]]),
];

/** Whether any of the step's formulas is about what power cuts leave of files. */
export const isCrashing = (step: Step): boolean =>
  asksAboutCuts(
    [...figuresOf(step), ...momentsOf(step), ...conditionsOf(step)].map(([, formula]) => formula),
  );

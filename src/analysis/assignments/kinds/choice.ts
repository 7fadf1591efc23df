/** One answer out of several. The engine decides which is right, by their conditions. */
import * as z from 'zod';
import { quote } from '../../../scenario/input-error';
import type { Link } from '../../../scenario/link';
import { judge } from '../../formula';
import { Fault, within } from '../fault';
import { ASSIGNMENT_LIMITS } from '../limits';
import type { Runner } from '../runner';
import { commonKeys, formulaShape, textShape, type Kind } from './kind';
import { Machine, runKeys } from './machine';

export const choiceShape = z.strictObject({
  kind: z.literal('choice'),
  ...commonKeys,
  ...runKeys,
  watch: formulaShape.optional(),
  choices: z
    .array(
      z.strictObject({
        answer: formulaShape,
        if: z.union([textShape, z.boolean()]).default(false),
        why: textShape.optional(),
      }),
    )
    .min(2)
    .max(ASSIGNMENT_LIMITS.choices),
});

export interface ChoiceForm {
  readonly choices: readonly { readonly letter: string; readonly text: string }[];
  readonly glimpse?: Link;
}

const letterOf = (index: number): string => String.fromCharCode('A'.charCodeAt(0) + index);

export const choice: Kind<z.infer<typeof choiceShape>, ChoiceForm> = {
  label: 'A choice',
  predicts: true,
  pose(part, around) {
    const machine = new Machine(part, around);
    const run = { on: 'lab', link: machine.start } as const;
    const path = [...around.path, 'choices'];
    const words = (runner: Runner, index: number, key: 'answer' | 'why'): string =>
      within([...path, index, key], () => machine.fill(runner, part.choices[index]?.[key] ?? ''));
    const shown = (runner: Runner, index: number): string =>
      `${letterOf(index)}: ${words(runner, index, 'answer')}`;

    function rightOne(runner: Runner): number {
      const [first, ...others] = part.choices.flatMap(({ if: condition }, index) =>
        within([...path, index, 'if'], () => {
          if (typeof condition === 'boolean') return condition ? [index] : [];
          machine.requireKnown(runner, condition);
          return judge(condition, machine.runs(runner, [condition])).met ? [index] : [];
        }),
      );
      if (first === undefined) throw new Fault(path, 'It cannot be solved: no choice comes about.');
      if (others.length === 0) return first;
      const letters = new Intl.ListFormat('en').format([first, ...others].map(letterOf));
      throw new Fault(path, `It cannot be solved: choices ${letters} come about, and only one may.`);
    }

    return {
      pinned: [machine.pinned, part.choices.map(({ answer }) => answer)],
      fill: machine.fill,
      form: (runner) => ({
        choices: part.choices.map((_, index) => ({
          letter: letterOf(index),
          text: words(runner, index, 'answer'),
        })),
        glimpse: machine.glimpse(runner, part.watch),
      }),
      solve(runner) {
        const index = rightOne(runner);
        return {
          answer: letterOf(index),
          shown: shown(runner, index),
          why: words(runner, index, 'why'),
          run,
        };
      },
      expected: (runner) => shown(runner, rightOne(runner)),
      mark(runner, answer) {
        const index = part.choices.findIndex((_, at) => letterOf(at) === answer.trim().toUpperCase());
        if (index < 0) return { right: false, given: answer, note: `There is no choice ${quote(answer)}.` };
        const right = index === rightOne(runner);
        return {
          right,
          given: shown(runner, index),
          note: right ? undefined : words(runner, index, 'why'),
          run,
        };
      },
      flaws(runner) {
        part.choices.forEach((_, index) => words(runner, index, 'why'));
        const texts = part.choices.map((_, index) => words(runner, index, 'answer'));
        const twin = texts.findIndex((text, index) => texts.indexOf(text) < index);
        return twin < 0 ? [] : [{ path: [...path, twin, 'answer'], problem: 'Two choices read the same.' }];
      },
    };
  },
};

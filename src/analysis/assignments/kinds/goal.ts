/** A machine to tune. The answer is the student's changes, and they are run again to mark it. */
import * as z from 'zod';
import { changesBetween, parseChange, type Change } from '../../../scenario/changes';
import { attempt } from '../../../scenario/edit';
import { InputError } from '../../../scenario/input-error';
import { scenarioOf, withChanges, type Link } from '../../../scenario/link';
import { requireSlot } from '../../../scenario/names';
import { settingsShape } from '../../documents/machine';
import { asksAboutCuts } from '../../formula';
import { judgeGoal, lockedChanges, partsOfGoal, detailOf } from '../../goals';
import { Fault, within } from '../fault';
import { ASSIGNMENT_LIMITS } from '../limits';
import type { Runner } from '../runner';
import { commonKeys, textShape, type Kind, type Ruling } from './kind';
import { Machine, runKeys, withSettings } from './machine';

export const goalShape = z.strictObject({
  kind: z.literal('goal'),
  ...commonKeys,
  ...runKeys,
  goals: z.array(textShape).min(1).max(ASSIGNMENT_LIMITS.goals),
  open: z.array(z.string()).min(1).max(ASSIGNMENT_LIMITS.open),
  /** Of several, the first that meets the goals is the key. */
  solution: z.union([settingsShape, z.array(settingsShape).min(1).max(ASSIGNMENT_LIMITS.solutions)]),
});

export interface GoalForm {
  readonly start: Link;
  readonly open: readonly string[];
}

/** One `NAME=VALUE` a line. The further lines of a script are indented. */
export const writeChanges = (changes: readonly Change[]): string =>
  changes.map(({ name, value }) => `${name}=${value.replaceAll('\n', '\n ')}`).join('\n');

export const readChanges = (answer: string): Change[] =>
  answer
    .split(/\r?\n(?! )/)
    .filter((line) => line.trim() !== '')
    .map((line) => parseChange(line.replace(/\r?\n /g, '\n')));

export const goal: Kind<z.infer<typeof goalShape>, GoalForm> = {
  label: 'A tuning goal',
  predicts: false,
  pose(part, around) {
    const { path } = around;
    const { goals, open } = part;
    const machine = new Machine(part, around);
    const { start } = machine;
    open.forEach((name, index) =>
      within([...path, 'open', index], () => requireSlot(machine.scenario, name)),
    );

    /** One with a locked change is not run, so no answer can give itself a longer run. */
    function tried(answer: string): Link {
      const changes = readChanges(answer);
      const link = withChanges(start, changes.slice(0, 4 * ASSIGNMENT_LIMITS.open));
      const locked = lockedChanges({ start, open, goals, brief: '' }, scenarioOf(link));
      if (locked.length > 0)
        throw new InputError(`It changes what is locked: ${locked.slice(0, 8).join(', ')}.`);
      return link;
    }

    const labelOf = (runner: Runner, index: number): string =>
      within([...path, 'goals', index], () => machine.fill(runner, partsOfGoal(goals[index] ?? '')[0]));

    function mark(runner: Runner, answer: string): Ruling {
      const link = attempt(() => tried(answer));
      if (link instanceof InputError) return { right: false, given: answer, note: link.message };
      const own = runner.results(scenarioOf(link), asksAboutCuts(goals));
      const checks = goals.map((text, index) =>
        within([...path, 'goals', index], () => {
          const verdict = judgeGoal(text, machine.runs(runner, goals, own));
          if (Number.isNaN(verdict.left.value + verdict.right.value)) machine.requireKnown(runner, text);
          return { label: labelOf(runner, index), met: verdict.met, detail: detailOf(verdict) };
        }),
      );
      const right = own.stopped === undefined && checks.every(({ met }) => met);
      return { right, given: answer, checks, note: own.stopped, run: { on: 'lab', link } };
    }

    return {
      pinned: machine.pinned,
      fill: machine.fill,
      form: () => ({ start, open }),
      solve(runner) {
        let miss = '';
        for (const [index, settings] of [part.solution].flat().entries()) {
          const place = [...path, 'solution', ...(Array.isArray(part.solution) ? [index] : [])];
          const runs = machine.runs(runner, Object.values(settings).map(String));
          const link = withSettings(start, [[place, settings]], runs);
          const answer = writeChanges(changesBetween(machine.scenario, scenarioOf(link)) ?? []);
          const { right, checks, note } = mark(runner, answer);
          if (right) return { answer, shown: answer, run: { on: 'lab', link } };
          const missed = checks?.find(({ met }) => !met);
          miss = note ?? `It misses “${missed?.label ?? ''}”: ${missed?.detail ?? ''}.`;
        }
        throw new Fault([...path, 'solution'], `It cannot be solved by this solution. ${miss}`);
      },
      expected: (runner) => goals.map((_, index) => labelOf(runner, index)).join('; '),
      mark,
      flaws: (runner) =>
        mark(runner, '').right
          ? [{ path: [...path, 'goals'], problem: 'It is already solved: the start meets every goal.' }]
          : [],
    };
  },
};

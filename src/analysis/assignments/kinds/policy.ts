/** A flush policy to write. The answer is its text, and it is run on some of the race's workloads to mark it. */
import * as z from 'zod';
import { attempt } from '../../../scenario/edit';
import { formatBytes, formatCount, plural } from '../../../scenario/format';
import { InputError } from '../../../scenario/input-error';
import { scenarioOf, withChanges, type Link } from '../../../scenario/link';
import { readPolicy } from '../../../scenario/policy';
import { findShipped } from '../../../scenario/policy/shipped';
import { settingsShape } from '../../documents/machine';
import { evaluate, type Runs } from '../../formula';
import { judgeGoal, partsOfGoal, detailOf } from '../../goals';
import { requireKnownNames } from '../../grading';
import { HEATS, SYNC_AT_S, baseOfHeat } from '../../race/heats';
import { Fault, within } from '../fault';
import { ASSIGNMENT_LIMITS } from '../limits';
import type { Outcome, Runner } from '../runner';
import { commonKeys, textShape, type Check, type Kind, type Ruling } from './kind';
import { figureOf, withFigures, withSettings } from './machine';

const workloadShape = z.enum(HEATS.map(({ name }) => name));

export const policyShape = z.strictObject({
  kind: z.literal('policy'),
  ...commonKeys,
  workloads: z.array(workloadShape).min(1).max(HEATS.length),
  /** Changes to a workload's machine, under the workload's name. */
  changes: z.partialRecord(workloadShape, settingsShape).optional(),
  /** Each of these three is the name of a shipped policy, or a policy's text. */
  start: textShape.default(''),
  rival: textShape.optional(),
  solution: textShape,
  goals: z.array(textShape).min(1).max(ASSIGNMENT_LIMITS.goals),
  /** The most lines, not counting remarks and blank ones. */
  lines: z.int().positive().optional(),
});

/** Its link has the policy that any scenario has by default. */
interface Workload {
  readonly name: string;
  readonly title: string;
  readonly link: Link;
}

export interface PolicyForm {
  readonly start: string;
  readonly workloads: readonly [Workload, ...Workload[]];
}

export const underPolicy = (link: Link, text: string): Link =>
  withChanges(link, [{ name: 'policy', value: text }]);

export const linesOf = (text: string): number =>
  text.split('\n').filter((line) => /^\s*[^\s#]/.test(line)).length;

/** A policy that holds its writers back for good would put little at risk, and wear nothing. */
function unfinished(outcome: Outcome): string | undefined {
  if (outcome.stopped !== undefined) return outcome.stopped;
  const writers = outcome.scenario.tasks.filter(({ type }) => type === 'write');
  const work = writers.reduce((bytes, { size, count }) => bytes + Number(size) * Number(count), 0);
  const done = evaluate(`bytes_written@${SYNC_AT_S}s`, () => outcome).value;
  return done < work ? `Only ${formatBytes(done)} of ${formatBytes(work)} is written by then.` : undefined;
}

export const policy: Kind<z.infer<typeof policyShape>, PolicyForm> = {
  label: 'A flush policy to write',
  predicts: false,
  pose(part, { path }) {
    const { goals, lines } = part;
    const textOf = (key: 'start' | 'rival' | 'solution'): string => {
      const text = findShipped(part[key]?.trim())?.text ?? part[key]?.trimEnd() ?? '';
      within([...path, key], () => readPolicy(text, `The ${key}`));
      return text;
    };
    const [start, rival, solution] = [textOf('start'), textOf('rival'), textOf('solution')];
    const [first, ...others] = [...new Set(part.workloads)]
      .flatMap((name) => HEATS.filter((heat) => heat.name === name))
      .map((heat) => ({
        name: heat.name,
        title: heat.title,
        link: withSettings({ base: baseOfHeat(heat), changes: [] }, [
          [[...path, 'changes', heat.name], part.changes?.[heat.name]],
        ]),
      }));
    if (!first) throw new Fault([...path, 'workloads'], 'It needs a workload.');
    const workloads = [first, ...others] as const;

    const outcomeOf = (runner: Runner, link: Link, text: string): Outcome =>
      runner.results(scenarioOf(underPolicy(link, text)), false);

    /** `stick:`, `start-stick:` and `rival-stick:`. Without a workload's name, the first is meant. */
    const runsOf =
      (runner: Runner, own: string): Runs =>
      (prefix) => {
        const [, whose, name] = /^(?:(start|rival)(?:-|$))?(.*)$/.exec(prefix) ?? [];
        const workload = name ? workloads.find((other) => other.name === name) : workloads[0];
        if (!workload || (whose === 'rival' && part.rival === undefined)) return undefined;
        return outcomeOf(runner, workload.link, whose === 'start' ? start : whose === 'rival' ? rival : own);
      };

    const fill = (runner: Runner, text: string): string =>
      withFigures(text, (formula) => figureOf(formula, runsOf(runner, start)));

    const labelOf = (runner: Runner, index: number): string =>
      within([...path, 'goals', index], () => fill(runner, partsOfGoal(goals[index] ?? '')[0]));

    function goalChecks(runner: Runner, answer: string): Check[] {
      return goals.map((goal, index) =>
        within([...path, 'goals', index], () => {
          const verdict = judgeGoal(goal, runsOf(runner, answer));
          if (Number.isNaN(verdict.left.value + verdict.right.value)) requireKnown(runner, goal);
          return { label: labelOf(runner, index), met: verdict.met, detail: detailOf(verdict) };
        }),
      );
    }

    /** A name need be known to only one of the workloads. */
    function requireKnown(runner: Runner, goal: string): void {
      const refusals = workloads.map(({ link }) =>
        attempt(() => requireKnownNames(goal, outcomeOf(runner, link, solution))),
      );
      if (refusals.every((refusal) => refusal instanceof InputError) && refusals[0]) throw refusals[0];
    }

    function mark(runner: Runner, answer: string): Ruling {
      const fault = attempt(() => readPolicy(answer, 'The policy'));
      if (fault instanceof InputError) return { right: false, given: answer, note: fault.message };
      const [failure] = workloads.flatMap(({ title, link }) => {
        const why = unfinished(outcomeOf(runner, link, answer));
        return why ? [`${title}: ${why}`] : [];
      });
      const count = linesOf(answer);
      const checks: Check[] = [
        { label: `The programs finish within ${SYNC_AT_S} s`, met: !failure, detail: failure },
        ...goalChecks(runner, answer),
        ...(lines === undefined
          ? []
          : [
              {
                label: `It has at most ${plural(lines, 'line')}`,
                met: count <= lines,
                detail: `It has ${formatCount(count)}.`,
              },
            ]),
      ];
      const run = { on: 'lab', link: underPolicy(workloads[0].link, answer) } as const;
      return { right: checks.every(({ met }) => met), given: answer, checks, run };
    }

    return {
      pinned: [part.workloads, part.changes, start, rival],
      fill,
      form: () => ({ start, workloads }),
      solve(runner) {
        const { right, checks, run } = mark(runner, solution);
        if (right && run) return { answer: solution, shown: solution, run };
        const missed = checks?.find(({ met }) => !met);
        throw new Fault(
          [...path, 'solution'],
          `It cannot be solved by this policy. It misses “${missed?.label ?? ''}”: ${missed?.detail ?? ''}`,
        );
      },
      expected: (runner) => goals.map((_, index) => labelOf(runner, index)).join('; '),
      mark,
      flaws: (runner) =>
        mark(runner, start).right
          ? [
              {
                path: [...path, 'goals'],
                problem: 'It is already solved: the starting policy meets every goal.',
              },
            ]
          : [],
    };
  },
};

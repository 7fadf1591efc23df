/** A program to make crash-safe. It gets the crash page's verdict, and must still do what it did. */
import * as z from 'zod';
import { requireAtMost } from '../../../scenario/check';
import { writeAction } from '../../../scenario/crash/calls';
import type { Call, Program } from '../../../scenario/crash/language';
import { attempt } from '../../../scenario/edit';
import { formatCount, plural } from '../../../scenario/format';
import { InputError } from '../../../scenario/input-error';
import { mend } from '../../crash/mend';
import { judge } from '../../crash/verdict';
import { Fault } from '../fault';
import { ASSIGNMENT_LIMITS } from '../limits';
import type { Runner } from '../runner';
import { crashingOf, crashKeys, readCalls } from './crashing';
import { commonKeys, textShape, type Check, type Kind, type Ruling } from './kind';
import { withFigures } from './machine';

export const programShape = z.strictObject({
  kind: z.literal('program'),
  ...commonKeys,
  ...crashKeys,
  /** Whether the student may only add syncs, or write other calls that leave the same files. */
  edits: z.enum(['syncs', 'any']).default('syncs'),
  /** The most calls of fsync, fdatasync and sync. */
  syncs: z.int().min(0).max(ASSIGNMENT_LIMITS.calls).optional(),
  /** Without one, the fewest fsyncs are searched for. */
  solution: textShape.optional(),
});

type Part = z.infer<typeof programShape>;

export interface ProgramForm {
  readonly program: string;
  readonly mode: string;
}

const isSync = ({ verb }: Call): boolean => verb === 'fsync' || verb === 'fdatasync' || verb === 'sync';

const alike = <T>(a: T, b: T, view: (one: T) => unknown): boolean =>
  JSON.stringify(view(a)) === JSON.stringify(view(b));

const termsOf = ({ before, expectations }: Program): unknown => [
  Object.entries(before).sort(),
  expectations
    .map(({ given, condition, afterCalls, once }) => JSON.stringify([given, condition, afterCalls > 0, once]))
    .sort(),
];

const deedsOf = ({ calls }: Program): string[] =>
  calls.filter((call) => !isSync(call)).map((call) => writeAction(call));

const sleepOf = ({ calls }: Program): number =>
  calls.reduce((sum, call) => sum + (call.verb === 'sleep' ? call.seconds : 0), 0);

/** A program that does nothing is safe, and so is one that expects nothing or waits for the flusher. */
function rulesFor({ edits, syncs }: Part, set: Program, own: Program): Check[] {
  const count = own.calls.filter(isSync).length;
  const sameWork =
    edits === 'syncs'
      ? { label: 'Only syncs are added or moved', met: alike(set, own, deedsOf) }
      : {
          label: 'It leaves the same files, and sleeps no longer',
          met: alike(set, own, ({ after }) => Object.entries(after).sort()) && sleepOf(own) <= sleepOf(set),
        };
  return [
    { label: 'The given and expect lines are unchanged', met: alike(set, own, termsOf) },
    sameWork,
    ...(syncs === undefined
      ? []
      : [
          {
            label: `It has at most ${plural(syncs, 'sync')}`,
            met: count <= syncs,
            detail: `It has ${formatCount(count)}.`,
          },
        ]),
  ];
}

export const program: Kind<Part, ProgramForm> = {
  label: 'A program to make crash-safe',
  predicts: false,
  pose(part, { path }) {
    const { program: set, mode, changes } = crashingOf(part, path);
    if (set.expectations.some(({ once }) => once))
      throw new Fault(
        [...path, 'program'],
        'An expect line here cannot name a line, since the student adds some. Write “once the program has ended”.',
      );

    function mark({ engine }: Runner, answer: string): Ruling {
      const found = attempt(() => {
        requireAtMost('characters in this program', answer.length, ASSIGNMENT_LIMITS.answerLength);
        const own = readCalls(answer, set.calls.length + ASSIGNMENT_LIMITS.addedCalls);
        const [worst] = judge(engine, own, changes).breaches;
        const safe = { label: 'No power cut breaks what is expected', met: !worst, detail: worst?.headline };
        return [safe, ...rulesFor(part, set, own)];
      });
      if (found instanceof InputError) return { right: false, given: answer, note: found.message };
      const run = { on: 'crash', link: { text: answer, mode, cut: false } } as const;
      return { right: found.every(({ met }) => met), given: answer, checks: found, run };
    }

    function candidate({ engine }: Runner): { text: string; why?: string } {
      if (part.solution !== undefined) return { text: part.solution.trim() };
      const mending = mend(engine, set, changes);
      if (mending.outcome === 'mended') return { text: mending.text, why: mending.summary };
      if (mending.outcome === 'already-safe') return { text: set.text };
      const cure = part.edits === 'any' ? 'Give a solution.' : 'Set edits to any, and give a solution.';
      throw new Fault([...path, 'program'], `It cannot be solved by adding fsyncs. ${cure}`);
    }

    return {
      pinned: [set.text, mode],
      fill: (_, text) => withFigures(text),
      form: () => ({ program: set.text, mode }),
      solve(runner) {
        const { text, why } = candidate(runner);
        const { right, checks, note, run } = mark(runner, text);
        if (right && run) return { answer: text, shown: text, why, run };
        const missed = checks?.find(({ met }) => !met);
        throw new Fault(
          [...path, part.solution === undefined ? 'program' : 'solution'],
          `It cannot be solved by ${part.solution === undefined ? 'the fewest fsyncs' : 'this solution'}. ${note ?? `It misses “${missed?.label ?? ''}”. ${missed?.detail ?? ''}`}`.trim(),
        );
      },
      expected: () => 'A program that no power cut breaks',
      mark,
      flaws: (runner) =>
        mark(runner, set.text).right
          ? [{ path: [...path, 'program'], problem: 'It is already solved: the program is safe as it is.' }]
          : [],
    };
  },
};

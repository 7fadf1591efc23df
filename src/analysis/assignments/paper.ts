/** An exercise as plain data: the questions as a student reads them, and their answers. */
import type { Engine } from '../../engine/engine';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import type { Assignment } from './assignment';
import { exerciseOf, type Exercise, type Posed } from './exercise';
import { within } from './fault';
import type { Forms, KindName } from './kinds';
import type { Solution } from './kinds/kind';
import { withFigures } from './kinds/machine';
import { writeHandIn } from './links';
import { Runner } from './runner';

export interface Question<Name extends KindName = KindName> {
  readonly id: string;
  readonly kind: Name;
  readonly title: string;
  readonly points: number;
  readonly text: string;
  readonly form: Forms[Name];
}

/** A part that cannot be put to this student. The others can still be answered. */
export interface Unasked extends Pick<Question, 'id' | 'title' | 'points'> {
  readonly problem: string;
}

export interface Paper {
  readonly text: string;
  readonly digest: string;
  readonly questions: readonly (Question | Unasked)[];
}

export interface Explained extends Solution {
  readonly explain: string;
}

export function questionOf(runner: Runner, { part, path, fill, form }: Posed): Question {
  const { id, kind, title, points } = part;
  const text = within([...path, 'text'], () => fill(runner, part.text));
  return { id, kind, title, points, text, form: form(runner) };
}

export const paperOf = (runner: Runner, { text, digest, parts }: Exercise): Paper => ({
  text: within(['text'], () => withFigures(text)),
  digest,
  questions: parts.map((posed) => {
    const question = attempt(() => questionOf(runner, posed));
    const { id, title, points } = posed.part;
    return question instanceof InputError ? { id, title, points, problem: question.message } : question;
  }),
});

export const explained = (runner: Runner, { part, path, fill, solve }: Posed): Explained => ({
  ...solve(runner),
  explain: within([...path, 'explain'], () => fill(runner, part.explain ?? '')),
});

export interface Key {
  /** For each part in order, as people read it. */
  readonly answers: readonly string[];
  /** The fragment of a hand-in that earns all of the points. */
  readonly solution: string;
}

/** Throws a `Fault` if a part cannot be solved. */
export function keyFor(engine: Engine, assignment: Assignment, id: string): Key {
  const [runner, { parts, digest }] = [new Runner(engine), exerciseOf(assignment, { id })];
  const solved = parts.map(({ part, solve }) => ({ part, ...solve(runner) }));
  const answers = Object.fromEntries(solved.map(({ part, answer }) => [part.id, answer]));
  return {
    answers: solved.map(({ shown }) => shown),
    solution: writeHandIn(assignment, id, answers, digest),
  };
}

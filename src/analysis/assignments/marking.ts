/** Marks one hand-in. Only the teacher's copy of the assignment counts, never the one in the link. */
import type { Engine } from '../../engine/engine';
import { attempt } from '../../scenario/edit';
import { InputError, quote } from '../../scenario/input-error';
import { sumOfPoints, type Assignment } from './assignment';
import { exerciseOf, type Posed } from './exercise';

import type { Ruling } from './kinds/kind';
import { answerTo, readHandIn, readStudentLink, STUDENT_LINK, type HandIn } from './links';
import { Runner } from './runner';

export interface PartMark extends Ruling {
  readonly id: string;
  readonly title: string;
  readonly points: number;
  readonly max: number;
  readonly expected: string;
  /** The part has no answer for this student, through no fault of theirs. It needs marking by hand. */
  readonly problem?: string;
}

export interface AssignmentMark {
  /** The first three are for all of the points, some and none. The last has none, and no parts. */
  readonly result: 'pass' | 'partial' | 'fail' | 'unreadable';
  /** Whose exercise it is, as the link has it. */
  readonly id?: string;
  readonly points: number;
  readonly max: number;
  readonly parts: readonly PartMark[];
  readonly problem?: string;
}

export function markPart(runner: Runner, posed: Posed, answer: string): PartMark {
  const { id, title, points: max } = posed.part;
  const ruled = attempt(() => ({
    expected: posed.expected(runner),
    ...(answer.trim() === '' ? { right: false, given: '' } : posed.mark(runner, answer)),
  }));
  const ruling =
    ruled instanceof InputError
      ? { right: false, given: answer, expected: '', problem: ruled.message }
      : ruled;
  return { id, title, max, points: ruling.right ? max : 0, ...ruling };
}

function handInOf(link: string): HandIn | (Omit<HandIn, 'digest'> & { readonly digest?: undefined }) {
  if (!STUDENT_LINK.test(link)) return readHandIn(link);
  const { name, id } = readStudentLink(link);
  if (id === undefined) throw new InputError('It is the link to the assignment, and not a hand-in.');
  return { name, id, answers: {} };
}

function marked(engine: Engine, assignment: Assignment, link: string): Omit<AssignmentMark, 'max'> {
  const { name, id, digest, answers } = handInOf(link);
  const refused = (problem: string): Omit<AssignmentMark, 'max'> => ({
    ...{ id, problem },
    result: 'unreadable',
    points: 0,
    parts: [],
  });
  if (name !== assignment.name)
    return refused(`It is for the assignment ${quote(name)}, and not ${quote(assignment.name)}.`);

  const exercise = exerciseOf(assignment, { id });
  if (digest !== undefined && digest !== exercise.digest)
    return refused(
      'It answers another edition of this assignment, with other draws, machines, choices or parts.',
    );
  const runner = new Runner(engine);
  const parts = exercise.parts.map((posed) => markPart(runner, posed, answerTo(answers, posed.part.id)));
  const unmarked = parts.find((part) => part.problem !== undefined);
  return {
    result: parts.every(({ right }) => right)
      ? 'pass'
      : parts.some(({ right }) => right)
        ? 'partial'
        : 'fail',
    id,
    points: sumOfPoints(parts),
    parts,
    problem:
      digest === undefined
        ? 'It is the link that was given out, which has no answers.'
        : unmarked && `Mark ${quote(unmarked.title)} by hand. ${unmarked.problem ?? ''}`,
  };
}

/** It marks the exercise of the id in the link; marking/review.ts tells whose that is. It never throws for what the link holds. */
export function markHandIn(engine: Engine, assignment: Assignment, link: string): AssignmentMark {
  const max = sumOfPoints(assignment.parts);
  const mark = attempt(() => marked(engine, assignment, link));
  return mark instanceof InputError
    ? { result: 'unreadable', points: 0, max, parts: [], problem: mark.message }
    : { ...mark, max };
}

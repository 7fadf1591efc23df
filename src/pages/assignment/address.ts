/** Where in an assignment the page is, as its address has it. docs/assignments.md lists the keys. */
import type { Assignment } from '../../analysis/assignments/assignment';
import { writeFileLink, writeStudentLink } from '../../analysis/assignments/links';

/** A part by its id, or else the last page or the first. */
export interface Place {
  readonly part?: string;
  readonly end?: boolean;
}

export interface Visit extends Place {
  /** The address of the assignment's file, if it came from one. */
  readonly src?: string;
  readonly id?: string;
  readonly practice?: number;
}

export const placeIn = (query: URLSearchParams): Place => ({
  part: query.get('part') ?? undefined,
  end: query.has('end'),
});

export const writePlace = ({ part, end }: Place): string =>
  part === undefined ? (end ? '&end=1' : '') : `&part=${part}`;

const PRACTICE_VARIANTS = 1_000_000;

export const anyPractice = (): number => 1 + Math.floor(Math.random() * PRACTICE_VARIANTS);

/** Whatever is not a variant's number is the first. */
export function practiceIn(query: URLSearchParams): number | undefined {
  const given = query.get('practice');
  if (given === null) return undefined;
  return /^\d{1,9}$/.test(given) ? Number(given) : 1;
}

/** The fragment, from its `#` on. */
export function writeVisit(assignment: Assignment, { src, id, practice, ...place }: Visit): string {
  const start = src === undefined ? writeStudentLink(assignment, id) : writeFileLink(src, id);
  return start + (practice === undefined ? '' : `&practice=${practice}`) + writePlace(place);
}

/** A roster with each student's link, and perhaps their key. The desk and `assign` both write it. */
import type { Engine } from '../../engine/engine';
import { attempt } from '../../scenario/edit';
import { InputError, quote } from '../../scenario/input-error';
import { writeCsv } from '../csv';
import type { Assignment } from './assignment';
import { exerciseOf } from './exercise';
import { writeFileLink, writeStudentLink } from './links';
import { keyFor } from './paper';
import type { Roster } from './roster';

export interface Giving {
  readonly assignment: Assignment;
  /** Where the site is served. */
  readonly site: string;
  /** Where the assignment's file is served, if the links are to name that. */
  readonly src?: string;
}

/** What one row of the roster gains. */
export interface Given {
  readonly cells: readonly string[];
  readonly fault?: string;
}

/** The columns that are added. A roster that has been here before already has them. */
const ADDED = /^(?:link|solution|answer_\d+)$/;

/** Without an engine there is no key, and it only makes sure that the exercise can be made. */
export function giveTo({ assignment, site, src }: Giving, id: string | undefined, engine?: Engine): Given {
  if (id === undefined) return { cells: [] };
  const link = site + (src === undefined ? writeStudentLink(assignment, id) : writeFileLink(src, id));
  const key = attempt(() => (engine ? keyFor(engine, assignment, id) : exerciseOf(assignment, { id })));
  if (key instanceof InputError)
    return { cells: [link], fault: `error: the exercise of ${quote(id)} has a fault. ${key.message}` };
  return { cells: 'solution' in key ? [link, ...key.answers, site + key.solution] : [link] };
}

/** `answers` is the number of parts, if there is a key. */
export function writeClassLinks(
  roster: Roster,
  given: readonly Given[],
  answers?: number,
): { csv: string; notes: string[]; faults: string[] } {
  const own = (cells: readonly string[]): string[] =>
    cells.filter((_, at) => !ADDED.test(roster.headings[at] ?? ''));
  const key = answers ? [...Array.from({ length: answers }, (_, at) => `answer_${at + 1}`), 'solution'] : [];
  const headings = [...own(roster.headings), 'link', ...key];
  const rows = roster.students.map(({ cells }, at) => [...own(cells), ...(given[at]?.cells ?? [])]);
  const replaced = roster.headings.filter((heading) => ADDED.test(heading));
  return {
    csv: writeCsv([headings, ...rows.map((row) => headings.map((_, at) => row[at]))]),
    notes: replaced.length > 0 ? [`note: left out the roster’s own ${replaced.join(', ')}.`] : [],
    faults: given.flatMap(({ fault }) => fault ?? []),
  };
}

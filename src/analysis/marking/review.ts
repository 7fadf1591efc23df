/** The marks of a whole class, with what only the whole shows: whose exercise each is, and who handed in the same. */
import { formatCount, plural } from '../../scenario/format';
import { quote } from '../../scenario/input-error';
import { canonicalId, sameId, tidyId } from '../assignments/ids';
import { RESULTS, type Marked, type Scheme } from './homework';
import { findOwners, type Owners } from './owners';
import type { Class, Student } from './students';
import { groupBy } from './table';

export interface Flag {
  readonly kind: 'someone-elses' | 'accepted' | 'same' | 'again' | 'unlisted' | 'unchecked' | 'by-hand';
  readonly text: string;
}

export interface Entry {
  /** Its place among the rows of the class. */
  readonly row: number;
  readonly student: Student;
  /** What to call them. */
  readonly label: string;
  /** Their id, from the column of ids. */
  readonly id?: string;
  readonly mark: Marked;
  /** Of a student's several hand-ins, only the best goes to the gradebook. */
  readonly counts: boolean;
  readonly flags: readonly Flag[];
}

export interface Review {
  readonly scheme: Scheme;
  readonly group: Class;
  readonly entries: readonly Entry[];
  /** The column of ids, if the homework has exercises and the class has such a column. */
  readonly idColumn?: number;
  /** The labels of those who handed in the same, for each thing that several did. */
  readonly alike: readonly (readonly string[])[];
}

export interface Rulings {
  /** By default it is searched for. */
  readonly idColumn?: number | 'none';
  /** Rows whose exercise counts as the student's own, whatever its id. */
  readonly accepted?: ReadonlySet<number>;
}

const NAMES_LISTED = 3;

/** Each link once. */
export const linksToMark = ({ rows }: Class): string[] => [
  ...new Set(rows.flatMap(({ link }) => (typeof link === 'string' ? [link] : []))),
];

/** "A, B, C and 7 more". There may be more in all than are given. */
export function listOf(names: readonly string[], count = names.length): string {
  const shown = names.slice(0, count > NAMES_LISTED + 1 ? NAMES_LISTED : undefined);
  const rest = count > shown.length ? [`${formatCount(count - shown.length)} more`] : [];
  return new Intl.ListFormat('en-GB').format([...shown, ...rest]);
}

function asSomeoneElses({ id, points, parts }: Marked, own: string, max: number): Marked {
  const worth = parts.length > 0 ? ` As that, it would earn ${points} of ${max}.` : '';
  const problem = `It is the exercise of ${quote(id)}, and not of ${quote(own)}.${worth}`;
  return { result: 'someone-elses', points: 0, parts: [], cells: [], id, problem };
}

type Draft = Omit<Entry, 'counts' | 'flags'> & { readonly key: string };

/** Two students may have one name, so a name alone does not make two rows one student's. */
function keyOf({ person }: Student, id: string | undefined, row: number): string {
  const sure = person.participant ?? person.canvasId ?? person.email ?? id;
  if (sure !== undefined) return `id ${canonicalId(sure)}`;
  // Several may have written "none" for their number.
  const typed = person.number ?? person.login;
  return typed === undefined ? `row ${row}` : JSON.stringify([typed, person.name ?? ''].map(canonicalId));
}

function labelOf({ person, cells }: Student, id: string | undefined, row: number): string {
  const first = cells.find((cell) => cell !== '' && !cell.includes('#/'));
  return (person.name ?? id ?? person.email ?? person.login ?? first ?? `Row ${row + 1}`).slice(0, 100);
}

function draftsOf(
  { rows }: Class,
  marks: readonly Marked[],
  { max }: Scheme,
  owners: Owners | undefined,
  { accepted }: Rulings,
): Draft[] {
  return rows.flatMap((student, row) => {
    const [given, id] = [marks[row], tidyId(owners?.ids[row] ?? '') || undefined];
    if (!given) return [];
    const foreign =
      given.id !== undefined && id !== undefined && !sameId(given.id, id) && !accepted?.has(row);
    const mark = foreign ? asSomeoneElses(given, id, max) : given;
    return { row, student, id, mark, key: keyOf(student, id, row), label: labelOf(student, id, row) };
  });
}

/** A hand-in that was run comes before one that was not. Of equals, the later one counts. */
const bestOf = (own: readonly Draft[]): Draft | undefined =>
  own.toSorted((a, b) => a.mark.points - b.mark.points || a.mark.parts.length - b.mark.parts.length).at(-1);

/** `marks` has the mark of each of `linksToMark()`. */
export function reviewOf(
  scheme: Scheme,
  group: Class,
  marks: ReadonlyMap<string, Marked>,
  rulings: Rulings = {},
): Review {
  const given = group.rows.map(({ link }): Marked => {
    const mark = typeof link === 'string' ? marks.get(link) : { ...link, points: 0, parts: [], cells: [] };
    if (!mark) throw new Error('A hand-in has not been marked.');
    return mark;
  });
  const claimed = given.flatMap(({ id }) => id ?? []);
  const { idColumn } = rulings;
  const owners =
    scheme.kind === 'challenge' || idColumn === 'none' ? undefined : findOwners(group, claimed, idColumn);
  const drafts = draftsOf(group, given, scheme, owners, rulings);

  const students = groupBy(drafts, ({ key }) => key);
  const counted = new Set([...students.values()].map(bestOf));
  const workOf = ({ mark: { id, changes } }: Draft): string | undefined =>
    id === undefined ? changes : canonicalId(id);
  const alike = new Map(
    [...groupBy(drafts, workOf)]
      .map(([work, same]) => [work, [...new Map(same.map(({ key, label }) => [key, label]))]] as const)
      .filter(([, who]) => who.length > 1),
  );

  function flagsOf(draft: Draft): Flag[] {
    const { mark, student, key, id } = draft;
    const [same = [], times] = [alike.get(workOf(draft) ?? ''), students.get(key)?.length ?? 1];
    const others = same
      .slice(0, NAMES_LISTED + 2)
      .flatMap(([other, label]) => (other === key ? [] : [label]));
    const found: readonly (readonly [boolean, Flag['kind'], string])[] = [
      [mark.result === 'someone-elses', 'someone-elses', `The exercise of ${quote(mark.id)}`],
      [rulings.accepted?.has(draft.row) === true, 'accepted', `Accepted with the id ${quote(mark.id)}`],
      [
        same.length > 0,
        'same',
        `Same ${scheme.kind === 'challenge' ? 'changes' : 'exercise'} as ${same.length > 0 ? listOf(others, same.length - 1) : ''}`,
      ],
      [
        times > 1,
        'again',
        `${counted.has(draft) ? 'The best' : 'Not the best'} of ${plural(times, 'hand-in')}`,
      ],
      [student.unlisted === true, 'unlisted', 'Not on the class list'],
      [
        !!owners && id === undefined && mark.id !== undefined && !student.unlisted,
        'unchecked',
        'No id to check',
      ],
      [
        mark.parts.length > 0 && mark.problem !== undefined,
        'by-hand',
        mark.changes === '' ? 'Changes nothing' : 'Needs a look',
      ],
    ];
    return found.filter(([holds]) => holds).map(([, kind, text]) => ({ kind, text }));
  }

  return {
    ...{ scheme, group, idColumn: owners?.column },
    entries: drafts.map((draft) => ({ ...draft, counts: counted.has(draft), flags: flagsOf(draft) })),
    alike: [...alike.values()].map((who) => who.map(([, label]) => label)),
  };
}

/** "4 rows: 3 pass, 1 missing." */
export function summaryOf({ entries }: Review): string {
  const results = groupBy(entries, ({ mark }) => mark.result);
  const counts = RESULTS.filter((result) => results.has(result)).map(
    (result) => `${results.get(result)?.length} ${result}`,
  );
  return `${plural(entries.length, 'row')}: ${counts.join(', ')}.`;
}

export interface Tally {
  readonly title: string;
  readonly right: number;
  readonly wrong: number;
  readonly blank: number;
}

/** How the class did on each part, among the hand-ins that count and were run. */
export function tallyOf({ scheme, entries }: Review): Tally[] {
  const counted = entries.filter(({ counts }) => counts);
  return scheme.parts.map((title, at) => {
    const outcomes = groupBy(counted, ({ mark }) => mark.parts[at]?.outcome);
    const count = (outcome: string): number => outcomes.get(outcome)?.length ?? 0;
    return { title, right: count('right'), wrong: count('wrong'), blank: count('blank') };
  });
}

/** What the teacher should know about the check of ids. `how` names the way to choose their column. */
export function remarkOnIds({ scheme, entries, group, idColumn }: Review, how: string): string | undefined {
  const claimed = entries.filter(({ mark }) => mark.id !== undefined);
  if (scheme.kind === 'challenge' || claimed.length === 0) return undefined;
  if (idColumn === undefined)
    return `no column has the students’ ids, so another student’s exercise is noticed only if both hand it in. Add a class list that has the ids, or name their column with ${how}.`;
  const foreign = claimed.filter(({ mark }) => mark.result === 'someone-elses').length;
  return foreign > 2 && 2 * foreign > claimed.length
    ? `most hand-ins have another id than the column ${quote(group.headings[idColumn])}. If that is the wrong column, choose another or none with ${how}.`
    : undefined;
}

/** Finds the students in a class list, as a spreadsheet or a learning platform has saved it. */
import { requireAtMost } from '../../scenario/check';
import { attempt } from '../../scenario/edit';
import { oneOf, plural } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { LIMITS } from '../../scenario/limits';
import { isHeading } from '../marking/headings';
import { readSheet } from '../marking/sheet';
import { canonicalId, findIdColumn, readId, tidyId } from './ids';

type Row = readonly string[];

export interface Roster {
  readonly headings: Row;
  /** Which of them the ids are under. */
  readonly column: number;
  /** Each has as many cells as there are headings. A row whose id is blank has none. */
  readonly students: readonly { readonly cells: Row; readonly id?: string }[];
  /** What the teacher should know of how it was read. */
  readonly remarks: readonly string[];
}

/** The headings are looked for this far down, under a title or the like. */
const TITLES_MAX = 20;
const ROWS_NAMED = 5;
/** What a spreadsheet makes of a long number. Its last digits are gone. */
const ROUNDED = /^\d(?:[.,]\d+)?E\+\d+$/i;

/** Nothing, a dash or the like, or a spreadsheet's error. */
const BLANK = /^[^\p{L}\p{N}]*$|^#?N\/A$|^#[A-Z/0]+[!?]$/iu;

const plain = (cell: string): string => tidyId(cell).toLowerCase();
const filled = (row: Row): number => row.filter(Boolean).length;
const wordsOf = (row: Row): string => quote(row.filter(Boolean).join(', '));
const hasNumber = (cell = ''): boolean => /[\d@]/.test(cell);

/** Their place, or -1. A row in doubt is a student, since a link too many does no harm. */
function headingsAmong(rows: readonly Row[], wanted: string): number {
  const top = rows.slice(0, TITLES_MAX);
  const named = top.findIndex((row) => row.some((cell) => plain(cell) === wanted));
  if (named >= 0) return named;
  const last = rows.at(-1) ?? [];
  const scores = top.map((row, at) => {
    // A word that recurs in its column, such as "student", tells what somebody is.
    const words = row.filter((cell, column) => isHeading(cell) && cell !== rows[at + 1]?.[column]);
    const isLikeLast = row.some((cell, column) => hasNumber(cell) && hasNumber(last[column]));
    // One word is weak evidence further down, since it may be a student's name.
    const begins = isHeading(row[0] ?? '') || top.slice(0, at).every((above) => filled(above) < filled(row));
    return (words.length > 1 ? words.length > filled(row) / 2 || !isLikeLast : begins && !isLikeLast)
      ? words.length
      : 0;
  });
  const best = Math.max(...scores);
  if (best > 0) return scores.indexOf(best);
  // In any language, a heading has no digit where all of the ids under it have one.
  const first = top.findIndex((row) => filled(row) >= filled(last));
  const below = rows.slice(first + 1);
  return below.length > 0 && !hasNumber(rows[first]?.[0]) && below.every(([id]) => hasNumber(id))
    ? first
    : -1;
}

function idColumnAmong(headings: Row, wanted: string | undefined, control: string): number {
  if (wanted === undefined) return Math.max(findIdColumn(headings), 0);
  const named = headings.findIndex((heading) => plain(heading) === plain(wanted));
  const column = named >= 0 ? named : Number(wanted) - 1;
  if (headings[column] !== undefined) return column;
  throw new InputError(
    `${control} cannot be ${quote(wanted)}. It takes a number from 1 to ${headings.length}, or a heading: ${oneOf(headings.slice(0, 12).map(quote))}.`,
  );
}

function idIn(row: Row, column: number): string | undefined {
  const cell = tidyId(row[column] ?? '');
  if (ROUNDED.test(cell))
    throw new InputError(
      `The id ${quote(cell)} is a long number that a spreadsheet has rounded. Format its column as text, and save the list again.`,
    );
  const id = BLANK.test(cell) ? undefined : attempt(() => readId(cell));
  if (id instanceof InputError)
    throw new InputError(`The row ${wordsOf(row)} has no usable id. ${id.message}`);
  return id;
}

function remarksOn(students: Roster['students']): string[] {
  const some = (items: readonly string[]): string =>
    items.slice(0, ROWS_NAMED).join('; ') + (items.length > ROWS_NAMED ? '; …' : '');
  const blank = students.filter(({ id }) => id === undefined).map(({ cells }) => wordsOf(cells));
  const seen = new Set<string>();
  const repeated = students.flatMap(({ id }) =>
    id === undefined || seen.size < seen.add(canonicalId(id)).size ? [] : quote(id),
  );
  return [
    ...(blank.length > 0
      ? [`warning: no id, and so no link, in ${plural(blank.length, 'row')}: ${some(blank)}.`]
      : []),
    ...(repeated.length > 0
      ? [
          `warning: the same id twice, and so the same exercise, in ${plural(repeated.length, 'row')}: ${some(repeated)}.`,
        ]
      : []),
  ];
}

/**
 * `wanted` is the heading of the ids, or their column from 1. Without it, they are under `id`, or else come first.
 * `control` is where the teacher gives it.
 */
export function readRoster(text: string, what: string, wanted?: string, control = '--id'): Roster {
  const sheet = readSheet(text).rows;
  requireAtMost('rows in a roster', sheet.length - 1, LIMITS.handIns);
  const width = sheet.reduce((most, row) => Math.max(most, row.length), 0);
  requireAtMost('columns in a roster', width, LIMITS.handInColumns);
  const used = [...Array(width).keys()].filter((column) => sheet.some((row) => row[column]?.trim()));
  const rows = sheet.map((row) => used.map((column) => row[column]?.trim() ?? ''));
  const head = headingsAmong(rows, wanted === undefined || /^\d+$/.test(wanted) ? 'id' : plain(wanted));
  const given = rows[head];
  const below = rows.slice(head + 1).filter((row) => row.join() !== given?.join());
  // A title may stand further out than the table does.
  const kept = [...used.keys()].filter((column) => [given ?? [], ...below].some((row) => row[column]));
  const narrowed = (row: Row): string[] => kept.map((column) => row[column] ?? '');
  if (below.length === 0) throw new InputError(`${what} names no student.`);
  const labels = narrowed(given ?? []);
  const column = idColumnAmong(labels, wanted, control);
  const headings = labels.map((label, at) => label || (at === column ? 'id' : `column_${at + 1}`));
  const students = below.map(narrowed).map((cells) => ({ cells, id: idIn(cells, column) }));
  if (students.every(({ id }) => id === undefined))
    throw new InputError(
      `${what} has no id under ${quote(headings[column])}. Name their column with ${control}.`,
    );

  const overhangs = (cells: Row): boolean => cells.findLastIndex(Boolean) > labels.findLastIndex(Boolean);
  const shifted = given && column > 0 ? students.find(({ cells }) => overhangs(cells)) : undefined;
  if (shifted && !students.every(({ cells }) => overhangs(cells)))
    throw new InputError(
      `The row ${wordsOf(shifted.cells)} has more cells than there are headings, so its id is in doubt. Quote a name that has a comma, or head every column.`,
    );
  const source = given
    ? `note: the ids are those under ${quote(headings[column])}. Name another column with ${control}.`
    : `note: no headings were found, so every row is taken for a student. If there are some, name one with ${control}.`;
  return {
    headings,
    column,
    students,
    remarks: [
      ...rows
        .slice(0, Math.max(head, 0))
        .map((row) => `note: left out ${wordsOf(row)}, which is above the headings.`),
      ...(wanted === undefined && findIdColumn(labels) < 0 ? [source] : []),
      ...remarksOn(students),
    ],
  };
}

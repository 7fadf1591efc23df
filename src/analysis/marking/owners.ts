/** Which column has the ids that the exercises were made for, so that another student's exercise can be told. */
import { canonicalId, findIdColumn, tidyId } from '../assignments/ids';
import type { Class } from './students';
import { columnOf } from './table';

/** An id may be a whole cell, the start of a mail address, or the first word of a file's name. */
const READINGS: readonly ((cell: string) => string)[] = [
  (cell) => cell,
  (cell) => cell.split('@')[0] ?? '',
  (cell) => cell.split(/[\s_]/)[0] ?? '',
];

export interface Owners {
  readonly column: number;
  /** For each row. It is empty where the cell is. */
  readonly ids: readonly string[];
}

/** "a0" for s1234, and "a a" for Ann Lee. */
const shapeOf = (id: string): string =>
  tidyId(id)
    .replace(/[\p{L}\p{M}]+/gu, 'a')
    .replace(/\d+/g, '0');

/**
 * `claimed` are the ids in the hand-ins. The column that has the most of them is taken, if it has half. Failing that it is
 * a roster's: the one headed `id`, or the first if its cells look like those ids. `chosen` overrules both.
 */
export function findOwners(group: Class, claimed: readonly string[], chosen?: number): Owners | undefined {
  const wanted = new Set(claimed.map(canonicalId));
  const { rosterColumn, headings } = group;
  const usual = rosterColumn === undefined ? [] : [rosterColumn];
  const [best] = (chosen === undefined ? [...new Set([...usual, ...headings.keys()])] : [chosen])
    .flatMap((column) => {
      // A cell with a link in it is no id, and a long one is slow to tidy.
      const cells = columnOf(group, column).map((cell) => cell.slice(0, 200));
      return READINGS.map((reading, rank) => {
        const ids = cells.map(reading);
        return {
          column,
          ids,
          rank,
          found: new Set(ids.map(canonicalId).filter((id) => wanted.has(id))).size,
        };
      });
    })
    .sort((a, b) => b.found - a.found || a.rank - b.rank);
  const roster =
    rosterColumn === undefined ? undefined : { column: rosterColumn, ids: columnOf(group, rosterColumn) };
  if (best && (chosen !== undefined || (best.found > 0 && 2 * best.found >= wanted.size))) return best;
  if (!roster || findIdColumn([headings[roster.column]?.replace(/ \(list\)$/, '') ?? '']) === 0)
    return roster;
  const shapes = new Set(roster.ids.map(shapeOf));
  return 2 * claimed.filter((id) => shapes.has(shapeOf(id))).length > claimed.length ? roster : undefined;
}

/** Knows Moodle's grading worksheet. Its headings are in the teacher's language, so its cells have to tell too. */
import { columnOf, groupBy, type Table } from './table';

export interface WorksheetColumns {
  /** Has "Participant 4711", with that word in the teacher's language. */
  readonly identifier: number;
  /** -1 if it cannot be told. */
  readonly grade: number;
  readonly comments: number;
  readonly outOf?: number;
}

/** What most of a column's cells have as the pattern's group. A teacher may have added a row of their own. */
function usual(table: Table, at: number, pattern: RegExp): string | undefined {
  const groups = groupBy(columnOf(table, at), (cell) => pattern.exec(cell)?.[1]);
  return [...groups].find(([, cells]) => 2 * cells.length > table.rows.length)?.[0];
}

const NUMBERED = /^(\D{2,40})\d+$/;
const MAXIMUM = /^(?:maximum grade|bestwertung|note maximale|calificación máxima)$/i;

/** Nothing if the table is no worksheet. */
export function worksheetColumns(table: Table): WorksheetColumns | undefined {
  const { headings } = table;
  const headed = (pattern: RegExp): number => headings.findIndex((heading) => pattern.test(heading));
  const english = headings.findIndex((_, at) => usual(table, at, NUMBERED)?.trim() === 'Participant');
  if (english < 0 && usual(table, 0, NUMBERED) === undefined) return undefined;
  // Moodle writes the maximum as 100.00 in every row, after the grade.
  const maximum =
    headed(MAXIMUM) >= 0
      ? headed(MAXIMUM)
      : headings.findLastIndex((_, at) => at > 2 && usual(table, at, /^(\d+[.,]\d\d)$/) !== undefined);
  if (english < 0 && maximum < 0) return undefined;
  return {
    identifier: Math.max(english, 0),
    grade: headed(/^grade$/i) >= 0 ? headed(/^grade$/i) : Math.max(maximum - 1, -1),
    comments: headings.findLastIndex((heading) => /feedback|rétroaction|retroalimentación/i.test(heading)),
    outOf:
      Number(
        usual(table, maximum, /^(.+)$/)
          ?.normalize('NFKC')
          .replace(',', '.'),
      ) || undefined,
  };
}

export const isMoodleWorksheet = (table: Table): boolean => worksheetColumns(table) !== undefined;

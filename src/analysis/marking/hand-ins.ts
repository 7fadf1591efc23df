/** Finds the students' links in a teacher's table, wherever they stand and whatever is written around them. */
import { requireAtMost } from '../../scenario/check';
import { FIGURE_PANELS } from '../../scenario/display';
import { InputError, quote } from '../../scenario/input-error';
import { LIMITS } from '../../scenario/limits';
import { SETTINGS } from '../../scenario/settings';
import { FURTHER_PAIR, LINK_START, linksIn } from './find-links';
import { findHeadings } from './headings';
import { LAB_LINKS, type LinkForm } from './link-forms';
import { readSheet } from './sheet';

export interface HandIn {
  /** As many as there are headings. */
  readonly cells: readonly string[];
  /** The fragments of its links, each once. */
  readonly links: readonly string[];
}

export interface HandIns {
  readonly headings: readonly string[];
  readonly rows: readonly HandIn[];
  /** The rows above the headings that are left out. */
  readonly titles: readonly string[];
  /** The first row has no link, and is kept although it may be the headings. */
  readonly inDoubt: boolean;
}

const ADDRESS = /[#:]\//;
/** A link names its base once, so a second one is the start of another link. */
const BASE = /[?&](?:preset|s)=/;

const holdsALink = (cell: string): boolean => LINK_START.test(cell);

const isListItem = (cell: string): boolean =>
  FIGURE_PANELS.some((panel) => panel === cell) ||
  SETTINGS.some(
    ({ scope, key }) => (scope === 'run' || scope === 'sysctl' ? cell : cell.split('.')[1]) === key,
  );

/** The last of the cells into which the delimiter has cut a link. The row has `surplus` cells too many. */
function endOfLink(row: readonly string[], first: number, surplus: number): number {
  let last = first;
  let end = first + 1;
  for (; end < row.length && !ADDRESS.test(row[end] ?? ''); end++)
    if (FURTHER_PAIR.test(row[end] ?? '')) last = end;
  const key = row[last]?.split('&').at(-1)?.split('=')[0] ?? '';
  if (/(?:brief|goal|title|commands)$/.test(key)) return Math.max(last, Math.min(first + surplus, end - 1));
  if (/(?:open|panels|sliders)$/.test(key))
    while (last + 1 < end && isListItem(row[last + 1]?.trim() ?? '')) last++;
  return last;
}

/** Puts together again the links that were not quoted, and trims the cells. */
function mended(row: readonly string[], delimiter: string, width = Infinity): string[] {
  const cells: string[] = [];
  for (let at = 0; at < row.length;) {
    const last = holdsALink(row[at] ?? '') ? endOfLink(row, at, cells.length + row.length - at - width) : at;
    cells.push(
      row
        .slice(at, last + 1)
        .join(delimiter)
        .trim(),
    );
    at = last + 1;
  }
  return cells;
}

/** The links of the last cell that has any. If it was not quoted, a line break in it has made a row of the rest. */
function lastLinks(
  row: readonly string[],
  below: readonly string[],
  delimiter: string,
  width: number,
): string[] {
  const cell = row.findLast(holdsALink) ?? '';
  const links = linksIn(cell);
  const rest = below.join(delimiter);
  if (links.length === 0 || ADDRESS.test(rest) || (BASE.test(cell) && BASE.test(rest))) return links;
  const [first = ''] = below;
  const fits = row.at(-1) === cell && (row.length + below.length - 1 <= width || first.includes('='));
  const goesOn = FURTHER_PAIR.test(rest) || (fits && linksIn(`${cell}\n${first}`).at(-1) !== links.at(-1));
  return goesOn ? links.with(-1, `${links.at(-1) ?? ''}\n${rest}`) : links;
}

const widthOf = (rows: readonly (readonly string[])[]): number =>
  rows.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);

/** A heading, or a number from 1. `option` names it in a refusal. */
export function columnNamed(column: string, headings: readonly string[], option = '--column'): number {
  const named = headings.findIndex((heading) => heading.toLowerCase() === column.trim().toLowerCase());
  const index = named >= 0 ? named : Number(column) - 1;
  if (headings[index] === undefined)
    throw new InputError(
      `${option} cannot be ${quote(column)}. It takes a heading, or a number from 1 to ${headings.length}.`,
    );
  return index;
}

/** `column` is a heading or a number from 1. Without it, a link is looked for in every cell. */
export function readHandIns(
  text: string,
  what: string,
  column?: string,
  form: LinkForm = LAB_LINKS,
): HandIns {
  const { delimiter, rows: all } = readSheet(text);
  requireAtMost('columns of hand-ins', widthOf(all), LIMITS.handInColumns);
  // A table far over the limit is refused before its headings are looked for.
  if (all.length > 2 * LIMITS.handIns) requireAtMost('rows of hand-ins', all.length, LIMITS.handIns);
  const linked = (cell: string): boolean => form.start.test(cell);
  const firstLinked = all.findIndex((row) => row.some(linked));
  if (firstLinked < 0)
    throw new InputError(`${what} holds no ${form.noun}. Such a link has “${form.sign}” in it.`);
  const above = all.slice(0, firstLinked).map((row) => row.map((cell) => cell.trim()));
  const student = mended(all[firstLinked] ?? [], delimiter);
  const named = column === undefined || /^\s*\d*\s*$/.test(column) ? undefined : column.trim().toLowerCase();
  const { head, titles } = findHeadings(above, student, student.findIndex(linked), named);
  const given = above[head];
  const kept = [...above.filter((row) => row !== given && !titles.has(row)), ...all.slice(firstLinked)];
  requireAtMost('rows of hand-ins', kept.length, LIMITS.handIns);

  const rows = kept.map((row) => mended(row, delimiter, given?.length));
  const width = widthOf([given ?? [], ...rows]);
  const padded = (row: readonly string[]): string[] =>
    Array.from({ length: width }, (_, at) => row[at] ?? '');
  const headings = padded(given ?? []).map((heading, at) => heading || `column_${at + 1}`);
  const chosen = column === undefined ? undefined : columnNamed(column, headings);
  return {
    headings,
    titles: [...titles].map((row) => row.filter(Boolean).join(' ')),
    inDoubt: head < 0 && firstLinked > 0,
    rows: rows.map((row, index) => {
      // A link that has a checksum needs no help from the next row to show that it is broken.
      const last = form === LAB_LINKS ? row.findLastIndex(holdsALink) : -1;
      const links = row.flatMap((cell, at) => {
        if (at !== (chosen ?? at)) return [];
        return at === last ? lastLinks(row, rows[index + 1] ?? [], delimiter, width) : form.linksIn(cell);
      });
      return { cells: padded(row), links: [...new Set(links)] };
    }),
  };
}

/** Finds the students' links in a teacher's table, wherever they stand and whatever is written around them. */
import { requireAtMost } from '../scenario/check';
import { FIGURE_PANELS } from '../scenario/display';
import { InputError, quote } from '../scenario/input-error';
import { LIMITS } from '../scenario/limits';
import { SETTINGS } from '../scenario/settings';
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
  /** Rows above the headings, such as a title. */
  readonly skipped: number;
}

const LINK_START = /#\/(?:lab\/?)?\?/;
const ADDRESS = /[#:]\//;
const FURTHER_PAIR = /&(?:amp;)?[\w:.@%-]{1,80}=/;
const UNIT = /^(?:[kmgt]i?b(?:\/s)?|[mu]?s|min)[.,]?$/i;
const TAG = /<\/?(?:a|p|br|div|span)\b[^<>]*>/g;

/** A typed link may hold spaces. It goes on as far as more pairs follow, and takes a last number's unit. */
function withoutTrailingWords(text: string): string {
  const words = text.split(/\s+/);
  let last = Math.max(
    words.findLastIndex((word) => FURTHER_PAIR.test(word)),
    0,
  );
  if (/\d$/.test(words[last] ?? '') && UNIT.test(words[last + 1] ?? '')) last++;
  const link = words.slice(0, last + 1).join(' ');
  const closesASentence = link.includes('(') ? /[.,;!>\]]{1,4}$/ : /[.,;!>\])]{1,4}$/;
  return link.replace(closesASentence, '');
}

/** The fragments of the links in plain text or in a learning platform's HTML. */
export function linksIn(text: string): string[] {
  const plain = text
    .replace(TAG, (tag) => `"${/href="([^"]*)"/.exec(tag)?.[1] ?? ''}"`)
    .replaceAll('&amp;', '&')
    .replaceAll('&nbsp;', ' ');
  const links = plain
    .split(/"|(?=https?:\/\/|#\/)/)
    .filter((piece) => piece.search(LINK_START) === 0)
    .map(withoutTrailingWords);
  return [...new Set(links)];
}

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

/** Of the rows above the first link, the fullest that has a word where the links stand; -1 if none has. */
function headingRow(above: readonly string[][], linkColumn: number): number {
  const scores = above.map((row) => {
    const word = row[linkColumn]?.trim() ?? '';
    if (word === '' || ADDRESS.test(word)) return 0;
    return row.filter((cell) => cell.trim() !== '').length + (/link|url/i.test(word) ? 0.5 : 0);
  });
  return scores.indexOf(Math.max(1, ...scores));
}

function columnNamed(column: string, headings: readonly string[]): number {
  const named = headings.findIndex((heading) => heading.toLowerCase() === column.trim().toLowerCase());
  const index = named >= 0 ? named : Number(column) - 1;
  if (headings[index] === undefined)
    throw new InputError(
      `--column cannot be ${quote(column)}. It takes a heading, or a number from 1 to ${headings.length}.`,
    );
  return index;
}

/** `column` is a heading or a number from 1. Without it, a link is looked for in every cell. */
export function readHandIns(text: string, what: string, column?: string): HandIns {
  const { delimiter, rows: all } = readSheet(text);
  requireAtMost('rows of hand-ins', all.length, LIMITS.handIns);
  requireAtMost('columns of hand-ins', Math.max(0, ...all.map((row) => row.length)), LIMITS.handInColumns);
  const firstLinked = all.findIndex((row) => row.some(holdsALink));
  if (firstLinked < 0)
    throw new InputError(`${what} holds no link to a scenario. Such a link has “#/lab?” in it.`);
  const linkColumn = all[firstLinked]?.findIndex(holdsALink) ?? 0;
  const head = headingRow(all.slice(0, firstLinked), linkColumn);
  const given = all[head]?.map((cell) => cell.trim());
  const rows = all.slice(head + 1).map((row) => mended(row, delimiter, given?.length));
  const width = Math.max(...[given ?? [], ...rows].map((row) => row.findLastIndex(Boolean) + 1));
  const padded = (row: readonly string[]): string[] =>
    Array.from({ length: width }, (_, at) => row[at] ?? '');
  const headings = padded(given ?? []).map((heading, at) => heading || `column_${at + 1}`);
  const chosen = column === undefined ? undefined : columnNamed(column, headings);
  return {
    headings,
    skipped: Math.max(head, 0),
    rows: rows.map(padded).map((cells) => ({
      cells,
      links: [...new Set(cells.filter((_, at) => at === (chosen ?? at)).flatMap(linksIn))],
    })),
  };
}

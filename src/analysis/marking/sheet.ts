/** Cuts a spreadsheet's text into cells. Unlike a strict CSV reader, it keeps a stray quote from swallowing the rows below. */

export interface Sheet {
  readonly delimiter: string;
  /** Untrimmed, and without the blank ones. */
  readonly rows: string[][];
}

/** Commas are also found in names and links, so they count only if nothing else parts most lines. */
function delimiterOf(text: string): string {
  const lines = text
    .replace(/"[^"]*"/g, '"')
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  const linesWith = (sign: string): number => lines.filter((line) => line.includes(sign)).length;
  return ['\t', ';'].find((sign) => linesWith(sign) > linesWith(',') / 2) ?? ',';
}

/** The cell that is quoted from `open` on, and where it ends; or nothing, if the quote is a stray one. */
function quotedCell(text: string, open: number, delimiter: string): [string, number] | undefined {
  let close = text.indexOf('"', open + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  if (close < 0) return undefined;
  let end = close + 1;
  while (text[end] !== delimiter && /[^\S\r\n]/.test(text.charAt(end))) end++;
  const cell = text.slice(open + 1, close);
  // Two stray quotes can pair up. The rows between them give that away, by a cell that starts with an address.
  const holdsARow = cell
    .split(/[\r\n]/)
    .slice(1)
    .some((line) =>
      line
        .split(delimiter)
        .slice(1)
        .some((part) => /^(?:\w+:\/\/|#\/)/.test(part)),
    );
  return `${delimiter}\r\n`.includes(text.charAt(end)) && !holdsARow
    ? [cell.replaceAll('""', '"'), end]
    : undefined;
}

export function readSheet(saved: string): Sheet {
  // Excel's way of naming the delimiter.
  const [hint = '', named] = /^"?sep=([,;\t|])"?[\r\n]/.exec(saved) ?? [];
  const text = saved.slice(hint.length);
  const delimiter = named ?? delimiterOf(text);
  const bare = new RegExp(`[^${delimiter}\r\n]*`, 'y');
  const rows: string[][] = [];
  let row: string[] = [];
  for (let at = 0; at <= text.length; at++) {
    bare.lastIndex = at;
    const raw = bare.exec(text)?.[0] ?? '';
    const quoted = raw.trimStart().startsWith('"') && quotedCell(text, at + raw.indexOf('"'), delimiter);
    const [cell, end] = quoted || [raw, at + raw.length];
    row.push(cell);
    at = end;
    if (text[at] === delimiter) continue;
    if (row.some((other) => other.trim() !== '')) rows.push(row);
    row = [];
  }
  return { delimiter, rows };
}

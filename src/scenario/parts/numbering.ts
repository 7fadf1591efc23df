/**
 * A name's number is its place in a list of codes.json. Trace hashes mix those numbers in, and `show`
 * and the metrics keep that order, so `npm run generate` only ever adds to the end of a list.
 */
import codes from './codes.json';

export const CODES: Readonly<Record<string, readonly string[] | undefined>> = codes;

/** The items in the order of their numbers. Those that have none yet come last. */
export function inOrder<T>(list: string, items: readonly T[], nameOf: (item: T) => string): T[] {
  const known = CODES[list] ?? [];
  const place = (item: T): number => {
    const code = known.indexOf(nameOf(item));
    return code < 0 ? known.length : code;
  };
  return items.toSorted((a, b) => place(a) - place(b));
}

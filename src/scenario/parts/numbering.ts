/**
 * A name's number is its place in a list of codes.json. Trace hashes mix those numbers in, and `show`
 * and the metrics keep that order, so `npm run generate` only ever adds to the end of a list.
 */
import codes from './codes.json';

export const CODES: Readonly<Record<string, readonly string[] | undefined>> = codes;

/** The items in the order of their numbers. Those that have none yet come last. */
export function inOrder<T>(list: string, items: readonly T[], nameOf: (item: T) => string): T[] {
  const known = new Map(CODES[list]?.map((name, code) => [name, code]));
  return items
    .map((item) => ({ item, code: known.get(nameOf(item)) ?? known.size }))
    .sort((a, b) => a.code - b.code)
    .map(({ item }) => item);
}

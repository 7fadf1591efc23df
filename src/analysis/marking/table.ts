/** Rows under headings, as a table of hand-ins, a class list and a folder of submissions all come to. */

export interface Table {
  readonly headings: readonly string[];
  /** Each has as many cells as there are headings. */
  readonly rows: readonly { readonly cells: readonly string[] }[];
}

/** A table's file. */
export interface TableText {
  /** As a message names it. */
  readonly name: string;
  readonly text: string;
}

export const columnOf = ({ rows }: Table, at: number): string[] => rows.map(({ cells }) => cells[at] ?? '');

/** The items that share each key, in their order. One without a key is left out. */
export function groupBy<T>(
  items: Iterable<T>,
  keyOf: (item: T) => string | undefined,
): ReadonlyMap<string, readonly T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!key) continue;
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return groups;
}

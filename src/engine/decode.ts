/** Turns the engine's words into records. */
import { MEMBERS, TABLES, type Decoded, type Layout } from './abi';

export interface Decoder<L extends Layout> {
  readonly width: number;
  read(words: ArrayLike<number>, at: number): Decoded<L>;
}

export function decoderFor<L extends Layout>(layout: L): Decoder<L> {
  const fields = Object.entries(layout).map(([name, type], offset) => ({
    name,
    offset,
    members: type === 'int' ? undefined : MEMBERS[type],
  }));
  return {
    width: fields.length,
    read(words, at) {
      const record: Record<string, unknown> = {};
      for (const { name, offset, members } of fields) {
        const word = words[at + offset] ?? 0;
        record[name] = members ? members[word] : word;
      }
      return record as Decoded<L>;
    },
  };
}

const TAGGED = Object.entries(TABLES).map(([name, layout]) => ({
  name,
  decoder: decoderFor<Layout>(layout),
}));

/** Sorts a stream of tagged records into one list for each of the given tables. */
export function readTagged(words: Float64Array, tables: object): Record<string, unknown[]> {
  const lists = Object.fromEntries(Object.keys(tables).map((name): [string, unknown[]] => [name, []]));
  for (let at = 0; at < words.length;) {
    const table = TAGGED[words[at] ?? -1];
    if (!table) throw new Error(`The engine wrote a record with the unknown tag ${String(words[at])}.`);
    lists[table.name]?.push(table.decoder.read(words, at + 1));
    at += 1 + table.decoder.width;
  }
  return lists;
}

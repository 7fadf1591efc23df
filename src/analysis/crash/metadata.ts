/** Reads a block of metadata. A block is known by its version, and holds the facts that were true in that version. */
import type { Fact, History } from './history';

const INODES_PER_BLOCK = 16;

export interface StoredInode {
  readonly fact: Fact;
  readonly extents: readonly Fact[];
  /** Of its blocks. Checksums add up, so that of a right bitmap is the sum of its inodes'. */
  readonly checksum: number;
}

const scrambled = (value: number): number => {
  const mixed = Math.imul(value ^ (value >>> 15), 0x2c1b3c6d);
  return Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39);
};

/** It comes out the same however a range is cut up. */
export const checksumOf = (first: number, count: number): number =>
  (scrambled(first + count) - scrambled(first)) | 0;

/** The blocks that a fact says are in use, as their first and their number. */
export const rangeOf = ({ kind, place, blocks }: Fact): [number, number] => [
  place,
  kind === 'extent' ? blocks : Number(kind === 'inode' && place > 0),
];

const holds = ({ from, until }: Fact, version: number): boolean =>
  from <= version && (until < 0 || until > version);

/** How many of some rising numbers are at most a value. */
function rank(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** What some facts come to in any version. It is worked out once for each stretch in which none of them changes. */
function byVersion<T>(facts: readonly Fact[], read: (holding: Fact[]) => T): (version: number) => T {
  const changes = facts.flatMap(({ from, until }) => [from, until]).sort((a, b) => a - b);
  const known = new Map<number, { value: T }>();
  let latest: { version: number; value: T } | undefined;
  return (version) => {
    if (latest?.version === version) return latest.value;
    const stretch = rank(changes, version);
    const found = known.get(stretch) ?? { value: read(facts.filter((fact) => holds(fact, version))) };
    known.set(stretch, found);
    latest = { version, value: found.value };
    return found.value;
  };
}

/** The same for a sum over them. */
function sumByVersion(facts: readonly Fact[], term: (fact: Fact) => number): (version: number) => number {
  const changes = facts
    .flatMap((fact) => [
      { version: fact.from, by: term(fact) },
      { version: fact.until, by: -term(fact) },
    ])
    .filter(({ version }) => version >= 0)
    .sort((a, b) => a.version - b.version);
  const versions = changes.map(({ version }) => version);
  let sum = 0;
  const sums = changes.map(({ by }) => (sum = (sum + by) | 0));
  return (version) => sums[rank(versions, version) - 1] ?? 0;
}

function grouped(facts: readonly Fact[], keyOf: (fact: Fact) => number): [number, Fact[]][] {
  const groups = new Map<number, Fact[]>();
  for (const fact of facts) {
    const group = groups.get(keyOf(fact)) ?? [];
    group.push(fact);
    groups.set(keyOf(fact), group);
  }
  return [...groups].sort(([a], [b]) => a - b);
}

function storedInode(holding: Fact[]): StoredInode | undefined {
  const fact = holding.find(({ kind }) => kind === 'inode');
  const checksum = holding.reduce((sum, each) => (sum + checksumOf(...rangeOf(each))) | 0, 0);
  return fact && { fact, extents: holding.filter(({ kind }) => kind === 'extent'), checksum };
}

export class Metadata {
  /** By inode number: its block, and what it is in a version of that. */
  readonly inodes: ReadonlyMap<
    number,
    { readonly place: number; readonly at: (version: number) => StoredInode | undefined }
  >;
  /** By the place of a directory's block: its entries in a version, in order of name. */
  readonly directories: ReadonlyMap<number, (version: number) => readonly Fact[]>;
  /** The checksums of the bitmaps. The group descriptor has those of its own version. */
  readonly blockBitmap: (version: number) => number;
  readonly inodeBitmap: (version: number) => number;
  /** By place: the inodes that have ever had a block there. */
  readonly owners: number[][] = [];

  constructor(private readonly history: History) {
    const { facts, layout, script } = history;
    const nameOf = ({ name }: Fact): string => script.names[name] ?? '';
    const ofInodes = facts.filter(({ kind }) => kind !== 'entry');
    const entries = facts
      .filter(({ kind }) => kind === 'entry')
      .sort((a, b) => Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b)));
    this.inodes = new Map(
      grouped(ofInodes, ({ inode }) => inode).map(([inode, own]) => [
        inode,
        {
          place: layout.inode_table + Math.floor((inode - 1) / INODES_PER_BLOCK),
          at: byVersion(own, storedInode),
        },
      ]),
    );
    this.directories = new Map(
      grouped(entries, ({ place }) => place).map(([place, own]) => [
        place,
        byVersion(own, (holding) => holding),
      ]),
    );
    this.blockBitmap = sumByVersion(ofInodes, (fact) => checksumOf(...rangeOf(fact)));
    this.inodeBitmap = sumByVersion(ofInodes, ({ kind, inode }) =>
      checksumOf(inode, Number(kind === 'inode')),
    );
    for (const { kind, place, blocks, inode } of ofInodes)
      for (let at = place; kind === 'extent' && at < place + blocks; at++)
        if (!(this.owners[at] ??= []).includes(inode)) this.owners[at]?.push(inode);
  }

  /** All that a bitmap of this version is made from. */
  inUse(version: number): Fact[] {
    return this.history.facts.filter((fact) => fact.kind !== 'entry' && holds(fact, version));
  }
}

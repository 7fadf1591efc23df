/** A small e2fsck: it holds names, link counts, maps, bitmaps and checksums against each other. Free counts are not its concern. */
import { plural } from '../../scenario/format';
import type { Fact } from './history';
import { checksumOf, rangeOf, type StoredInode } from './metadata';
import { ROOT_INODE, type Disk } from './recovery';
import type { Repair } from './types';

/** A journal lists its orphans, so with one an inode without links is still rightly in use. */
export function inodesInUse(disk: Disk): StoredInode[] {
  const inodes: StoredInode[] = [];
  for (const { place, at } of disk.metadata.inodes.values()) {
    const inode = at(disk.versionAt(place));
    if (inode && (inode.fact.links > 0 || disk.history.layout.log_blocks > 0)) inodes.push(inode);
  }
  return inodes;
}

function* checkNames(disk: Disk, inodes: readonly StoredInode[]): Generator<Repair> {
  const names: number[] = [];
  names[ROOT_INODE] = 1;
  for (const directory of inodes) {
    const { place, inode, from } = directory.fact;
    if (place > 0 && disk.versionAt(place) < from)
      yield {
        kind: 'empty-directory-block',
        text: `The block of directory #${inode} was never written, so it is made anew, empty.`,
      };
    for (const entry of disk.entries(directory)) {
      names[entry.inode] = (names[entry.inode] ?? 0) + 1;
      if (!disk.inode(entry.inode)?.fact.links)
        yield {
          kind: 'dangling-name',
          text: `The name ${disk.history.script.names[entry.name] ?? ''} leads to inode #${entry.inode}, which is free, so the name is removed.`,
        };
    }
  }
  for (const { fact } of inodes) {
    const { inode, links, blocks, place } = fact;
    const count = names[inode] ?? 0;
    if (links > 0 && count === 0)
      yield {
        kind: 'unattached-inode',
        text: `No name leads to inode #${inode}, so it is ${blocks > 0 || place > 0 ? 'moved to lost+found' : 'cleared'}.`,
      };
    else if (links > 0 && count !== links)
      yield {
        kind: 'link-count',
        text: `Inode #${inode} counts ${plural(links, 'link')} and has ${plural(count, 'name')}, so the count is corrected.`,
      };
  }
}

const placesOf = (facts: readonly Fact[]): number[] =>
  facts.map(rangeOf).flatMap(([first, count]) => Array.from({ length: count }, (_, at) => first + at));

const numbersOf = (facts: readonly Fact[]): number[] =>
  facts.filter(({ kind }) => kind === 'inode').map(({ inode }) => inode);

function* checkBitmap(
  noun: 'block' | 'inode',
  used: readonly number[],
  marked: readonly number[],
): Generator<Repair> {
  const [isUsed, isMarked] = [new Set(used), new Set(marked)];
  const unmarked = [...isUsed].filter((item) => !isMarked.has(item)).length;
  const leaked = marked.filter((item) => !isUsed.has(item)).length;
  if (used.length > isUsed.size)
    yield {
      kind: 'shared-blocks',
      text: `Two inodes claim the same ${plural(used.length - isUsed.size, 'block')}, so each gets a copy.`,
    };
  if (unmarked > 0)
    yield {
      kind: `${noun}-bitmap`,
      text: `The bitmap has ${plural(unmarked, noun)} in use as free, and is corrected.`,
    };
  if (leaked > 0)
    yield {
      kind: `${noun}-bitmap`,
      text: `The bitmap has ${plural(leaked, `unused ${noun}`)} as taken, and is corrected.`,
    };
}

/** What it has to mend, as it finds it. */
export function* fsck(disk: Disk): Generator<Repair> {
  const { metadata, history } = disk;
  if (disk.skipped > 0)
    yield {
      kind: 'skipped-copy',
      text: `A committed transaction lacks ${plural(disk.skipped, 'block')}, so only part of it was replayed.`,
    };
  const inodes = inodesInUse(disk);
  yield* checkNames(disk, inodes);

  const ofBlocks = disk.versionAt(history.layout.block_bitmap);
  const ofInodes = disk.versionAt(history.layout.inode_bitmap);
  const ofGroup = disk.versionAt(history.layout.group);
  const facts = (): Fact[] => inodes.flatMap(({ fact, extents }) => [fact, ...extents]);
  if (inodes.reduce((sum, { checksum }) => (sum + checksum) | 0, 0) !== metadata.blockBitmap(ofBlocks))
    yield* checkBitmap('block', placesOf(facts()), placesOf(metadata.inUse(ofBlocks)));
  if (
    inodes.reduce((sum, { fact }) => (sum + checksumOf(fact.inode, 1)) | 0, 0) !==
    metadata.inodeBitmap(ofInodes)
  )
    yield* checkBitmap('inode', numbersOf(facts()), numbersOf(metadata.inUse(ofInodes)));
  if (
    metadata.blockBitmap(ofGroup) !== metadata.blockBitmap(ofBlocks) ||
    metadata.inodeBitmap(ofGroup) !== metadata.inodeBitmap(ofInodes)
  )
    yield {
      kind: 'checksum',
      text: 'A bitmap does not match its checksum in the group descriptor, which is renewed.',
    };
}
